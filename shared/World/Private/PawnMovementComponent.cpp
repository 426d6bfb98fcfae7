#include <Troupe/World/PawnMovementComponent.h>

#include "InputQueue.h"
#include "Prediction.h"
#include "WorldState.h"

#include <Troupe/Core/Error.h>

using namespace Troupe::Internal;

UPawnMovementComponent::UPawnMovementComponent()
{
    PrimaryComponentTick.bCanEverTick = true;
    SetIsReplicatedByDefault(true);
}

UPawnMovementComponent::~UPawnMovementComponent() = default;

void UPawnMovementComponent::SetInput(const FMoveInput& Input)
{
    if (GetOwnerRole() == ROLE_Authority)
    {
        GetQueue().Hold(Input);
    }
    else if (GetOwnerRole() == ROLE_AutonomousProxy)
    {
        if (Prediction == nullptr)
        {
            INetDriver& Driver = *FWorldState::Of(*GetOwner())->Driver;
            Prediction = std::make_unique<FPrediction>(*this, *Driver.GetClientTime(), *Driver.GetClientView());
        }
        Prediction->SetInput(Input);
    }
}

void UPawnMovementComponent::ServerSetInput_Implementation(const FMoveInput& Input)
{
    if (IsCalledByItsPlayer())
    {
        GetQueue().Hold(Input);
    }
}

void UPawnMovementComponent::ServerMove_Implementation(const FMoveRun& First, const FMoveRun& Second,
                                                       const FMoveRun& Third, const FMoveRun& Fourth)
{
    if (!IsCalledByItsPlayer())
    {
        return;
    }
    FInputQueue& Queue = GetQueue();
    for (const FMoveRun* Run : {&First, &Second, &Third, &Fourth})
    {
        Queue.Accept(*Run, FMovePace(1 / FWorldState::Of(*GetOwner())->DeltaSeconds));
    }
}

/// An RPC comes from whoever owns the pawn, and a player may own one that it does not possess.
bool UPawnMovementComponent::IsCalledByItsPlayer() const
{
    const APlayerController* Player = GetOwner() != nullptr ? FWorldAccess::GetControllingPlayer(*GetOwner()) : nullptr;
    return Player != nullptr && Player == FWorldAccess::GetOwningPlayer(*GetOwner());
}

void UPawnMovementComponent::AddImpulse(const FVector& VelocityChange)
{
    if (VelocityChange.ContainsNaN())
    {
        throw Troupe::FError(*(GetName() + " was given an impulse that is not finite"));
    }
    MoveVelocity += GetOwnerRole() == ROLE_Authority ? VelocityChange : FVector();
}

uint64 UPawnMovementComponent::GetInputsDropped() const
{
    return InputQueue != nullptr ? InputQueue->GetDropped() : 0;
}

FInputQueue& UPawnMovementComponent::GetQueue()
{
    const APlayerController* Player = FWorldAccess::GetControllingPlayer(*GetOwner());
    const FActorId PlayerId = Player != nullptr ? Player->GetActorId() : FActorId{};
    if (std::exchange(QueuePlayer, PlayerId) != PlayerId || InputQueue == nullptr)
    {
        InputQueue = std::make_unique<FInputQueue>();
    }
    if (Player != nullptr && !Player->IsConnected())
    {
        InputQueue->Release();
    }
    return *InputQueue;
}

void UPawnMovementComponent::TickComponent(float DeltaTime, ELevelTick /*TickType*/,
                                           FActorComponentTickFunction* /*ThisTick*/)
{
    if (GetOwner()->HasAuthority())
    {
        RunInputs();
    }
    else if (Prediction != nullptr && GetOwnerRole() == ROLE_AutonomousProxy)
    {
        Prediction->Tick(DeltaTime);
    }
    else
    {
        Prediction.reset();
    }
}

