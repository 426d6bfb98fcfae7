#include "WorldState.h"

// Controllers and pawns, which only make sense together.

using Troupe::Internal::FWorldState;
using Troupe::Internal::RunGameCode;

AController::AController()
{
    bOnlyRelevantToOwner = true;
}

void AController::Possess(APawn* InPawn)
{
    if (!HasAuthority() || InPawn == ControlledPawn)
    {
        return;
    }
    UnPossess();
    if (InPawn != nullptr && InPawn->Controller != nullptr)
    {
        InPawn->Controller->UnPossess();
    }
    // The hooks that just ran may have destroyed either side, or paired it with another.
    if (InPawn == nullptr || InPawn->IsActorBeingDestroyed() || IsActorBeingDestroyed() || ControlledPawn != nullptr ||
        InPawn->Controller != nullptr)
    {
        return;
    }
    InPawn->SetOwner(this);
    InPawn->Controller = this;
    InPawn->PlayerState = PlayerState;
    InPawn->ForceNetUpdate();
    ControlledPawn = InPawn;
    RunGameCode(*InPawn, "PossessedBy", [&] { InPawn->PossessedBy(this); });
    if (ControlledPawn == InPawn)
    {
        RunGameCode(*this, "OnPossess", [&] { OnPossess(InPawn); });
    }
}

void AController::UnPossess()
{
    if (!HasAuthority() || ControlledPawn == nullptr)
    {
        return;
    }
    APawn& Pawn = *std::exchange(ControlledPawn, nullptr);
    Pawn.Controller = nullptr;
    Pawn.PlayerState = nullptr;
    Pawn.ForceNetUpdate();
    // A pawn that is being destroyed stays its player's, so that its last RPCs reach that player.
    if (Pawn.GetOwner() == this && !Pawn.IsActorBeingDestroyed())
    {
        Pawn.SetOwner(nullptr);
    }
    RunGameCode(Pawn, "UnPossessed", [&] { Pawn.UnPossessed(); });
    RunGameCode(*this, "OnUnPossess", [&] { OnUnPossess(); });
}

void AController::UnlinkFromFramework()
{
    UnPossess();
    if (IsValid(PlayerState))
    {
        PlayerState->Destroy();
    }
}

APawn::APawn()
{
    bReplicates = true;
    NetPriority = 3;
}

bool APawn::IsLocallyControlled() const
{
    return Controller != nullptr && Controller->IsLocalController();
}

const APlayerController* APawn::GetControllingPlayer() const
{
    return Cast<APlayerController>(Controller);
}

void APawn::UnlinkFromFramework()
{
    if (Controller != nullptr && HasAuthority())
    {
        Controller->UnPossess();
    }
}

APlayerController::APlayerController()
{
    bReplicates = true;
    NetPriority = 3;
}

void APlayerController::GetPlayerViewPoint(FVector& OutLocation, FRotator& OutRotation) const
{
    OutLocation = GetPawn() != nullptr ? GetPawn()->GetActorLocation() : FVector();
    OutRotation = GetPawn() != nullptr ? GetPawn()->GetActorRotation() : FRotator();
}

void APlayerController::Kick(const FString& Reason)
{
    if (GetNetMode() == NM_DedicatedServer)
    {
        FWorldState::Of(*this)->Driver->Kick(*this, Reason);
    }
}

bool APlayerController::IsLocalController() const
{
    return GetNetMode() == NM_Client ? GetActorId() == FWorldState::Of(*this)->LocalPlayer
                                     : GetNetMode() == NM_Standalone;
}

/// Every way of leaving ends in the controller's destruction, so this is the one place that logs a player out.
void APlayerController::UnlinkFromFramework()
{
    FWorldState& State = *FWorldState::Of(*this);
    Kick("removed from the game");
    const bool bLoggedIn = State.Players.Remove(this) > 0;
    if (AGameModeBase* Mode = State.GameMode.Get(); Mode != nullptr && bLoggedIn)
    {
        RunGameCode(*Mode, "Logout", [&] { Mode->Logout(this); });
    }
    if (State.Driver != nullptr)
    {
        State.Driver->OnLogout(*this);
    }
    if (bLoggedIn && GetPawn() != nullptr)
    {
        GetPawn()->Destroy();
    }
    AController::UnlinkFromFramework();
}
