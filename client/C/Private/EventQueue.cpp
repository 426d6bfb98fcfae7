#include "EventQueue.h"

namespace Troupe::C
{
FEvent::FEvent(TroupeEventKind Kind, uint32 Tick)
    : Fields{
          .kind = Kind, .tick = Tick, .class_name = "", .component = "", .name = "", .value = NullValue, .message = ""}
{
}

bool FEventQueue::TryAdd(FEvent&& Event)
{
    if (Bytes + Event.GetBytes() > MaxBytes)
    {
        return false;
    }
    Bytes += Waiting.emplace_back(std::move(Event)).GetBytes();
    return true;
}

std::optional<TroupeEvent> FEventQueue::Take()
{
    if (Waiting.empty())
    {
        TroupeEvent Overflow = FEvent(TROUPE_EVENT_OVERFLOW, GapEndTick).Fields;
        Overflow.detail = std::exchange(Gap, 0);
        return Overflow.detail != 0 ? std::optional(Overflow) : std::nullopt;
    }
    const TroupeEvent Oldest = Waiting.front().Fields;
    const size_t Freed = Waiting.front().GetBytes();
    Taken.push_back(std::move(Waiting.front().Store));
    Waiting.pop_front();
    Bytes -= Freed;
    return Oldest;
}
}