void UPawnMovementComponent::RunInputs()
{
    const AActor& Pawn = *GetOwner();
    // A client's own pawns tick by the frame, which may take no time.
    const FMovePace Pace(1 / std::max(FWorldState::Of(Pawn)->DeltaSeconds, 1e-6));
    const float DeltaSeconds = Pace.GetStepSeconds();
    for (int32 Steps = GetQueue().BeginTick(Pace, !MoveVelocity.IsZero()); Steps > 0 && IsValid(this); --Steps)
    {
        RunInput(GetQueue().Take(DeltaSeconds).value_or(FMoveInput{.Facing = Pawn.GetActorRotation()}), DeltaSeconds);
    }
    MoveOutcome = QueuePlayer != FActorId{}
                      ? FMoveOutcome{InputQueue->GetTakenTick(), Pawn.GetActorLocation(), MoveVelocity}
                      : FMoveOutcome();
}

void UPawnMovementComponent::RunInput(FMoveInput Input, float DeltaSeconds)
{
    AActor& Pawn = *GetOwner();
    const double Now = Pawn.GetWorld()->GetTimeSeconds();
    Input = Confine(Input);
    Input.ViewSeconds = Input.ViewSeconds != 0 ? FMath::Clamp(Input.ViewSeconds, Now - MaxRewindSeconds, Now) : Now;
    RunGameCode(*this, "ProcessInput", [&] { ProcessInput(Input); });
    if (!IsValid(this))
    {
        return;
    }

    FMoveState State{Pawn.GetActorLocation(), Pawn.GetActorRotation(), MoveVelocity};
    Step(State, Input, DeltaSeconds);
    MoveVelocity = State.Velocity;
    if (IsAtRest(Input, State))
    {
        InputQueue->NoteRest();
    }
    if (State.Location != Pawn.GetActorLocation() || State.Rotation != Pawn.GetActorRotation())
    {
        Pawn.SetActorLocationAndRotation(State.Location, State.Rotation);
    }
}

void UPawnMovementComponent::Step(FMoveState& State, const FMoveInput& Input, float DeltaSeconds) const
{
    constexpr FVector Plane(1, 1, 0);
    State.Rotation.Yaw = Input.Facing.Yaw;
    State.Velocity *= Plane;
    Slide(State, (Input.Direction * Plane * GetMaxSpeed(Input) + State.Velocity) * DeltaSeconds);
    const double Speed = State.Velocity.Size() - Deceleration * DeltaSeconds;
    State.Velocity = Speed > 0 ? State.Velocity.GetSafeNormal() * Speed : FVector();
}

void UPawnMovementComponent::Slide(FMoveState& State, const FVector& Offset) const
{
    // Enough for a wall, and the two sides of the corner that it ends in.
    constexpr int32 MaxSlides = 3;
    // A move that has been turned along a surface is not quite parallel to it.
    constexpr double MinApproach = 1e-6;
    if (Offset.IsZero())
    {
        return;
    }
    const auto* Sphere = Cast<USphereComponent>(GetOwner()->GetRootComponent());
    const FCollisionQueryParams Params{.IgnoredActor = GetOwner(),
                                       .ObjectTypes = BlockedBy,
                                       .SweepRadius = Sphere != nullptr ? Sphere->GetScaledSphereRadius() : 0};
    TArray<FHitResult> Hits;
    FVector Left = Offset;
    for (int32 Count = 0; Count < MaxSlides && (Left | Offset) > 0; ++Count)
    {
        // A level move stays level, and does not climb a round obstacle.
        const auto GetNormal = [&](const FHitResult& Hit)
        { return Offset.Z == 0 ? Hit.Normal.GetSafeNormal2D() : Hit.Normal; };
        GetWorld()->LineTraceMulti(Hits, State.Location, State.Location + Left, Params);
        const FHitResult* Hit =
            Hits.FindByPredicate([&](const FHitResult& Each) { return (GetNormal(Each) | Left) < -MinApproach; });
        if (Hit == nullptr)
        {
            State.Location += Left;
            return;
        }
        const FVector Normal = GetNormal(*Hit);
        State.Location += Left * Hit->Time;
        State.Velocity -= Normal * std::min(State.Velocity | Normal, 0.0);
        Left = (Left - Normal * (Left | Normal)) * (1 - Hit->Time);
    }
}
