#include "Scene.h"

#include <algorithm>
#include <tuple>

namespace Troupe
{
namespace
{
EStyle GetClassStyle(const std::string& ClassName)
{
    constexpr EStyle Palette[] = {EStyle::Cyan, EStyle::Green, EStyle::Magenta, EStyle::Blue, EStyle::Red};
    return Palette[std::hash<std::string>()(ClassName) % std::size(Palette)];
}

std::string_view GetArrow(double Yaw)
{
    constexpr std::string_view Arrows[] = {"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
    return Arrows[FMath::RoundToInt(FRotator::ClampAxis(Yaw) / 45) % std::size(Arrows)];
}

FSceneActor Describe(const FMirror& Mirror, const FVector& Viewpoint, bool bOwnPawn)
{
    if (bOwnPawn)
    {
        return {.Mirror = &Mirror, .Symbol = "@", .Style = EStyle::Self};
    }
    if (Mirror.IsA("AController") || Mirror.IsA("APlayerState") || Mirror.IsA("AGameStateBase"))
    {
        return {.Mirror = &Mirror, .bPlaced = false, .Symbol = " "};
    }
    return {.Mirror = &Mirror,
            .Offset = Mirror.GetDisplayLocation() - Viewpoint,
            .Symbol = Mirror.IsA("APawn") ? GetArrow(Mirror.GetDisplayRotation().Yaw) : "■",
            .Style = GetClassStyle(Mirror.GetClassName())};
}
}

FScene::FScene(const FClient& Client)
{
    const FMirror* Pawn = Client.FindMirror(Client.GetPawnId());
    Viewpoint = Pawn != nullptr ? Pawn->GetDisplayLocation() : FVector::ZeroVector;
    for (const FMirror* Mirror : Client.GetMirrors())
    {
        Actors.push_back(Describe(*Mirror, Viewpoint, Mirror == Pawn));
    }
    std::ranges::sort(Actors, {},
                      [Pawn](const FSceneActor& Actor)
                      {
                          return std::tuple(Actor.Mirror != Pawn, !Actor.bPlaced, Actor.Offset.SizeSquared2D(),
                                            Actor.Mirror->GetId());
                      });
}
}
