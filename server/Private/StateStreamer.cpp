#include "StateStreamer.h"

namespace Troupe
{
bool FStateStreamer::Push(FConnection& Connection, FSlot Slot, ELane Lane)
{
    FMirrorTable& Mirrors = Connection.Mirrors;
    const FActorIndex Actor = Mirrors.GetTags()[Slot].Actor;
    const FDeltaKey Key = Mirrors.Get(Slot).Key;
    FDelta& Delta = Context.Cache.Get(Actor, Key);
    if (Delta.BitCount / 8 > std::min<size_t>(Context.Settings.MaxUpdateBytes, UINT32_MAX / 8 - 1))
    {
        Context.Outcomes.TooLarge.push_back(Actor);
        Mirrors.Postpone(Slot, Context.Tick);
        return false;
    }
    Bits.Reset();
    Context.Cache.CopyTo(Delta, Bits);
    const FBytesView Message =
        Codec.Encode(FState{Context.Tick, Key.Baseline, Context.MakeSpawn(Actor, Slot), Bits.GetBytes()});
    Mirrors.HoldForState(Slot, Lane, Connection.Channel.GetSender(Lane).Push(Message), Context.Tick);
    return true;
}
}
