#pragma once

#include <Troupe/Protocol/Messages.h>

namespace Troupe
{
/// Keeps calls and their arguments for later. It reuses its memory, so a steady flow allocates nothing.
class FCallQueue
{
public:
    void Push(const FCall& Call)
    {
        Calls.push_back({Call.Actor, Call.Component, Call.Function});
        Sizes.push_back(Call.Arguments.size());
        Arguments.insert(Arguments.end(), Call.Arguments.begin(), Call.Arguments.end());
    }

    /// Valid until the queue next changes.
    std::span<const FCall> GetCalls()
    {
        for (size_t Index = 0, Offset = 0; Index < Calls.size(); Offset += Sizes[Index++])
        {
            Calls[Index].Arguments = FBytesView(Arguments).subspan(Offset, Sizes[Index]);
        }
        return Calls;
    }

    /// What they would take in packets.
    size_t GetBytes() const { return Arguments.size() + Calls.size() * PacketCost::Call; }

    void Clear()
    {
        Calls.clear();
        Sizes.clear();
        Arguments.clear();
    }

private:
    std::vector<FCall> Calls;
    std::vector<size_t> Sizes;
    FBytes Arguments;
};
}
