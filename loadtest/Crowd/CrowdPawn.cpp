#include "CrowdPawn.h"

namespace
{
constexpr float HealthChangeChance = 0.01f;
}

ACrowdPawn::ACrowdPawn()
{
    PrimaryActorTick.bCanEverTick = true;
    NetCullDistanceSquared = FMath::Square(CrowdViewRadius);
    NetCullHysteresis = 0;
}

void ACrowdPawn::EnterSquare(double InHalfSide, int32 Seed)
{
    HalfSide = InHalfSide;
    Random.Initialize(Seed);
    Face(Random.FRandRange(-180, 180));
}

bool ACrowdPawn::ServerSetHeading_Validate(float Yaw)
{
    return FMath::IsFinite(Yaw);
}

void ACrowdPawn::ServerSetHeading_Implementation(float Yaw)
{
    if (Yaw != RequestedYaw)
    {
        RequestedYaw = Yaw;
        Face(Yaw);
    }
}

void ACrowdPawn::Tick(float DeltaSeconds)
{
    if (!HasAuthority())
    {
        return;
    }

    const double Stride = Speed * DeltaSeconds;
    const FVector Next = GetActorLocation() + Direction * Stride;
    if (FMath::Abs(Next.X) > HalfSide)
    {
        Face(180 - GetActorRotation().Yaw);
    }
    if (FMath::Abs(Next.Y) > HalfSide)
    {
        Face(-GetActorRotation().Yaw);
    }
    AddActorWorldOffset(Direction * Stride);

    if (Random.FRand() < HealthChangeChance)
    {
        // Any value from 1 to 100 but the present one.
        Health = static_cast<uint8>((Health + Random.RandRange(0, 98)) % 100 + 1);
    }
}

void ACrowdPawn::Face(double Yaw)
{
    SetActorRotation(FRotator(0, FRotator::NormalizeAxis(Yaw), 0));
    Direction = GetActorForwardVector();
}
