#pragma once

#include <Troupe/Core/Types.h>

#include <algorithm>
#include <optional>

namespace Troupe
{
/// Looks for the largest count that holds: it doubles until one does not, and then halves the interval until that is
/// within 5%.
class FCountSearch
{
public:
    FCountSearch(int32 First, int32 InMost) : Next(First), Most(InMost) {}

    /// Nothing once the search is over.
    std::optional<int32> GetNext() const { return Next; }

    /// Takes the outcome for GetNext.
    void Note(bool bHeld)
    {
        (bHeld ? Held : Failed) = *Next;
        if (Failed == 0)
        {
            Next = Held < Most ? std::optional(std::min(2 * Held, Most)) : std::nullopt;
        }
        else
        {
            Next = Failed - Held > std::max(1, Held / 20) ? std::optional((Held + Failed) / 2) : std::nullopt;
        }
    }

private:
    std::optional<int32> Next;
    int32 Most;
    /// The largest that held and the smallest that did not, or 0.
    int32 Held = 0;
    int32 Failed = 0;
};
}
