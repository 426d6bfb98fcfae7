#pragma once

#include <Troupe/Internal/Time.h>
#include <Troupe/Protocol/Messages.h>

#include <absl/container/inlined_vector.h>

namespace Troupe
{
/// Times some packets of RPCs, until a packet of the server acknowledges them. The server runs RPCs before it captures,
/// so that packet is of the first tick that shows what they did.
///
/// They are picked by the clock, whether or not earlier ones were answered, so a stall gets its share of the samples.
class FInputTimer
{
public:
    void NoteSent(uint32 Sequence, FTime Now)
    {
        if (Now >= NextPick && Probes.size() < MaxProbes)
        {
            Probes.push_back({Sequence, Now});
            NextPick = Now + Interval;
        }
    }

    /// For a packet whose state has been taken in.
    void NoteAnswer(const FAck& Ack, FTime Now)
    {
        while (NumAnswered < Probes.size() && Probes[NumAnswered].Sequence <= Ack.Latest)
        {
            FProbe& Probe = Probes[NumAnswered];
            // Of one that is too old for the bits to tell, the wait is what matters.
            const uint32 Age = Ack.Latest - Probe.Sequence;
            if (Age == 0 || Age > std::numeric_limits<uint32>::digits || (Ack.Earlier >> (Age - 1) & 1) != 0)
            {
                Probe.Latency = Now - Probe.SentAt;
                ++NumAnswered;
            }
            else
            {
                Probes.erase(&Probe);
            }
        }
    }

    void Take(const auto& Visit)
    {
        const auto End = Probes.begin() + std::exchange(NumAnswered, 0);
        std::for_each(Probes.begin(), End, [&](const FProbe& Probe) { Visit(Probe.Latency); });
        Probes.erase(Probes.begin(), End);
    }

private:
    static constexpr FDuration Interval = std::chrono::milliseconds(240);
    /// A client whose samples nobody takes stops at this many.
    static constexpr size_t MaxProbes = 64;

    struct FProbe
    {
        uint32 Sequence = 0;
        FTime SentAt;
        FDuration Latency{};
    };

    FTime NextPick = FTime::min();
    /// Oldest first.
    absl::InlinedVector<FProbe, 2> Probes;
    size_t NumAnswered = 0;
};
}
