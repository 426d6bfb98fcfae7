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

/// An object that an edited default may reach.
struct FHeir
{
    UObject* Object = nullptr;
    const FProperty* Property = nullptr;
};

/// How a property of an archetype is about to change.
struct FLegacy
{
    FValue OldFingerprint;
    const void* NewValue = nullptr;
};

using FLegacies = std::map<std::pair<const UObject*, const FProperty*>, FLegacy>;

/// Every new object gets a copy of a default, so they would all share what it points at.
void CheckPointers(const Internal::FType& Type, const void* Value)
{
    const auto Check = [](const UObject& Target)
    {
        return Target.IsTemplate() && Target.GetOuter() == nullptr
                   ? std::string()
                   : throw FError("a default cannot point at " + GetLabel(Target));
    };
    FValueWriter{Check}.Write(Type, Value);
}

std::vector<FEditedDefault> ReadDefaults(const UClass& Class, const FMembers& Body)
{
    auto& Defaults = const_cast<UObject&>(GetDefaults(Class));
    FTransaction Rehearsal;
    Rehearsal.StageProperties(Defaults, Body,
                              {EEditScope::Defaults, [](std::string_view /*Text*/) -> UObject* { return nullptr; }});

    std::vector<FEditedDefault> Edits;
    for (const auto& [Object, Property, Draft] : Rehearsal.GetChanges())
    {
        const Internal::FType& Type = *Property->GetSpec().Type;
        CheckPointers(Type, Draft.Get());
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
                Out.push_back({Holder, Edit.Property});
            }
        }
    }
    for (UObject* Inner : Internal::FObjects::GetInners(Object))
    {
        FindHeirs(*Inner, Class, Edits, Out);
    }
}

/// Makes those that do not exist yet, so that none is made later with values that are then refused.
std::vector<UObject*> GetAllDefaultObjects()
{
    std::vector<UObject*> Objects;
    for (const UClass* Class : Internal::GetAllClasses())
    {
        try
        {
            Objects.push_back(const_cast<UObject*>(&GetDefaults(*Class)));
        }
        catch (const FError&) // NOLINT(bugprone-empty-catch): a class without a default object has none to edit.
        {
        }
    }
    return Objects;
}

/// A throwaway default object. Its PostInitProperties may refuse the values, which is better found now than at a spawn.
Internal::TRoot<UObject> MakeSpecimen(const UObject& Defaults)
{
    Internal::TRoot<UObject> Specimen;
    const auto Make = [&]
    { Specimen.reset(Internal::FObjects::Make(*Defaults.GetClass(), nullptr, Defaults.GetFName(), true)); };
    if (const std::optional<std::string> Fault = TryGameCode(Defaults, "PostInitProperties", Make))
    {
        throw FError(Defaults.GetClass()->GetSpec().Name + " refused the edit: " + *Fault);
    }
    return Specimen;
}

/// A subclass's own default, or an outer's constructor, may overrule an edit. Only making an object anew shows that.
void StageDefaultObject(const UObject& Defaults, const std::vector<FHeir>& Heirs, FTransaction& Transaction,
                        FLegacies& OutLegacies)
{
    const Internal::TRoot<UObject> Specimen = MakeSpecimen(Defaults);
    for (const FHeir& Heir : Heirs)
    {
        const FProperty& Property = *Heir.Property;
        const Internal::FType& Type = *Property.GetSpec().Type;
        const std::string Path = GetPathBelow(&Defaults, *Heir.Object);
        const UObject* Model = Path.empty() ? Specimen.get() : FindObject<UObject>(Specimen.get(), Path.substr(1));
        FValue Old = GetFingerprint(Property, *Heir.Object, EEditAccess::Hidden);
        if (Model != nullptr && Model->GetClass() == Heir.Object->GetClass() &&
            Old != GetFingerprint(Property, *Model, EEditAccess::Hidden))
        {
            const auto Copy = [&](void* To)
            { Internal::ReadProperty(Property, Model, [&](const void* From) { Type.Assign(To, From); }); };
            const void* New = Transaction.Stage(*Heir.Object, Property, Copy);
            CheckPointers(Type, New);
            OutLegacies[{Heir.Object, &Property}] = {std::move(Old), New};
        }
    }
}

void StageInstances(const std::vector<FHeir>& Heirs, const FLegacies& Legacies, FTransaction& Transaction)
{
    for (const FHeir& Heir : Heirs)
    {
        const FProperty& Property = *Heir.Property;
        const auto Legacy = Legacies.find({&GetArchetype(*Heir.Object), &Property});
        if (Legacy != Legacies.end() &&
            Legacy->second.OldFingerprint == GetFingerprint(Property, *Heir.Object, EEditAccess::Hidden))
        {
            Transaction.Stage(*Heir.Object, Property,
                              [&](void* To) { Property.GetSpec().Type->Assign(To, Legacy->second.NewValue); });
        }
    }
}
}

FValue DraftDefaults(const UClass& Class, const FValue& Body)
{
    const FValueWriter Writer{GetReference, EEditAccess::Editable, EEditScope::Defaults};
    std::map<std::string, FValue::FObject> Parts{{"", {}}};
    for (const FEditedDefault& Edit : ReadDefaults(Class, FMembers(Body, {"properties", "components"})))
    {
        const Internal::FPropertySpec& Spec = Edit.Property->GetSpec();
        const std::optional<FValue> Value = Writer.Write(*Spec.Type, Edit.Value->Get());
        Parts[Edit.Subobject.IsNone() ? "" : *Edit.Subobject.ToString()].emplace_back(
            Spec.Name, Value ? *Value : throw FError(Spec.Name + " is nested too deep"));
    }
    const FValue Own = FValue::Object(Parts.extract("").mapped());
    FValue::FObject Components;
    std::ranges::for_each(Parts,
                          [&](const auto& Part) { Components.emplace_back(Part.first, FValue::Object(Part.second)); });
    return FValue::Object({{"properties", Own}, {"components", FValue::Object(std::move(Components))}});
}

void EditDefaults(const UWorld& World, const UClass& Class, const FValue& Body)
{
    const std::vector<FEditedDefault> Edits = ReadDefaults(Class, FMembers(Body, {"properties", "components"}));
    const std::vector<UObject*> DefaultObjects = GetAllDefaultObjects();
    const std::vector<FEditedDefault> Before = Internal::GetEditedDefaults();
    Internal::SetEditedDefaults(Supersede(Before, Edits));
    try
    {
        FTransaction Transaction;
        FLegacies Legacies;
        for (UObject* Defaults : DefaultObjects)
        {
            std::vector<FHeir> Heirs;
            FindHeirs(*Defaults, Class, Edits, Heirs);
            if (!Heirs.empty())
            {
                StageDefaultObject(*Defaults, Heirs, Transaction, Legacies);
            }
        }
        std::vector<FHeir> Instances;
        std::ranges::for_each(Internal::GetActors(World),
                              [&](AActor* Actor) { FindHeirs(*Actor, Class, Edits, Instances); });
        StageInstances(Instances, Legacies, Transaction);
        Transaction.Commit();
    }
    catch (...)
    {
        Internal::SetEditedDefaults(Before);
        throw;
    }
}
}
