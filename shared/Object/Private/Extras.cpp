#include <Troupe/Internal/Extras.h>

#include <Troupe/Object/Class.h>

namespace Troupe::Internal
{
void* FExtras::Add(uint32 Slot, const FType& Type)
{
    Values.resize(std::max(Values.size(), size_t{Slot} + 1));
    return Values[Slot].emplace(Type).Get();
}

void FExtras::Prune(const UClass& Class)
{
    const auto GetSlot = [](const FProperty& Property) { return Property.GetSpec().Accessor.Slot; };
    for (uint32 Slot = 0; Slot < Values.size(); ++Slot)
    {
        if (Values[Slot] && std::ranges::count(Class.GetProperties(), Slot, GetSlot) == 0)
        {
            Values[Slot].reset();
        }
    }
}

FExtras* FindExtras(const UObject& Object)
{
    const size_t Offset = Object.GetClass()->GetSpec().ExtrasOffset;
    char* Start = reinterpret_cast<char*>(const_cast<UObject*>(&Object));
    return Offset != 0 ? reinterpret_cast<FExtras*>(Start + Offset) : nullptr;
}
}
