#include "Shapes.h"

#include "ComponentTree.h"

#include <Troupe/World/World.h>

namespace Troupe::Internal
{
namespace
{
/// None for a game's own subclass of UShapeComponent.
std::optional<FSolid> MakeSolid(const UShapeComponent& Component)
{
    const FScenePose Pose = FComponentTree::GetWorld(Component);
    if (const auto* Sphere = Cast<USphereComponent>(&Component))
    {
        return FSolid{.Center = Pose.Location, .Radius = Sphere->GetScaledSphereRadius()};
    }
    if (const auto* Box = Cast<UBoxComponent>(&Component))
    {
        return FSolid{Pose.Location, FQuat(Pose.Rotation), Box->GetScaledBoxExtent()};
    }
    return std::nullopt;
}
}

void FShapes::Add(UShapeComponent& Component)
{
    if (World == nullptr)
    {
        World = Component.GetWorld();
        LastTickSeconds = World->GetTimeSeconds();
    }
    if (FreeIndices.empty())
    {
        FreeIndices.push_back(static_cast<uint32>(All.size()));
        All.emplace_back();
    }
    const uint32 Index = FreeIndices.back();
    FreeIndices.pop_back();
    Component.ShapeHandle = Index + 1;
    All[Index] = {.Component = &Component, .Actor = Component.GetOwner()};
    All[Index].Actor->bKnownToScene = true;
    Refresh(Index);
}

void FShapes::Remove(UShapeComponent& Component)
{
    if (const uint32 Handle = std::exchange(Component.ShapeHandle, 0); Handle != 0)
    {
        Hide(Handle - 1);
        FreeIndices.push_back(Handle - 1);
    }
}

void FShapes::MarkStale(AActor& Actor)
{
    if (IsValid(&Actor) && !std::exchange(Actor.bShapesStale, true))
    {
        StaleActors.push_back(&Actor);
    }
}

void FShapes::Refresh()
{
    for (AActor* Actor : StaleActors)
    {
        Actor->bShapesStale = false;
        ForEachComponentOf<UShapeComponent>(*Actor,
                                            [this](const UShapeComponent& Component)
                                            {
                                                if (Component.ShapeHandle != 0)
                                                {
                                                    Refresh(Component.ShapeHandle - 1);
                                                }
                                            });
    }
    StaleActors.clear();
}

void FShapes::Refresh(uint32 Index)
{
    FShape& Shape = All[Index];
    const std::optional<FSolid> Solid = Shape.Component->bCollisionEnabled ? MakeSolid(*Shape.Component) : std::nullopt;
    if (!Solid || !Solid->IsSound())
    {
        return Hide(Index);
    }
    if (!std::exchange(Shape.bFindable, true))
    {
        Shape.FindableSince = World->GetTimeSeconds();
    }
    else if (*Solid != Shape.Solid && World->GetNetMode() != NM_Client)
    {
        BeginMove(Index);
    }
    Shape.Solid = *Solid;
    Shape.Teleports = Shape.Actor->ActorTeleports;
    const uint32 Kind = ECC_TO_BITFIELD(Shape.Component->ObjectType);
    if (std::exchange(Shape.Kind, Kind) != Kind && Shape.Trail != nullptr)
    {
        TrailGrid.Place(Index, Kind, Shape.Trail->GetFootprint());
    }
    Grid.Place(Index, Kind, Solid->GetFootprint());
}

/// Notes that the shape was still where it is when the last tick ended.
void FShapes::BeginMove(uint32 Index)
{
    FShape& Shape = All[Index];
    if (std::exchange(Shape.bMoved, true))
    {
        return;
    }
    const FShapeTrail::FSample Rest{LastTickSeconds, Shape.Solid, Shape.Teleports};
    if (Shape.Trail == nullptr)
    {
        Shape.Trail = std::make_unique<FShapeTrail>(Rest);
        Shape.IndexInTrailing = static_cast<uint32>(Trailing.size());
        Trailing.push_back(Index);
        TrailGrid.Place(Index, Shape.Kind, Shape.Trail->GetFootprint());
    }
    else if (Shape.Trail->GetLastSeconds() < LastTickSeconds)
    {
        Shape.Trail->Add(Rest);
    }
}

void FShapes::Hide(uint32 Index)
{
    All[Index].bFindable = false;
    Grid.Remove(Index);
    DropTrail(Index);
}

void FShapes::DropTrail(uint32 Index)
{
    if (FShape& Shape = All[Index]; std::exchange(Shape.Trail, nullptr) != nullptr)
    {
        Shape.bMoved = false;
        Trailing[Shape.IndexInTrailing] = Trailing.back();
        All[Trailing.back()].IndexInTrailing = Shape.IndexInTrailing;
        Trailing.pop_back();
        TrailGrid.Remove(Index);
    }
}

void FShapes::EndTick()
{
    Refresh();
    LastTickSeconds = World != nullptr ? World->GetTimeSeconds() : 0;
    // From the back, since dropping one moves the last into its place.
    for (size_t Position = Trailing.size(); Position-- > 0;)
    {
        const uint32 Index = Trailing[Position];
        if (FShape& Shape = All[Index]; std::exchange(Shape.bMoved, false))
        {
            Shape.Trail->Add({LastTickSeconds, Shape.Solid, Shape.Teleports});
            TrailGrid.Place(Index, Shape.Kind, Shape.Trail->GetFootprint());
        }
        else if (Shape.Trail->GetLastSeconds() < LastTickSeconds - FCollisionQueryParams::MaxRewindSeconds)
        {
            DropTrail(Index);
        }
    }
}

void FShapes::Search(const FSweep& Sweep, const FCollisionQueryParams& Params,
                     absl::FunctionRef<void(const FShape& Shape, const FSolid& Solid)> Visit)
{
    Refresh();
    if (World == nullptr || std::isnan(Params.RewindTo.value_or(0)))
    {
        return;
    }
    const double Now = World->GetTimeSeconds();
    if (Params.RewindTo.value_or(Now) >= Now || World->GetNetMode() == NM_Client)
    {
        return Grid.Search(Sweep, Params.ObjectTypes, [&](uint32 Index) { Visit(All[Index], All[Index].Solid); });
    }
    const double Then = std::max({*Params.RewindTo, Now - FCollisionQueryParams::MaxRewindSeconds, 0.0});
    Grid.Search(Sweep, Params.ObjectTypes,
                [&](uint32 Index)
                {
                    if (const FShape& Shape = All[Index]; Shape.Trail == nullptr && Shape.FindableSince <= Then)
                    {
                        Visit(Shape, Shape.Solid);
                    }
                });
    TrailGrid.Search(Sweep, Params.ObjectTypes,
                     [&](uint32 Index)
                     {
                         if (const FShape& Shape = All[Index]; Shape.FindableSince <= Then)
                         {
                             Visit(Shape, Shape.Trail->GetAt(Then));
                         }
                     });
}
}
