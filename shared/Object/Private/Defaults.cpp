#include "Defaults.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/DerivedClasses.h>
#include <Troupe/Internal/EditedDefaults.h>
#include <Troupe/Internal/Objects.h>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <map>
#include <mutex>

namespace Troupe::Internal
{
namespace
{
struct FOverride
{
    const UClass* Class = nullptr;
    /// A property of the class, then members of structs.
    std::vector<const FProperty*> Path;
    std::string Text;
};

struct FDefaults
{
    /// Recursive, because a constructor may make objects and ask for defaults.
    std::recursive_mutex Mutex;
    std::vector<FOverride> Overrides;
    std::vector<FEditedDefault> Edited;
    std::map<const UClass*, const UObject*> Objects;
    /// Default objects from before the latest change, which someone may still point at.
    std::vector<const UObject*> Retired;

    void RetireObjects()
    {
        for (const auto& Entry : std::exchange(Objects, {}))
        {
            Retired.push_back(Entry.second);
        }
    }
};

FDefaults& GetDefaults()
{
    static auto* const Defaults = new FDefaults;
    return *Defaults;
}

void ApplyEdited(UObject& Object, const FEditedDefault& Edit)
{
    UObject* Holder = Edit.Subobject.IsNone() ? &Object : FObjects::FindInner(Object, Edit.Subobject);
    if (Holder != nullptr && Holder->IsA(Edit.Holder))
    {
        EditProperty(*Edit.Property, Holder,
                     [&](void* Value) { Edit.Property->GetSpec().Type->Assign(Value, Edit.Value->Get()); });
    }
}

void ApplyOverrides(UObject& Object, const UClass* Class)
{
    if (Class == nullptr)
    {
        return;
    }
    ApplyOverrides(Object, Class->GetSuperClass());
    for (const FOverride& Override : GetDefaults().Overrides)
    {
        if (Override.Class == Class)
        {
            void* Owner = &Object;
            for (const FProperty* Struct : std::span(Override.Path).first(Override.Path.size() - 1))
            {
                Owner = Struct->ContainerPtrToValuePtr(Owner);
            }
            Override.Path.back()->ImportText(Owner, Override.Text);
        }
    }
    for (const FEditedDefault& Edit : GetDefaults().Edited)
    {
        if (Edit.Class == Class)
        {
            ApplyEdited(Object, Edit);
        }
    }
}

FOverride ParseOverride(std::string_view Assignment)
{
    const size_t Equals = Assignment.find('=');
    const std::vector<std::string> Names = absl::StrSplit(std::string(Assignment.substr(0, Equals)), '.');
    if (Equals == std::string_view::npos || Names.size() < 2)
    {
        throw FError("expected Class.Property=VALUE");
    }
    FOverride Override{.Class = FindClass(Names[0]), .Text = std::string(Assignment.substr(Equals + 1))};
    if (Override.Class == nullptr)
    {
        throw FError("there is no class named " + Names[0]);
    }

    const UStruct* Scope = Override.Class;
    for (size_t Index = 1; Index < Names.size(); ++Index)
    {
        if (Scope == nullptr)
        {
            throw FError(Names[Index - 1] + " is not a struct");
        }
        const FProperty* Property = Scope->FindPropertyByName(FName(Names[Index]));
        if (Property == nullptr)
        {
            const auto AppendName = [](std::string* Out, const FProperty& Each) { *Out += Each.GetSpec().Name; };
            throw FError(absl::StrCat(*Scope->GetName(), " has no UPROPERTY named ", Names[Index], "; it has ",
                                      absl::StrJoin(Scope->GetProperties(), ", ", AppendName)));
        }
        Override.Path.push_back(Property);
        Scope = Property->GetSpec().Type->Struct;
    }

    // A value on its own stands in for an object, so that a bad text is refused now and not at some later spawn.
    const FType& Type = *Override.Path.back()->GetSpec().Type;
    FProperty({.Type = &Type}, false).ImportText(FTypedValue(Type).Get(), Override.Text);
    return Override;
}
}

void ApplyClassDefaults(UObject& Object)
{
    const std::scoped_lock Lock(GetDefaults().Mutex);
    ApplyOverrides(Object, Object.GetClass());
}

std::vector<FEditedDefault> GetEditedDefaults()
{
    const std::scoped_lock Lock(GetDefaults().Mutex);
    return GetDefaults().Edited;
}

void SetEditedDefaults(std::vector<FEditedDefault> Edited)
{
    const std::scoped_lock Lock(GetDefaults().Mutex);
    GetDefaults().Edited = std::move(Edited);
}

void FDerivedClasses::RetireDefaults(const UClass& Class)
{
    const std::scoped_lock Lock(GetDefaults().Mutex);
    if (const auto Entry = GetDefaults().Objects.extract(&Class))
    {
        GetDefaults().Retired.push_back(Entry.mapped());
    }
}

void FDerivedClasses::RetireAllDefaults()
{
    const std::scoped_lock Lock(GetDefaults().Mutex);
    GetDefaults().RetireObjects();
}

const UObject* GetDefaultObject(const UClass& Class)
{
    FDefaults& Defaults = GetDefaults();
    const std::scoped_lock Lock(Defaults.Mutex);
    if (Class.GetSpec().Construct == nullptr)
    {
        return nullptr;
    }
    // The entry is null while the object is being made, which ends the recursion if it asks for itself.
    if (Defaults.Objects.try_emplace(&Class, nullptr).second)
    {
        try
        {
            Defaults.Objects[&Class] = FObjects::Make(Class, nullptr, FName("Default__" + Class.GetSpec().Name), true);
        }
        catch (...)
        {
            Defaults.Objects.erase(&Class);
            throw;
        }
    }
    return Defaults.Objects[&Class];
}
}

void Troupe::SetClassDefault(std::string_view Assignment)
{
    try
    {
        Internal::FOverride Override = Internal::ParseOverride(Assignment);
        const std::scoped_lock Lock(Internal::GetDefaults().Mutex);
        Internal::GetDefaults().Overrides.push_back(std::move(Override));
        Internal::GetDefaults().RetireObjects();
    }
    catch (const FError& Error)
    {
        throw FError("cannot set " + std::string(Assignment) + ": " + Error.what());
    }
}

void Troupe::ResetClassDefaults()
{
    const std::scoped_lock Lock(Internal::GetDefaults().Mutex);
    Internal::GetDefaults().Overrides.clear();
    Internal::GetDefaults().Edited.clear();
    Internal::GetDefaults().RetireObjects();
}
