#include "CrowdMode.h"

#include "CrowdPawn.h"

namespace
{
constexpr int32 PlayersInView = 100;
constexpr int32 PropsInView = 10;

/// Of the square on which `Count` actors put `InView` of them within the view radius.
double GetHalfSide(int32 Count, int32 InView)
{
    return FMath::Sqrt(PI * FMath::Square(CrowdViewRadius) * Count / InView) / 2;
}
}

ACrowdProp::ACrowdProp()
{
    bReplicates = true;
    NetCullDistanceSquared = FMath::Square(CrowdViewRadius);
    NetCullHysteresis = 0;
}

ACrowdMode::ACrowdMode()
{
    PlayerControllerClass = ACrowdController::StaticClass();
    DefaultPawnClass = ACrowdPawn::StaticClass();
    // These are relevant to everyone, and a client must get only what is within its radius.
    PlayerStateClass = nullptr;
    GameStateClass = nullptr;
    bSaveWorld = false;
    bSavePlayers = false;
}

void ACrowdMode::PostInitProperties()
{
    Super::PostInitProperties();
    if (Population < 1 || Props < 0)
    {
        throw Troupe::FError(Props < 0 ? "CrowdMode.Props must be at least 0"
                                       : "CrowdMode.Population must be at least 1");
    }
    Random.Initialize(Seed);
}

void ACrowdMode::BeginPlay()
{
    Super::BeginPlay();
    for (int32 Index = 0; Index < Props && !WasRestored(); ++Index)
    {
        GetWorld()->SpawnActor<ACrowdProp>(PickLocation(GetHalfSide(Props, PropsInView)));
    }
}

void ACrowdMode::RestartPlayer(AController* NewPlayer)
{
    const double HalfSide = GetHalfSide(Population, PlayersInView);
    RestartPlayerAtTransform(NewPlayer, FTransform(PickLocation(HalfSide)));
    if (auto* Pawn = NewPlayer->GetPawn<ACrowdPawn>())
    {
        Pawn->PlayerName = CastChecked<APlayerController>(NewPlayer)->GetPlayerName();
        Pawn->EnterSquare(HalfSide, static_cast<int32>(Random.GetUnsignedInt()));
    }
}

FVector ACrowdMode::PickLocation(double HalfSide) const
{
    return {Random.FRandRange(-HalfSide, HalfSide), Random.FRandRange(-HalfSide, HalfSide), 0};
}
