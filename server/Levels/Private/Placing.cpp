#include <Troupe/Levels/Level.h>

#include <Troupe/Core/Map.h>
#include <Troupe/Internal/LevelAccess.h>

namespace Troupe
{
namespace
{
using Internal::FObjects;
using Internal::RunGameCode;

bool IsTransientClass(const UClass* Class)
{
    return Class != nullptr &&
           (Class->HasAnyClassFlags(EClassFlags::Transient) || IsTransientClass(Class->GetSuperClass()));
}

AActor* MakePlacedActor(UWorld& World, const FLevel::FPlacement& Placement)
{
    AActor* Actor = nullptr;
    RunGameCode(World, "placing " + std::string(Placement.Name.View()),
                [&] { Actor = &Internal::FLevelAccess::AddActor(World, *Placement.Class, Placement.Name); });
    if (Actor != nullptr)
    {
        Actor->SetActorLocationAndRotation(Placement.Location, Placement.Rotation);
        Actor->SetActorScale3D(Placement.Scale);
    }
    return Actor;
}

void ApplyPart(AActor& Actor, const FLevel::FPart& Part, FLevel::FActors Actors)
{
    // Play may have replaced a component, and a constructor need not make the same ones each time.
    UObject* Object = Part.Component.IsNone() ? &Actor : FObjects::FindInner(Actor, Part.Component);
    if (Object == nullptr || !Object->IsA(Part.Class))
    {
        return;
    }
    for (const FLevel::FSetting& Setting : Part.Settings)
    {
        if (!Actor.WasRestored() || !Setting.Property->IsSaved())
        {
            Internal::EditProperty(*Setting.Property, Object, [&](void* Value) { Setting.Set(Value, Actors); });
        }
    }
}

/// All get their values before any gets PostLoad. Returns those that are new.
std::vector<AActor*> FillPlacedActors(const FLevel& Level, std::vector<AActor*> Actors)
{
    for (size_t Index = 0; Index < Actors.size(); ++Index)
    {
        AActor* Actor = Actors[Index];
        for (const FLevel::FPart& Part : Level.Placements[Index].Parts)
        {
            if (Actor != nullptr)
            {
                RunGameCode(*Actor, "placing", [&] { ApplyPart(*Actor, Part, Actors); });
            }
        }
    }
    std::erase_if(Actors, [](const AActor* Actor) { return Actor == nullptr || Actor->WasRestored(); });
    std::ranges::for_each(Actors, [](AActor* Actor) { FLevel::NoteLoaded(*Actor); });
    return Actors;
}
}

void FLevel::NoteLoaded(UObject& Object)
{
    const TArray<UObject*> Inners = FObjects::GetInners(Object);
    RunGameCode(Object, "PostLoad", [&] { Object.PostLoad(); });
    std::ranges::for_each(Inners, [](UObject* Inner) { NoteLoaded(*Inner); });
}

std::vector<AActor*> FLevel::Place(UWorld& World) const
{
    std::vector<AActor*> Actors(Placements.size());
    std::ranges::transform(Placements, Actors.begin(), std::bind_front(MakePlacedActor, std::ref(World)));
    return FillPlacedActors(*this, std::move(Actors));
}

std::vector<AActor*> FLevel::PlaceUnsaved(UWorld& World, FActors Restored) const
{
    TMap<FName, AActor*> ByName;
    std::ranges::for_each(Restored, [&](AActor* Actor) { ByName.Add(Actor->GetFName(), Actor); });
    const auto FindOrMake = [&](const FPlacement& Placement) -> AActor*
    {
        if (IsTransientClass(Placement.Class))
        {
            return MakePlacedActor(World, Placement);
        }
        AActor* Actor = ByName.FindRef(Placement.Name);
        if (!IsValid(Actor) || !Actor->IsA(Placement.Class))
        {
            return nullptr;
        }
        // An older build's save does not say so.
        Internal::FLevelAccess::MarkAsPlaced(*Actor);
        return Actor;
    };
    std::vector<AActor*> Actors(Placements.size());
    std::ranges::transform(Placements, Actors.begin(), FindOrMake);
    return FillPlacedActors(*this, std::move(Actors));
}
}
