#pragma once

#include <Troupe/World/BlueprintFunctionLibrary.h>
#include <Troupe/World/GameModeBase.h>
#include <Troupe/World/PawnMovementComponent.h>
#include <Troupe/World/World.h>

#include "ActorLibrary.generated.h"

namespace Troupe::Scripts
{
/// Where a trace has met a shape.
USTRUCT()
struct FTraceHit
{
    GENERATED_BODY()

    UPROPERTY()
    AActor* Actor = nullptr;

    UPROPERTY()
    FVector Location;

    UPROPERTY()
    FVector Normal;

    UPROPERTY()
    double Distance = 0;
};

/// The methods that every script has on objects, actors, pawns and components.
UCLASS(Abstract)
class UTroupeActorLibrary : public UBlueprintFunctionLibrary
{
    GENERATED_BODY()

public:
    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FString GetName(const UObject* Self) { return Self->GetName(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static TSubclassOf<UObject> GetClass(const UObject* Self) { return Self->GetClass(); }

    /// The class may be the U class of an interface.
    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static bool IsA(const UObject* Self, TSubclassOf<UObject> Class);

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static double GetTimeSeconds(const UObject* Self);

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static AGameModeBase* GetGameMode(const UObject* Self);

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static AGameStateBase* GetGameState(const UObject* Self);

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FString GetZoneName(const AActor* Self) { return Self->GetWorld()->GetZoneName(); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void TravelToZone(APlayerController* Self, const FString& Zone, FVector Location)
    {
        Self->GetWorld()->TravelToZone(Self, Zone, Location);
    }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static TArray<AActor*> GetAllActorsOfClass(const UObject* Self, TSubclassOf<AActor> Class);

    /// The actors whose shapes touch the sphere, nearest first, without this object's own.
    UFUNCTION(BlueprintPure, meta = (ScriptMethod, Optional = "Class"))
    static TArray<AActor*> OverlapSphere(const UObject* Self, FVector Center, double Radius, TSubclassOf<AActor> Class);

    /// Finds the first shape on the way, other than those of this object's own actor.
    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static bool LineTrace(const UObject* Self, FVector Start, FVector End, FTraceHit& OutHit);

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector GetActorLocation(const AActor* Self) { return Self->GetActorLocation(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FRotator GetActorRotation(const AActor* Self) { return Self->GetActorRotation(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector GetActorScale3D(const AActor* Self) { return Self->GetActorScale3D(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector GetActorForwardVector(const AActor* Self) { return Self->GetActorForwardVector(); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetActorLocation(AActor* Self, FVector Location) { Self->SetActorLocation(Location); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetActorRotation(AActor* Self, FRotator Rotation) { Self->SetActorRotation(Rotation); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetActorScale3D(AActor* Self, FVector Scale) { Self->SetActorScale3D(Scale); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void AddActorWorldOffset(AActor* Self, FVector Offset) { Self->AddActorWorldOffset(Offset); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void TeleportTo(AActor* Self, FVector Location, FRotator Rotation) { Self->TeleportTo(Location, Rotation); }

    /// It stays where it is, and follows the parent from there.
    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static bool AttachToActor(AActor* Self, AActor* Parent)
    {
        return Self->AttachToActor(Parent, FAttachmentTransformRules::KeepWorldTransform);
    }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void DetachFromActor(AActor* Self) { Self->DetachFromActor(FDetachmentTransformRules::KeepWorldTransform); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static AActor* GetOwner(const AActor* Self) { return Self->GetOwner(); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetOwner(AActor* Self, AActor* Owner) { Self->SetOwner(Owner); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static bool ActorHasTag(const AActor* Self, FName Tag) { return Self->ActorHasTag(Tag); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static UActorComponent* FindComponentByClass(const AActor* Self, TSubclassOf<UActorComponent> Class)
    {
        return Self->FindComponentByClass(Class);
    }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void Destroy(AActor* Self);

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetLifeSpan(AActor* Self, float Seconds);

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static bool WasRestored(const AActor* Self) { return Self->WasRestored(); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetActorTickEnabled(AActor* Self, bool bEnabled) { Self->SetActorTickEnabled(bEnabled); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetActorTickInterval(AActor* Self, float Seconds) { Self->PrimaryActorTick.TickInterval = Seconds; }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void ForceNetUpdate(AActor* Self) { Self->ForceNetUpdate(); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod, Optional = "State"))
    static void GotoState(AActor* Self, FName State) { Self->GotoState(State); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FName GetStateName(const AActor* Self) { return Self->GetStateName(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static bool IsInState(const AActor* Self, FName State) { return Self->IsInState(State); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static AController* GetController(const APawn* Self) { return Self->GetController(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static APlayerState* GetPlayerState(const APawn* Self) { return Self->GetPlayerState(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static APawn* GetPawn(const AController* Self) { return Self->GetPawn(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FString GetPlayerName(const APlayerState* Self) { return Self->GetPlayerName(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static float GetScore(const APlayerState* Self) { return Self->GetScore(); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetScore(APlayerState* Self, float Score) { Self->SetScore(Score); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod = "GetOwner"))
    static AActor* GetComponentOwner(const UActorComponent* Self) { return Self->GetOwner(); }

    /// Only for one that a Blueprint has added, since C++ counts on its own.
    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void DestroyComponent(UActorComponent* Self);

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetActive(UActorComponent* Self, bool bActive) { Self->SetActive(bActive); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static bool IsActive(const UActorComponent* Self) { return Self->IsActive(); }

    UFUNCTION(BlueprintPure, meta = (ScriptMethod))
    static FVector GetComponentLocation(const USceneComponent* Self) { return Self->GetComponentLocation(); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetRelativeLocation(USceneComponent* Self, FVector Location) { Self->SetRelativeLocation(Location); }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void SetCollisionEnabled(UShapeComponent* Self, bool bEnabled)
    {
        Self->SetCollisionEnabled(bEnabled ? ECollisionEnabled::QueryOnly : ECollisionEnabled::NoCollision);
    }

    /// For a pawn without a player: its input from now on. A direction of size 1 is full speed.
    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void Walk(UPawnMovementComponent* Self, FVector Direction, FRotator Facing)
    {
        Self->SetInput({.Direction = Direction, .Facing = Facing});
    }

    UFUNCTION(BlueprintCallable, meta = (ScriptMethod))
    static void AddImpulse(UPawnMovementComponent* Self, FVector Velocity) { Self->AddImpulse(Velocity); }
};
}
