#include "CheckPicker.h"

namespace Troupe
{
FCheckPicker::FPick FCheckPicker::Pick(FConnection& Connection)
{
    const FMirrorTable& Mirrors = Connection.Mirrors;
    const std::span<const FMirrorTag> Tags = Mirrors.GetTags();
    const int32 Interval = Context.Settings.CheckIntervalTicks;
    if (Interval <= 0 || Tags.empty() || Context.Tick - Connection.CheckedTick < static_cast<uint32>(Interval))
    {
        return {};
    }
    const FSlot Checked = Connection.CheckCursor = static_cast<FSlot>((Connection.CheckCursor + 1) % Tags.size());
    const FMirrorSlot Slot = Mirrors.Get(Checked);
    if (!Mirrors.IsRelevant(Checked) || Slot.bInTransit)
    {
        return {};
    }

    const FActorIndex Actor = Tags[Checked].Actor;
    const uint32 Dice = Context.Tick * 0x9E3779B1U >> 8;
    const std::vector<FPart>& Parts = Context.Actors[Actor].State.GetParts();
    const FPart& Part = Parts[Dice % Parts.size()];
    Prefetch(std::span(Part.Values));
    const std::vector<FNetMember>& Properties = Part.GetLayout().Members;
    const size_t Windows = std::max<size_t>(1, (Properties.size() + Sums.size() - 1) / Sums.size());
    const size_t First = Dice / Parts.size() % Windows * Sums.size();
    const size_t Count = std::min(Sums.size(), Properties.size() - First);
    for (size_t Index = 0; Index < Count; ++Index)
    {
        const FNetMember& Property = Properties[First + Index];
        const FNetValues Fields = FNetValues(Part.Values).subspan(Property.FirstField, Property.Type->Fields.size());
        const bool bVisible = Audience::Includes(Slot.Key.Visible, Part.GetNeeds(First + Index).Later);
        Sums[Index] = bVisible ? GetChecksum(Fields, Context.Tick) : 0;
    }
    return {FCheck{Checked, Part.ComponentId, static_cast<uint16>(First), std::span(Sums).first(Count)},
            Slot.Key.Baseline >= Slot.GetNewsTick(Context.Actors.GetSummaries()[Actor])};
}
}
