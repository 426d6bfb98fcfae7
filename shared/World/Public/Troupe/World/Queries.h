#pragma once

struct FCollisionQueryParams
{
};

struct FHitResult;
