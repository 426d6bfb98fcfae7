#include <Troupe/Editor/Edits.h>

#include "Objects.h"
#include "Transaction.h"
#include "ValueWriter.h"

#include <Troupe/Internal/EditedDefaults.h>
#include <Troupe/Internal/Objects.h>
#include <Troupe/Internal/Registry.h>

#include <map>

namespace Troupe::Editor
{
namespace
{
using Internal::FEditedDefault;

/// An object that an edited default may reach, and its archetype from before the edit.
struct FHeir
{
    UObject* Object = nullptr;
    const FProperty* Property = nullptr;
    const UObject* OldArchetype = nullptr;
};

std::vector<FEditedDefault> ReadDefaults(const UClass& Class, const FMembers& Body)
{
    auto& Defaults = const_cast<UObject&>(GetDefaults(Class));
    FTransaction Rehearsal;
    Rehearsal.StageProperties(Defaults, Body,
                              {EEditScope::Defaults, [](std::string_view /*Text*/) -> UObject* { return nullptr; }});

    // Every new object gets a copy of the value, so they would all share what it points at.
    const FValueWriter PointerCheck{[](const UObject& Target)
                                    {
                                        return Target.IsTemplate() && Target.GetOuter() == nullptr
                                                   ? std::string()
                                                   : throw FError("a default cannot point at " + GetLabel(Target));
                                    }};
    std::vector<FEditedDefault> Edits;
    for (const auto& [Object, Property, Draft] : Rehearsal.GetChanges())
    {
        const Internal::FType& Type = *Property->GetSpec().Type;
        PointerCheck.Write(Type, Draft.Get());
        auto Value = std::make_shared<const Internal::FTypedValue>(Type);
        Type.Assign(Value->Get(), Draft.Get());
        Edits.push_back(
            {&Class, Object == &Defaults ? NAME_None : Object->GetFName(), Object->GetClass(), Property, Value});
    }
    return Edits;
}

std::vector<FEditedDefault> Supersede(std::vector<FEditedDefault> All, const std::vector<FEditedDefault>& Edits)
{
    for (const FEditedDefault& Edit : Edits)
    {
        std::erase_if(
            All, [&](const FEditedDefault& Old)
            { return Old.Class == Edit.Class && Old.Subobject == Edit.Subobject && Old.Property == Edit.Property; });
        All.push_back(Edit);
    }
    return All;
}

/// The object or its subobject, whichever has the edited property. Null if neither does.
UObject* FindHolder(UObject& Object, const FEditedDefault& Edit)
{
    UObject* Holder = Edit.Subobject.IsNone() ? &Object : Internal::FObjects::FindInner(Object, Edit.Subobject);
    return Holder != nullptr && Holder->IsA(Edit.Holder) ? Holder : nullptr;
}

void FindHeirs(UObject& Object, const UClass& Class, const std::vector<FEditedDefault>& Edits, std::vector<FHeir>& Out)
{
    if (!IsValid(&Object))
    {
        return;
    }
    if (Object.IsA(&Class))
    {
        for (const FEditedDefault& Edit : Edits)
        {
            if (UObject* Holder = FindHolder(Object, Edit))
            {
                Out.push_back({Holder, Edit.Property, &GetArchetype(*Holder)});
            }
        }
    }
    for (UObject* Inner : Internal::FObjects::GetInners(Object))
    {
        FindHeirs(*Inner, Class, Edits, Out);
    }
}

void StageHeirs(const std::vector<FHeir>& Heirs, FTransaction& Transaction)
{
    std::map<std::pair<const UObject*, const FProperty*>, FValue> Fingerprints;
    for (const FHeir& Heir : Heirs)
    {
        const FProperty& Property = *Heir.Property;
        const auto Remember = [&](const UObject& Archetype) -> const FValue&
        {
            FValue& Known = Fingerprints[{&Archetype, &Property}];
            return Known.IsNull() ? Known = GetFingerprint(Property, Archetype, EEditAccess::Hidden) : Known;
        };
        const UObject& Archetype = GetArchetype(*Heir.Object);
        const FValue& Old = Remember(*Heir.OldArchetype);
        if (Old != Remember(Archetype) && Old == GetFingerprint(Property, *Heir.Object, EEditAccess::Hidden))
        {
            const auto Inherit = [&](void* To)
            {
                Internal::ReadProperty(Property, &Archetype,
                                       [&](const void* From) { Property.GetSpec().Type->Assign(To, From); });
            };
            Transaction.Stage(*Heir.Object, Property, Inherit);
        }
    }
}

/// With the new defaults in force.
void Spread(const UClass& Class, const std::vector<FEditedDefault>& Edits, const std::vector<FHeir>& Heirs)
{
    // Their PostInitProperties may refuse the values, which is better found now than at the next spawn.
    for (const UClass* Each : Internal::GetAllClasses())
    {
        if (Each->IsChildOf(&Class) && Each->GetSpec().Construct != nullptr)
        {
            GetDefaults(*Each);
        }
    }
    // The default object has the values already, and is only to be told.
    FTransaction Transaction;
    for (const FEditedDefault& Edit : Edits)
    {
        if (UObject* Holder = FindHolder(const_cast<UObject&>(GetDefaults(Class)), Edit))
        {
            Transaction.Stage(*Holder, *Edit.Property, [](void* /*Value*/) {});
        }
    }
    StageHeirs(Heirs, Transaction);
    Transaction.Commit();
}
}

void EditDefaults(const UWorld& World, const UClass& Class, const FValue& Body)
{
    const std::vector<FEditedDefault> Edits = ReadDefaults(Class, FMembers(Body, {"properties", "components"}));
    std::vector<FHeir> Heirs;
    std::ranges::for_each(Internal::GetActors(World), [&](AActor* Actor) { FindHeirs(*Actor, Class, Edits, Heirs); });

    const std::vector<FEditedDefault> Before = Internal::GetEditedDefaults();
    Internal::SetEditedDefaults(Supersede(Before, Edits));
    try
    {
        Spread(Class, Edits, Heirs);
    }
    catch (...)
    {
        Internal::SetEditedDefaults(Before);
        throw;
    }
}
}
