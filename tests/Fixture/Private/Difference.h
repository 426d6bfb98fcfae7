#pragma once

#include <string>

class APlayerController;

namespace Troupe
{
class FClientCore;

/// The first way in which a client's mirrors are not what `Viewer` should see, or nothing.
///
/// It reads the server's actors and the rules of relevancy afresh. It shares none of the server's bookkeeping, so that
/// a fault there cannot hide itself.
std::string FindDifference(const APlayerController& Viewer, const FClientCore& Client);
}
