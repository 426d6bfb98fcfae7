#pragma once

#include "ValueStore.h"

#include <deque>

namespace Troupe::C
{
/// An event, with what it points to.
struct FEvent
{
    FEvent(TroupeEventKind Kind, uint32 Tick);

    size_t GetBytes() const { return sizeof(FEvent) + Store.GetBytes(); }

    TroupeEvent Fields;
    FValueStore Store;
};

/// Events that the program has yet to take. Once one is dropped, all are until the program has been told. So there is
/// only ever one gap, at the end, and the mirrors hold what fell into it.
class FEventQueue
{
public:
    /// `Describe(FEvent&)` runs only if the event is wanted.
    template <class F>
    void Push(TroupeEventKind Kind, uint32 Tick, F&& Describe)
    {
        if ((Mask & Kind) == 0)
        {
            return;
        }
        if (Gap == 0)
        {
            FEvent Event(Kind, Tick);
            Describe(Event);
            if (TryAdd(std::move(Event)))
            {
                return;
            }
        }
        ++Gap;
        ++Dropped;
        GapEndTick = Tick;
    }

    /// What the event points to lasts until ReleaseTaken.
    std::optional<TroupeEvent> Take();
    void ReleaseTaken() { Taken.clear(); }

    uint64 GetDropped() const { return Dropped; }

    uint32 Mask = UINT32_MAX;
    size_t MaxBytes = 0;

private:
    bool TryAdd(FEvent&& Event);

    std::deque<FEvent> Waiting;
    std::deque<FValueStore> Taken;
    size_t Bytes = 0;
    /// The dropped events that the program has not been told of.
    int64 Gap = 0;
    uint32 GapEndTick = 0;
    uint64 Dropped = 0;
};
}
