#include "Transaction.h"

#include "Objects.h"

#include <Troupe/Internal/LevelAccess.h>

#include <cmath>

namespace Troupe::Editor
{
namespace
{
std::optional<std::string> Announce(const FTransaction::FChange& Change)
{
    if (!IsValid(Change.Object))
    {
        return std::nullopt;
    }
    FPropertyChangedEvent Event(const_cast<FProperty*>(Change.Property));
    return TryGameCode(*Change.Object, "PostEditChangeProperty", [&] { Change.Object->PostEditChangeProperty(Event); });
}

/// Refuses what would keep every player from joining, or change what is saved while saves are under way.
void CheckGameModeValue(const FProperty& Property, const void* Value)
{
    const std::string& Name = Property.GetSpec().Name;
    if (Name == "bSaveWorld" || Name == "bSavePlayers" || Name == "SaveRedirects")
    {
        throw FError(Name + " cannot change while the server runs: give it with --set");
    }
    if (Property.GetSpec().Type->Kind == Internal::ETypeKind::Class &&
        AGameModeBase::StaticClass()->FindPropertyByName(Name) != nullptr)
    {
        const UClass* Class = *static_cast<UClass* const*>(Value);
        if (Class != nullptr ? Class->HasAnyClassFlags(EClassFlags::Abstract) || Class->GetSpec().Construct == nullptr
                             : Name == "PlayerControllerClass")
        {
            throw FError(Name + " has to be a class that can be spawned");
        }
    }
}

template <class T>
bool IsFiniteTriple(const void* Value)
{
    const auto& [First, Second, Third] = *static_cast<const T*>(Value);
    return std::isfinite(First + Second + Third);
}
}

const void* FTransaction::Stage(UObject& Object, const FProperty& Property, const std::function<void(void*)>& Edit)
{
    const Internal::FType& Type = *Property.GetSpec().Type;
    Internal::FTypedValue Draft(Type);
    Internal::ReadProperty(Property, &Object, [&](const void* Value) { Type.Assign(Draft.Get(), Value); });
    Edit(Draft.Get());
    Changes.push_back({&Object, &Property, std::move(Draft)});
    return Changes.back().Other.Get();
}

void FTransaction::StageProperties(UObject& Object, const FMembers& Body, const FEditReader& Reader)
{
    StagePart(Object, FValue::Object(Body.GetObject("properties")), "properties", Reader);
    for (const auto& [Name, Values] : Body.GetObject("components"))
    {
        UObject& Component = GetSubobject(Object, Name);
        if (std::ranges::count(Changes, &Component, &FChange::Object) > 0)
        {
            throw FError("the component " + Name + " is there twice");
        }
        StagePart(Component, Values, *Component.GetName(), Reader);
    }
}

void FTransaction::StagePart(UObject& Object, const FValue& Values, const std::string& What, const FEditReader& Reader)
{
    for (const FLevel::FSetting& Setting : Reader.ReadProperties(*Object.GetClass(), Values, What))
    {
        const FProperty& Property = *Setting.Property;
        if (IsRootTransform(Object, Property))
        {
            throw FError("a root component is placed by its actor's location, rotation and scale");
        }
        const void* Draft = Stage(Object, Property, [&](void* Value) { Setting.Set(Value, {}); });
        if (Object.IsA<AGameModeBase>())
        {
            CheckGameModeValue(Property, Draft);
        }
    }
}

void FTransaction::StageTransform(AActor& Actor, const FMembers& Body)
{
    const auto StageTriple = [&](const std::string& Key, const FName& Name, bool (*IsFinite)(const void*))
    {
        if (const FValue* Given = Body.Find(Key))
        {
            const FProperty& Property = *AActor::StaticClass()->FindPropertyByName(Name);
            const FLevel::FSetter Set = FEditReader().Read(*Property.GetSpec().Type, *Given, Key);
            if (!IsFinite(Stage(Actor, Property, [&](void* Value) { Set(Value, {}); })))
            {
                throw FError(Key + " has to be finite");
            }
            Moved = &Actor;
        }
    };
    StageTriple("location", "ActorLocation", IsFiniteTriple<FVector>);
    StageTriple("rotation", "ActorRotation", IsFiniteTriple<FRotator>);
    StageTriple("scale", "ActorScale", IsFiniteTriple<FVector>);
}

void FTransaction::SwapValues()
{
    for (const FChange& Change : Changes)
    {
        const Internal::FType& Type = *Change.Property->GetSpec().Type;
        const Internal::FTypedValue Spare(Type);
        Internal::EditProperty(*Change.Property, Change.Object,
                               [&](void* Value)
                               {
                                   Type.Assign(Spare.Get(), Value);
                                   Type.Assign(Value, Change.Other.Get());
                                   Type.Assign(Change.Other.Get(), Spare.Get());
                               });
    }
    if (IsValid(Moved))
    {
        Moved->TeleportTo(Moved->GetActorLocation(), Moved->GetActorRotation());
    }
    for (const FChange& Change : Changes)
    {
        if (IsValid(Change.Object))
        {
            Internal::FLevelAccess::NoteEdited(*Change.Object);
        }
    }
}

void FTransaction::Commit()
{
    SwapValues();
    for (auto Change = Changes.begin(); Change != Changes.end(); ++Change)
    {
        if (const std::optional<std::string> Fault = Announce(*Change))
        {
            SwapValues();
            std::for_each(Changes.begin(), std::next(Change), Announce);
            throw FError(GetLabel(*Change->Object) + " refused the edit: " + *Fault);
        }
    }
}
}
