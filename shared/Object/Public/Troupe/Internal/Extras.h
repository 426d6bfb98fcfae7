#pragma once

#include <Troupe/Internal/Type.h>

#include <optional>
#include <vector>

namespace Troupe::Internal
{
/// The values of the properties that a class got at run time. It lies behind the C++ object, and they lie elsewhere, so
/// that a class can gain a property while it has objects.
class FExtras
{
public:
    static constexpr uint32 NoSlot = ~uint32{0};

    /// Null if the slot has no value yet.
    void* Find(uint32 Slot) const { return Slot < Values.size() && Values[Slot] ? Values[Slot]->Get() : nullptr; }

    void* FindOrAdd(uint32 Slot, const FType& Type)
    {
        void* Value = Find(Slot);
        return Value != nullptr ? Value : Add(Slot, Type);
    }

    /// Frees the values that none of the class's properties has any more.
    void Prune(const UClass& Class);

private:
    void* Add(uint32 Slot, const FType& Type);

    std::vector<std::optional<FTypedValue>> Values;
};

/// Null for an object of a C++ class.
FExtras* FindExtras(const UObject& Object);
}
