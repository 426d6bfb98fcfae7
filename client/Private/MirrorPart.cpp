#include <Troupe/Internal/MirrorPart.h>

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
void FDecodeContext::CheckMemory() const
{
    if (Memory > MaxMemory)
    {
        ThrowMalformed("the mirrors take more memory than MaxMirrorBytes");
    }
}

FMirrorPart::FMirrorPart(const FNetClass& InClass, uint32 InId, FNetValue InName)
    : Class(&InClass), Values(std::make_unique<FNetValue[]>(InClass.State->Fields.size())), Id(InId),
      NumFields(static_cast<uint16>(InClass.State->Fields.size())), Name(std::move(InName))
{
    for (const FNetMember& Property : Class->State->Members)
    {
        if (Property.IsConditional())
        {
            Hidden = Hidden != nullptr ? std::move(Hidden) : std::make_unique<bool[]>(NumFields);
            std::fill_n(&Hidden[Property.FirstField], Property.Type->Fields.size(), true);
        }
    }
}

bool FMirrorPart::IsShown(size_t Property) const
{
    return !IsHidden(Class->State->Members[Property].FirstField);
}

size_t FMirrorPart::MeasureMemory() const
{
    size_t Memory = sizeof(FMirrorPart) + History.MeasureMemory();
    for (const FNetValue& Value : GetValues())
    {
        Memory += sizeof Value + Value.GetWeight();
    }
    return Memory;
}

void FMirrorPart::Prefetch() const
{
    constexpr size_t MostFields = 32;
    Troupe::Prefetch(GetValues().first(std::min<size_t>(NumFields, MostFields)));
    Troupe::Prefetch(Hidden.get(), 1);
    History.Prefetch();
}

void FMirrorPart::CopyPose(const FMirrorPose& Pose) const
{
    std::ranges::transform(Pose.GetFields(), Values.get(), [](uint64 Bits) { return FNetValue(Bits); });
}

void FMirrorPart::ReadWhole(FBitReader& Reader, FDecodeContext& Context)
{
    const FNetType& Layout = *Class->State;
    uint32 Next = 0;
    const auto ZeroUpTo = [&](size_t End)
    {
        for (; Next < End; ++Next)
        {
            if (!bFresh && !Layout.Members[Layout.FieldMembers[Next]].IsConditional())
            {
                Set(Next, FNetValue(), Context);
            }
        }
    };
    Context.Changed.clear();
    ReadIndices(Reader, NumFields,
                [&](size_t Field)
                {
                    ZeroUpTo(Field);
                    const bool bInitialOnly = Reader.ReadBit();
                    const FNetType& Type = *Layout.Fields[Field];
                    const FActorId Base = Type.Kind == ETypeKind::Object ? Context.ReferenceBase : FActorId{};
                    FNetValue Value = ReadField(Reader, Type, FNetValue(static_cast<uint64>(Base)), Context.Limits);
                    if (!bInitialOnly || IsHidden(Field))
                    {
                        Set(Next, std::move(Value), Context);
                    }
                    ++Next;
                });
    ZeroUpTo(NumFields);
    bFresh = false;
}

void FMirrorPart::ReadDelta(FBitReader& Reader, FDecodeContext& Context)
{
    const FNetType* const* Types = Class->State->Fields.data();
    History.ForgetUpTo(Context.Baseline, Context.Memory);
    Context.Changed.clear();
    ReadIndices(Reader, NumFields,
                [&](size_t Index)
                {
                    const auto Field = static_cast<uint32>(Index);
                    const bool bDifference = Reader.ReadBit();
                    const FNetValue Plain(bDifference && IsInPose(Field) ? Context.PoseBase[Field] : 0);
                    const FNetValue* Base = bDifference && !IsInPose(Field) ? History.Find(Field) : &Plain;
                    Set(Field,
                        ReadField(Reader, *Types[Field], Base != nullptr ? *Base : Values[Field], Context.Limits),
                        Context);
                });
    bFresh = false;
}

inline void FMirrorPart::Set(uint32 Field, FNetValue&& Value, FDecodeContext& Context)
{
    const bool bWasHidden = IsHidden(Field);
    if (bWasHidden)
    {
        Hidden[Field] = false;
    }
    else if (IsInPose(Field) ? Value.GetBits() == Context.Pose->GetFields()[Field] : Value == Values[Field])
    {
        return;
    }
    Context.Changed.push_back(static_cast<uint16>(Field));
    if (IsInPose(Field))
    {
        bFresh ? Context.Pose->Initialize(Field, Value.GetBits())
               : void(Context.Pose->Set(Field, Value.GetBits(), Context.Manifest.History, Context.Memory));
        return;
    }
    Context.Memory += Value.GetWeight() - Values[Field].GetWeight();
    if (!bFresh)
    {
        History.Add(Context.Tick, Field, std::move(Values[Field]), Context.Manifest.History, Context.Memory);
    }
    Values[Field] = std::move(Value);
}
}
