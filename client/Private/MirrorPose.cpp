#include <Troupe/Internal/MirrorPose.h>

#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
template <class T>
T GetTriple(const FNetClass& Class, const FMirrorPose::FFields& Fields, uint32 First)
{
    const auto GetReal = [&](uint32 Field) { return FromRealBits(*Class.State->Fields[Field], Fields[Field]); };
    return {GetReal(First), GetReal(First + 1), GetReal(First + 2)};
}
}

FVector FMirrorPose::GetLocation(const FNetClass& OfClass) const
{
    return GetTriple<FVector>(OfClass, Fields, ActorField::Location);
}

FRotator FMirrorPose::GetRotation(const FNetClass& OfClass) const
{
    return GetTriple<FRotator>(OfClass, Fields, ActorField::Rotation);
}

void FMirrorPose::LookFurtherBack(uint32 NewTick, uint32 Baseline, uint16 Depth, size_t& Memory, FFields& InOutBase)
{
    if (NumSteps > 0 && NewTick - GetTickOf(Steps[0]) > UINT8_MAX)
    {
        Spill(Depth, Memory);
    }
    if (Earlier == nullptr)
    {
        return;
    }
    Earlier->ForgetUpTo(Baseline, Memory);
    for (uint32 Field = 0; Field < NumPoseFields; ++Field)
    {
        if (const FNetValue* Old = Earlier->Find(Field))
        {
            InOutBase[Field] = Old->GetBits();
        }
    }
    if (Earlier->IsEmpty())
    {
        Earlier.reset();
    }
}

void FMirrorPose::Spill(uint16 Depth, size_t& Memory)
{
    if (Earlier == nullptr)
    {
        Earlier = std::make_unique<FOverwrittenFields>();
    }
    const std::span Spilled = std::span(Steps).first(std::exchange(NumSteps, 0));
    FFields Old = Fields;
    for (const FStep Step : Spilled)
    {
        Old[Step.Field] -= Step.Offset;
    }
    for (const FStep Step : Spilled)
    {
        Earlier->Add(GetTickOf(Step), Step.Field, FNetValue(Old[Step.Field]), Depth, Memory);
        Old[Step.Field] += Step.Offset;
    }
}
}
