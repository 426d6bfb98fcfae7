#pragma once

#include <Troupe/Object/Object.h>
#include <Troupe/World/WorldTypes.h>

#include "ActorComponent.generated.h"

class AActor;

/// A part of an actor. Make one with CreateDefaultSubobject in the actor's constructor, or in play with
/// NewObject(Actor) and RegisterComponent. If it replicates, its state travels with its actor's, as one.
UCLASS()
class UActorComponent : public UObject
{
    GENERATED_BODY()

public:
    UActorComponent() = default;
    explicit UActorComponent(const FObjectInitializer& /*ObjectInitializer*/) : UActorComponent() {}

    FActorComponentTickFunction PrimaryComponentTick;

    /// Null if its outer is no actor.
    AActor* GetOwner() const;
    ENetRole GetOwnerRole() const;

    /// Adds it to its actor, and begins its play if the actor's has begun.
    void RegisterComponent();
    bool IsRegistered() const { return bRegistered; }
    /// Safe from any callback. Does nothing to the mirror of a replicated component.
    void DestroyComponent();
    void MarkAsGarbage() final { DestroyComponent(); }

    void SetIsReplicated(bool bShouldReplicate);
    void SetIsReplicatedByDefault(bool bShouldReplicate) { SetIsReplicated(bShouldReplicate); }
    bool GetIsReplicated() const { return bReplicates; }

    bool HasBegunPlay() const { return bBegunPlay; }
    void SetComponentTickEnabled(bool bEnabled) { PrimaryComponentTick.bEnabled = bEnabled; }

    /// Runs before its actor's BeginPlay, and EndPlay after its actor's.
    virtual void BeginPlay() {}
    virtual void EndPlay(EEndPlayReason::Type /*EndPlayReason*/) {}
    virtual void TickComponent(float /*DeltaTime*/, ELevelTick /*TickType*/, FActorComponentTickFunction* /*ThisTick*/)
    {
    }

private:
    friend class Troupe::Internal::FSaveAccess;
    friend class Troupe::Internal::FWorldAccess;
    friend class Troupe::Internal::FWorldState;
    friend class AActor;

    void OnCreatedAsDefaultSubobject() final { RegisterComponent(); }

    /// Names it within its actor while it replicates, and is 0 otherwise. Never reused.
    uint32 ComponentNetId = 0;
    bool bReplicates = false;
    bool bRegistered = false;
    bool bBegunPlay = false;
    bool bBeingDestroyed = false;
};

namespace Troupe::Internal
{
void RouteCall(UActorComponent& Target, const UFunction& Function, void* const* Arguments);
}
