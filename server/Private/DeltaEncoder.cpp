#include "DeltaEncoder.h"

#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
/// A location and a rotation have as many.
constexpr uint32 FieldsPerVector = 3;

/// Does the client get the whole part, against zero, and not its changes?
bool IsNew(const FPart& Part, const FDeltaKey& Key)
{
    return Part.AddedTick > Key.Baseline;
}

/// Changes are judged by tick and not by value: a client may have been sent B since the A of its baseline.
inline bool ShouldSend(const FPart& Part, size_t Field, const FDeltaKey& Key)
{
    const FPart::FNeeds Needs = Part.GetFieldNeeds(Field);
    if (IsNew(Part, Key))
    {
        // A client takes a missing field for zero, unless it might be hidden.
        return Needs.Later == 0 ? !Part.Values[Field].IsZero() : Audience::Includes(Key.Visible, Needs.AtFirst);
    }
    return (Part.ChangedTicks[Field] > Key.Baseline || !Audience::Includes(Key.Settled, Needs.Later)) &&
           Audience::Includes(Key.Visible, Needs.Later);
}

/// Is the client owed only the fields that changed? Then no others need a look.
bool IsUpToDateButForChanges(const FPart& Part, const FDeltaKey& Key)
{
    return !IsNew(Part, Key) && (Part.Needs.empty() || Key.Settled == Key.Visible);
}

bool HasNews(const FPart& Part, const FDeltaKey& Key, size_t FirstField = 0)
{
    const bool bOnlyChanges = IsUpToDateButForChanges(Part, Key);
    if (bOnlyChanges && Part.ChangedTick <= Key.Baseline)
    {
        return false;
    }
    bool bHasNews = IsNew(Part, Key);
    for (size_t Field = FirstField; !bHasNews && Field < Part.Values.size(); ++Field)
    {
        bHasNews = (!bOnlyChanges || Part.ChangedTicks[Field] > Key.Baseline) && ShouldSend(Part, Field, Key);
    }
    return bHasNews;
}

/// It has to be exact, or the form of a delta would tell that a secret has changed.
bool HasNewsBesidePose(const FActorState& State, const FDeltaKey& Key)
{
    if (Key.Settled == Key.Visible && State.GetOtherChangeTick(Key.Visible) <= Key.Baseline)
    {
        return false;
    }
    return std::ranges::any_of(State.GetParts(), [&](const FPart& Part)
                               { return HasNews(Part, Key, Part.ComponentId == 0 ? NumPoseFields : 0); });
}
}

FDeltaEncoder::FDeltaEncoder(const FManifest& Manifest)
{
    for (const FNetClass& Class : Manifest.GetClasses())
    {
        FirstProperties.push_back(FirstProperties.back() + static_cast<uint32>(Class.State->Members.size()));
    }
}

void FDeltaEncoder::Write(const FActorRecord& Actor, const FDeltaKey& Key)
{
    const FActorState& State = Actor.State;
    if (Key.Baseline == 0)
    {
        return WriteMirror(Actor, Key);
    }
    if (!HasNewsBesidePose(State, Key))
    {
        if (const FPoseHistory::FMove Move = State.GetPoses().GetMoveSince(Key.Baseline); Move.From != nullptr)
        {
            return WriteMove(Move, State.GetClassIndex());
        }
        if (!HasNews(State.GetParts().front(), Key))
        {
            return;
        }
    }
    Bits.Write(ToBits(EDeltaCode::Mirror), DeltaCodeBits);
    WriteMirror(Actor, Key);
}

