#pragma once

#include "Connection.h"
#include "SendContext.h"

namespace Troupe
{
/// Sends a mirror's state in a reliable stream: when it is too large for a packet, or has to keep its place among
/// calls.
class FStateStreamer
{
public:
    explicit FStateStreamer(FSendContext& InContext) : Context(InContext) {}

    /// False if the state is over the limit.
    bool Push(FConnection& Connection, FSlot Slot, ELane Lane);

private:
    FSendContext& Context;
    FBitWriter Bits;
    FMessageCodec Codec;
};
}
