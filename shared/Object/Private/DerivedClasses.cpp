#include <Troupe/Internal/DerivedClasses.h>

#include "PointerSites.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Set.h>
#include <Troupe/Internal/Registry.h>

#include <deque>
#include <mutex>

namespace Troupe::Internal
{
namespace
{
struct FSlotHolder
{
    const UClass* Class = nullptr;
    FName Property;
    const FType* Type = nullptr;
    uint32 Slot = 0;
};

struct FPastDefinitions
{
    std::mutex Mutex;
    std::vector<FSlotHolder> Slots;
    std::deque<std::vector<FProperty>> Properties;
    std::deque<std::vector<UFunction>> Functions;
};

/// Never destroyed, because objects may be freed while the process exits.
FPastDefinitions& GetPast()
{
    static auto* const Past = new FPastDefinitions;
    return *Past;
}

uint32 FindOrAddSlot(const UClass& Class, const FPropertySpec& Property)
{
    uint32 Free = 0;
    for (const FSlotHolder& Holder : GetPast().Slots)
    {
        if (Holder.Class == &Class && Holder.Property == FName(Property.Name) && Holder.Type == Property.Type)
        {
            return Holder.Slot;
        }
        const bool bSharesObjects = Class.IsChildOf(Holder.Class) || Holder.Class->IsChildOf(&Class);
        Free = bSharesObjects ? std::max(Free, Holder.Slot + 1) : Free;
    }
    return GetPast().Slots.emplace_back(FSlotHolder{&Class, Property.Name, Property.Type, Free}).Slot;
}

/// Names are looked up without regard to case, so that is how they must differ.
void CheckNamesAreFree(const UClass& Class, std::span<const FPropertySpec> Properties)
{
    TSet<FName> Taken;
    for (const FPropertySpec& Property : Properties)
    {
        if (Class.GetSuperClass()->FindPropertyByName(Property.Name) != nullptr || Taken.Contains(Property.Name))
        {
            throw FError(Class.GetSpec().Name + " already has a property named " + Property.Name);
        }
        Taken.Add(Property.Name);
    }
}
}

UClass& FDerivedClasses::Derive(std::string Name, UClass& Super, FAdditions Additions)
{
    if (Name.size() < 2)
    {
        throw FError("a class needs a name after its prefix letter");
    }
    if (const UClass* Existing = FindClass(Name); Existing != nullptr && Existing->GetName() == FString(Name))
    {
        throw FError("there already is a class named " + Existing->GetSpec().Name);
    }
    // A UCLASS's first base is a UCLASS, so an object starts with its UObject, which offsets are from.
    const FClassSpec& Base = Super.GetSpec();
    const size_t ExtrasOffset = Base.ExtrasOffset != 0 ? Base.ExtrasOffset : Base.Size;
    UClass& Class = *KeepClass({.Name = std::move(Name),
                                .Super = &Super,
                                .Size = ExtrasOffset + sizeof(FExtras),
                                .Alignment = Base.Alignment,
                                .Construct = Base.Construct,
                                .bOverridesRelevancy = Base.bOverridesRelevancy,
                                .ExtrasOffset = ExtrasOffset});
    Redefine(Class, std::move(Additions));
    ListDerivedClass(Class);
    return Class;
}

void FDerivedClasses::Redefine(UClass& Class, FAdditions Additions)
{
    CheckNamesAreFree(Class, Additions.Properties);
    FClassSpec& Spec = Class.Spec;
    {
        const std::scoped_lock Lock(GetPast().Mutex);
        for (FPropertySpec& Property : Additions.Properties)
        {
            Property.Accessor = {.Offset = Spec.ExtrasOffset, .Slot = FindOrAddSlot(Class, Property)};
        }
        GetPast().Properties.push_back(std::exchange(Class.Properties, {}));
        GetPast().Functions.push_back(std::exchange(Class.OwnFunctions, {}));
    }
    Class.States = {};
    Spec.Flags = Additions.Flags;
    Spec.Metadata = std::move(Additions.Metadata);
    Spec.Properties = std::move(Additions.Properties);
    Spec.Functions = std::move(Additions.Functions);
    Spec.States = std::move(Additions.States);
    Spec.Script = std::move(Additions.Script);
    ++Spec.Revision;
    NoteClassChanged();
    RetireDefaults(Class);
    Class.Define();
    UpdatePointerSites(Class);
}

void FDerivedClasses::Withdraw(const UClass& Class)
{
    UnlistDerivedClass(Class);
}
}