void FDeltaEncoder::WriteMove(const FPoseHistory::FMove& Move, uint16 Class)
{
    if (Move.Fields == 0)
    {
        return;
    }
    const bool bWalk = (Move.Fields & ~WalkFields) == 0;
    bWalk ? Bits.WriteBit(true)
          : Bits.Write(ToBits(EDeltaCode::Pose) | Move.Fields << DeltaCodeBits, DeltaCodeBits + NumPoseFields);
    uint32 Left = bWalk ? WalkFields : Move.Fields;
    for (uint32 Property = 0; Left != 0; ++Property, Left >>= FieldsPerVector)
    {
        const size_t Start = Bits.GetBitCount();
        for (uint64 Axes = LowBits(Left, FieldsPerVector); Axes != 0; Axes &= Axes - 1)
        {
            const size_t Field = Property * FieldsPerVector + std::countr_zero(Axes);
            WriteDifference(Bits, int64{(*Move.To)[Field]} - (*Move.From)[Field]);
        }
        Charge(Class, Property, Start);
    }
}

void FDeltaEncoder::WriteMirror(const FActorRecord& Actor, const FDeltaKey& Key)
{
    const std::vector<FPart>& Parts = Actor.State.GetParts();
    WritePart(Actor, Parts.front(), Key);
    if (Parts.size() == 1)
    {
        return;
    }
    FIndexWriter Components(Bits);
    for (size_t Index = 1; Index < Parts.size(); ++Index)
    {
        if (HasNews(Parts[Index], Key))
        {
            Components.Write(Index - 1);
            Bits.WriteBit(IsNew(Parts[Index], Key));
            WritePart(Actor, Parts[Index], Key);
        }
    }
    Components.End();
}

void FDeltaEncoder::WritePart(const FActorRecord& Actor, const FPart& Part, const FDeltaKey& Key)
{
    FIndexWriter Fields(Bits);
    const bool bOnlyChanges = IsUpToDateButForChanges(Part, Key);
    const std::span<const uint32> ChangedTicks = Part.ChangedTicks;
    const uint32 Baseline = Key.Baseline;
    for (size_t Field = 0; Field < ChangedTicks.size(); ++Field)
    {
        if ((!bOnlyChanges || ChangedTicks[Field] > Baseline) && ShouldSend(Part, Field, Key))
        {
            const size_t Start = Bits.GetBitCount();
            Fields.Write(Field);
            IsNew(Part, Key) ? WriteWholeField(Actor, Part, Field, Key) : WriteChangedField(Actor, Part, Field, Key);
            Charge(Part.Class->Net->Index, Part.GetLayout().FieldMembers[Field], Start);
        }
    }
    Fields.End();
}

/// An actor mostly points at those that were spawned with it, whose ids are close to its own.
void FDeltaEncoder::WriteWholeField(const FActorRecord& Actor, const FPart& Part, size_t Field, const FDeltaKey& Key)
{
    const FNetType& Type = *Part.GetLayout().Fields[Field];
    Bits.WriteBit(!Audience::Includes(Key.Visible, Part.GetFieldNeeds(Field).Later));
    WriteField(Bits, Type, FNetValue(Type.Kind == ETypeKind::Object ? static_cast<uint64>(Actor.Id) : 0),
               Part.Values[Field]);
}

void FDeltaEncoder::WriteChangedField(const FActorRecord& Actor, const FPart& Part, size_t Field, const FDeltaKey& Key)
{
    if (Part.IsPoseField(Field))
    {
        const FPoseHistory::FSteps* Base = Actor.State.GetPoses().GetMoveSince(Key.Baseline).From;
        Bits.WriteBit(Base != nullptr);
        WriteDifference(Bits,
                        static_cast<int64>(Part.Values[Field].GetBits()) - (Base != nullptr ? (*Base)[Field] : 0));
        return;
    }
    const bool bSettled = Audience::Includes(Key.Settled, Part.GetFieldNeeds(Field).Later);
    const FNetValue* Base = bSettled ? Part.Histories[Field].Find(Key.Baseline) : nullptr;
    Bits.WriteBit(Base != nullptr);
    WriteField(Bits, *Part.GetLayout().Fields[Field], Base != nullptr ? *Base : GetZeroValues()[0], Part.Values[Field]);
}

void FDeltaEncoder::Charge(uint16 Class, size_t Property, size_t Start)
{
    Costs.push_back({GetPropertyNumber(Class, Property), static_cast<uint32>(Bits.GetBitCount() - Start)});
}
}
