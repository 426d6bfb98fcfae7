#include "ArenaBot.h"

#include "Rules.h"

void UArenaBot::Tick(float DeltaSeconds)
{
    SecondsToDecision -= DeltaSeconds;
    SecondsOfMood -= DeltaSeconds;
    auto* Self = Cast<AGladiator>(GetWorld()->FindActor(GetClient().GetPawnId()));
    if (Self != nullptr && SecondsToDecision <= 0)
    {
        SecondsToDecision = SecondsPerDecision * GetRandom().FRandRange(0.7, 1.3);
        Self->Movement->SetInput(Self->Health->IsAlive() ? Decide(*Self) : FMoveInput());
    }
}

FMoveInput UArenaBot::Decide(AGladiator& Self)
{
    if (SecondsOfMood <= 0)
    {
        SecondsOfMood = GetRandom().FRandRange(2, 5);
        bGreedy = GetRandom().FRand() < 0.5f;
        bCirclesLeft = GetRandom().FRand() < 0.5f;
        // Mostly inwards, which is where the others are.
        Heading = (GetRandom().VRand() * 6000 - Self.GetActorLocation()).GetSafeNormal2D();
    }

    const APawn* Enemy = FindTarget(Self, 1000);
    const bool bWantsLoot = bGreedy || Enemy == nullptr || Self.IsInState(AGladiator::States::Loot);
    const APickup* Pickup = bWantsLoot ? Self.FindLoot(1200) : nullptr;
    FMoveInput Input = Pickup != nullptr ? Gather(Self, *Pickup) : Enemy != nullptr ? Fight(Self, *Enemy) : Roam(Self);
    if (Self.Health->Current < Self.Health->Max / 2)
    {
        Input.Buttons |= EArenaButton::Heal;
    }
    return Input;
}

FMoveInput UArenaBot::Fight(AGladiator& Self, const APawn& Enemy) const
{
    for (const TSubclassOf<AStructure>& Recipe : Self.Actions->Recipes)
    {
        if (Self.Inventory->CanAfford(Recipe.GetDefaultObject()->Cost) && GetRandom().FRand() < 0.15f)
        {
            Self.ServerCraft(Recipe);
        }
    }

    const FVector Offset = Enemy.GetDisplayLocation() - Self.GetDisplayLocation();
    const double Yaw = Offset.Rotation().Yaw;
    const bool bClose = Offset.Size() < 450;
    const double Swerve = (bClose ? 100 : 50) * (bCirclesLeft ? -1 : 1);
    return {.Direction = FRotator(0, Yaw + Swerve, 0).Vector(),
            .Facing = FRotator(0, Yaw + GetRandom().FRandRange(-AimErrorDegrees, AimErrorDegrees), 0),
            .Buttons = EArenaButton::Fire | (bClose ? EArenaButton::Whirl : EArenaButton::Dart)};
}

FMoveInput UArenaBot::Gather(const AGladiator& Self, const APickup& Pickup) const
{
    const FVector Offset = Pickup.GetActorLocation() - Self.GetDisplayLocation();
    const double Distance = Offset.Size();
    if (Distance < Self.LootReach - 20)
    {
        return {.Facing = Self.GetActorRotation(), .Buttons = EArenaButton::Loot};
    }
    return {.Direction = Offset / Distance,
            .Facing = Offset.Rotation(),
            .Buttons = Distance > 400 ? EArenaButton::Run : 0u};
}

FMoveInput UArenaBot::Roam(const AGladiator& Self)
{
    if (!IsWayClear(Self, Self.GetActorLocation() + Heading * 300))
    {
        Heading = FRotator(0, bCirclesLeft ? -70 : 70, 0).RotateVector(Heading);
    }
    return {.Direction = Heading, .Facing = Heading.Rotation(), .Buttons = EArenaButton::Run};
}
