#pragma once

class FLatent;
class FLatentHandle;
