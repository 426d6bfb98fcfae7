#include <Troupe/Editor/Edits.h>

#include "Objects.h"
#include "Transaction.h"

#include <Troupe/Internal/LevelAccess.h>

namespace Troupe::Editor
{
namespace
{
using Internal::FLevelAccess;

FTransaction StageActorEdit(const UWorld& World, AActor& Actor, const FMembers& Body)
{
    FTransaction Transaction;
    Transaction.StageTransform(Actor, Body);
    Transaction.StageProperties(Actor, Body, {EEditScope::Instance, std::bind_front(FindReferenced, std::cref(World))});
    return Transaction;
}

const UClass& GetSpawnableClass(const std::string& Name)
{
    const UClass* Class = FindClass(Name);
    if (Class == nullptr || !Class->IsChildOf(AActor::StaticClass()))
    {
        throw FError("there is no class of actors named " + Name);
    }
    if (Class->HasAnyClassFlags(EClassFlags::Abstract))
    {
        throw FError(Class->GetSpec().Name + " is abstract");
    }
    if (IsMadeByServer(*Class))
    {
        throw FError(Class->GetSpec().Name + " is made by the server, and cannot be spawned");
    }
    return *Class;
}

FName ChooseName(const UWorld& World, const UClass& Class, const FMembers& Body)
{
    const auto IsTaken = [&](const std::string& Name) { return Internal::FObjects::FindInner(World, Name) != nullptr; };
    if (Body.Find("name") != nullptr)
    {
        const std::string Name = Body.GetText("name");
        if (!IsActorName(Name) || IsTaken(Name))
        {
            throw FError(IsActorName(Name) ? "another actor is named " + Name : ActorNameRule);
        }
        return Name;
    }
    for (int32 Number = 1;; ++Number)
    {
        if (const std::string Name = Class.GetSpec().Name.substr(1) + '#' + std::to_string(Number); !IsTaken(Name))
        {
            return Name;
        }
    }
}
}

void EditActor(AActor& Actor, const FValue& Body)
{
    const FMembers Members(Body, {"location", "rotation", "scale", "properties", "components"});
    StageActorEdit(*Actor.GetWorld(), Actor, Members).Commit();
}

AActor& SpawnActor(UWorld& World, const FValue& Body)
{
    const FMembers Members(Body, {"class", "name", "location", "rotation", "scale", "properties", "components"});
    const UClass& Class = GetSpawnableClass(Members.GetText("class"));
    const FName Name = ChooseName(World, Class, Members);
    // A rehearsal that is never committed, so that a faulty body makes no actor.
    StageActorEdit(World, *Cast<AActor>(const_cast<UObject*>(&GetDefaults(Class))), Members);

    AActor* Actor = nullptr;
    if (const auto Fault = TryGameCode(World, "spawning", [&] { Actor = &FLevelAccess::AddActor(World, Class, Name); }))
    {
        throw FError("constructing " + Class.GetSpec().Name + " threw: " + *Fault);
    }
    try
    {
        StageActorEdit(World, *Actor, Members).Commit();
    }
    catch (const FError&)
    {
        Actor->Destroy();
        throw;
    }
    FLevel::NoteLoaded(*Actor);
    FLevelAccess::BeginPlay(*Actor);
    return IsValid(Actor) ? *Actor : throw FError(*(Name.ToString() + " destroyed itself at once"));
}

void DestroyActor(AActor& Actor)
{
    if (IsMadeByServer(*Actor.GetClass()))
    {
        throw FError(Actor.GetClass()->GetSpec().Name + " is made by the server, and cannot be destroyed");
    }
    Actor.Destroy();
}
}
