#include "Objects.h"

#include <Troupe/Editor/Inspection.h>
#include <Troupe/Internal/Objects.h>

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>

namespace Troupe::Editor
{
using Internal::FObjects;

namespace
{
constexpr std::string_view WorldWord = "World";
constexpr std::string_view TransientWord = "Transient";

AActor* FindById(const UWorld& World, std::string_view Text)
{
    uint64 Id = 0;
    return absl::SimpleAtoi(std::string(Text), &Id) ? World.FindActor(FActorId{Id}) : nullptr;
}

std::string GetPathFromRoot(const UObject& Object)
{
    return std::string(Object.GetTypedOuter<UWorld>() != nullptr || Object.IsA<UWorld>() ? WorldWord : TransientWord) +
           GetPathBelow(nullptr, Object);
}
}

std::string GetIdText(const AActor& Actor)
{
    return std::to_string(static_cast<uint64>(Actor.GetActorId()));
}

const UObject* FindTop(const UObject& Object)
{
    const UObject* Outer = Object.GetOuter();
    if (Object.IsTemplate() ? Outer == nullptr : Object.IsA<AActor>())
    {
        return &Object;
    }
    return Outer != nullptr ? FindTop(*Outer) : nullptr;
}

std::string GetPathBelow(const UObject* Outer, const UObject& Object)
{
    return &Object == Outer || Object.GetOuter() == nullptr
               ? ""
               : GetPathBelow(Outer, *Object.GetOuter()) + '.' + *Object.GetName();
}

std::string GetReference(const UObject& Object)
{
    const AActor* Actor = Object.IsTemplate() ? nullptr : Cast<AActor>(FindTop(Object));
    return Actor != nullptr ? GetIdText(*Actor) + GetPathBelow(Actor, Object) : GetLabel(Object);
}

std::string GetLabel(const UObject& Object)
{
    const UObject* Top = FindTop(Object);
    return Top != nullptr ? *Top->GetName() + GetPathBelow(Top, Object) : GetPathFromRoot(Object);
}

UObject* FindReferenced(const UWorld& World, std::string_view Reference)
{
    const size_t Dot = Reference.find('.');
    const std::string_view First = Reference.substr(0, Dot);
    UObject* Top = First == WorldWord       ? World.GetWorld()
                   : First == TransientWord ? GetTransientPackage()
                                            : static_cast<UObject*>(FindById(World, First));
    return Top == nullptr || Dot == Reference.npos ? Top : FindObject<UObject>(Top, FString(Reference.substr(Dot + 1)));
}

AActor& GetActor(const UWorld& World, std::string_view Id)
{
    AActor* Actor = FindById(World, Id);
    return Actor != nullptr ? *Actor : throw FNotFound("no actor has the id " + std::string(Id));
}

const UClass& GetClass(std::string_view Name)
{
    const UClass* Class = FindClass(Name);
    return Class != nullptr ? *Class : throw FNotFound("there is no class named " + std::string(Name));
}

std::vector<UObject*> GetSubobjects(const UObject& Object)
{
    std::vector<UObject*> Subobjects;
    std::ranges::copy_if(FObjects::GetInners(Object), std::back_inserter(Subobjects),
                         [](const UObject* Inner) { return IsValid(Inner); });
    return Subobjects;
}

UObject& GetSubobject(const UObject& Object, const std::string& Name)
{
    UObject* Inner = FObjects::FindInner(Object, Name);
    return Inner != nullptr ? *Inner
                            : throw FError(Object.GetClass()->GetSpec().Name + " has no component named " + Name);
}

const UObject& GetDefaults(const UClass& Class)
{
    const std::string& Name = Class.GetSpec().Name;
    const UObject* Defaults = nullptr;
    try
    {
        Defaults = Class.GetDefaultObject();
    }
    catch (const std::exception& Error)
    {
        throw FError("constructing " + Name + " threw: " + Error.what());
    }
    return Defaults != nullptr ? *Defaults : throw FError(Name + " is abstract");
}

const UObject& GetArchetype(const UObject& Object)
{
    const UObject* Outer = Object.IsA<AActor>() ? nullptr : Object.GetOuter();
    const UObject* Like = Outer != nullptr ? FObjects::FindInner(GetArchetype(*Outer), Object.GetFName()) : nullptr;
    return Like != nullptr && Like->GetClass() == Object.GetClass() ? *Like : GetDefaults(*Object.GetClass());
}

bool IsRootTransform(const UObject& Object, const FProperty& Property)
{
    const auto* Actor = Cast<AActor>(Object.GetOuter());
    return Actor != nullptr && Actor->GetRootComponent() == &Object && IsRelativeTransform(Property.GetFName());
}

std::vector<const FProperty*> GetShownProperties(const UObject& Object, EEditScope Scope)
{
    std::vector<const FProperty*> Shown;
    for (const FProperty& Property : Object.GetClass()->GetProperties())
    {
        std::erase_if(Shown, [&](const FProperty* Earlier)
                      { return absl::EqualsIgnoreCase(Earlier->GetSpec().Name, Property.GetSpec().Name); });
        if (GetEditAccess(Property, false, Scope) != EEditAccess::Hidden && !IsRootTransform(Object, Property))
        {
            Shown.push_back(&Property);
        }
    }
    return Shown;
}

std::optional<std::string> TryGameCode(const UObject& Object, std::string_view Function,
                                       const std::function<void()>& Code)
{
    std::string Fault;
    try
    {
        Code();
        return std::nullopt;
    }
    catch (const std::exception& Error)
    {
        Fault = Error.what();
    }
    catch (...)
    {
        Fault = "something that is no std::exception";
    }
    Internal::LogGameFault(Object, Function, Fault.c_str());
    return Fault;
}
}
