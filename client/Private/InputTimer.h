#pragma once

#include <Troupe/Internal/Time.h>
#include <Troupe/Protocol/Messages.h>

namespace Troupe
{
/// Times one packet of RPCs after another, until a packet of the server acknowledges it. The server runs RPCs before it
/// captures, so that packet is of the first tick that shows what they did.
class FInputTimer
{
public:
    void NoteSent(uint32 InSequence, FTime Now)
    {
        if (Sequence == 0)
        {
            Sequence = InSequence;
            SentAt = Now;
        }
    }

    /// For a packet whose state has been taken in.
    void NoteAnswer(const FAck& Ack, FTime Now)
    {
        if (Sequence == 0 || Ack.Latest < Sequence)
        {
            return;
        }
        const uint32 Age = Ack.Latest - std::exchange(Sequence, 0);
        if (Age == 0 || (Age <= std::numeric_limits<uint32>::digits && (Ack.Earlier >> (Age - 1) & 1) != 0))
        {
            Latency = Now - SentAt;
        }
    }

    std::optional<FDuration> Take() { return std::exchange(Latency, std::nullopt); }

private:
    /// 0 while none is being timed.
    uint32 Sequence = 0;
    FTime SentAt;
    std::optional<FDuration> Latency;
};
}
