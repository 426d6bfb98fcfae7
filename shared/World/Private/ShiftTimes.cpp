#include <Troupe/Internal/SaveAccess.h>

#include <Troupe/World/Cooldown.h>

#include <algorithm>

namespace Troupe::Internal
{
namespace
{
void ForEachStructIn(const UStruct& Struct, void* Owner, const auto& Visit);

void ForEachStructIn(const FType& Type, void* Value, const auto& Visit)
{
    if (Type.Kind == ETypeKind::Struct)
    {
        Visit(*Type.Struct, Value);
        ForEachStructIn(*Type.Struct, Value, Visit);
    }
    for (int32 Index = 0; IsContainer(Type.Kind) && Index < Type.Num(Value); ++Index)
    {
        const FType& Element = Type.GetElement();
        ForEachStructIn(Element, static_cast<char*>(Type.GetData(Value)) + Index * Element.Size, Visit);
    }
}

void ForEachStructIn(const UStruct& Struct, void* Owner, const auto& Visit)
{
    for (const FProperty& Property : Struct.GetProperties())
    {
        ForEachStructIn(*Property.GetSpec().Type, Property.ContainerPtrToValuePtr(Owner), Visit);
    }
}
}

void FSaveAccess::ShiftTimes(UObject& Object, double Seconds)
{
    if (Seconds == 0)
    {
        return;
    }
    const double Now = Object.GetWorld()->GetTimeSeconds();
    const auto Shift = [&](const UScriptStruct& Struct, void* Value)
    {
        if (&Struct == FCooldown::StaticStruct() && static_cast<FCooldown*>(Value)->Duration > 0)
        {
            // A record that another build kept without reading it is older than its save says.
            auto& Cooldown = *static_cast<FCooldown*>(Value);
            Cooldown.EndSeconds = std::min(Cooldown.EndSeconds + Seconds, Now + Cooldown.Duration);
        }
        if (&Struct == FNamedTimer::StaticStruct() && !static_cast<FNamedTimer*>(Value)->bPaused)
        {
            static_cast<FNamedTimer*>(Value)->Seconds += Seconds;
        }
    };
    ForEachStructIn(*Object.GetClass(), &Object, Shift);
}
}
