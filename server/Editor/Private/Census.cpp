#include <Troupe/Editor/Census.h>

#include <Troupe/Internal/Objects.h>
#include <Troupe/Internal/Prefetch.h>
#include <Troupe/World/ShapeComponents.h>

#include <cmath>

namespace Troupe::Editor
{
namespace
{
double ConfineToWorld(double Value)
{
    return std::isnan(Value) ? 0 : std::clamp(Value, -FCensus::WorldEdge, FCensus::WorldEdge);
}
}

FCensus::FCensus(size_t ExpectedActors)
{
    Reserve(ExpectedActors);
    const auto Touch = [](auto&... Lists) { ((Lists.resize(Lists.capacity()), Lists.clear()), ...); };
    Touch(Visited, Rows, Names);
}

/// With room for some that are spawned meanwhile, since growing copies it all within one slice.
void FCensus::Reserve(size_t Actors)
{
    constexpr size_t UsualNameBytes = 24;
    if (Actors > Visited.capacity())
    {
        Visited.reserve(Actors + Actors / 8);
        Rows.reserve(Visited.capacity());
        Names.reserve(Visited.capacity() * UsualNameBytes);
    }
}

bool FCensus::Continue(const UWorld& World, size_t MaxActors)
{
    // The world's list keeps its order, loses actors anywhere and gains them at its end.
    const TArray<AActor*>& All = Internal::GetActors(World);
    const std::span<AActor* const> Actors(All.GetData(), All.Num());
    size_t Next = 0;
    for (const AActor* Actor : Visited)
    {
        Next += Next < Actors.size() && Actors[Next] == Actor ? 1 : 0;
    }
    Reserve(Actors.size());
    const std::span<AActor* const> Slice = Actors.subspan(Next, std::min(MaxActors, Actors.size() - Next));
    Visited.assign(Actors.data(), Slice.data() + Slice.size());

    constexpr size_t Lead = 8;
    for (size_t Index = 0; Index < Slice.size(); ++Index)
    {
        if (Index + Lead < Slice.size())
        {
            PrefetchObject(*Slice[Index + Lead]);
            PrefetchLine(Internal::FObjects::GetName(*Slice[Index + Lead / 2]).View().data());
        }
        if (IsValid(Slice[Index]))
        {
            Add(*Slice[Index]);
        }
    }
    return Visited.size() == Actors.size();
}

void FCensus::Add(const AActor& Actor)
{
    const std::string_view Name = Internal::FObjects::GetName(Actor).View();
    FRow Row{.Id = Actor.GetActorId(),
             .Class = Actor.GetClass(),
             .X = ConfineToWorld(Actor.GetActorLocation().X),
             .Y = ConfineToWorld(Actor.GetActorLocation().Y),
             .NameStart = static_cast<uint32>(Names.size()),
             .NameBytes = static_cast<uint32>(Name.size()),
             .Yaw = static_cast<float>(ConfineToWorld(Actor.GetActorRotation().Yaw))};
    if (const auto* Sphere = Cast<USphereComponent>(Actor.GetRootComponent()))
    {
        Row.Radius = static_cast<float>(ConfineToWorld(Sphere->GetScaledSphereRadius()));
    }
    else if (const auto* Box = Cast<UBoxComponent>(Actor.GetRootComponent()))
    {
        const FVector Extent = Box->GetScaledBoxExtent();
        Row.BoxX = static_cast<float>(ConfineToWorld(Extent.X));
        Row.BoxY = static_cast<float>(ConfineToWorld(Extent.Y));
        Row.Radius = std::hypot(Row.BoxX, Row.BoxY);
    }
    Bounds = Rows.empty() ? FMapArea{Row.X, Row.Y, Row.X, Row.Y}
                          : FMapArea{std::min(Bounds.MinX, Row.X), std::min(Bounds.MinY, Row.Y),
                                     std::max(Bounds.MaxX, Row.X), std::max(Bounds.MaxY, Row.Y)};
    Names += Name;
    Rows.push_back(Row);
}
}
