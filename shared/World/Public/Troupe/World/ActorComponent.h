#pragma once

#include <Troupe/Object/Object.h>
#include <Troupe/World/Latent.h>
#include <Troupe/World/WorldTypes.h>

#include "ActorComponent.generated.h"

class AActor;

namespace Troupe::Internal
{
class FScene;
}

/// A part of an actor. Make one with CreateDefaultSubobject in the actor's constructor, or in play with
/// NewObject(Actor) and RegisterComponent. If it replicates, its state travels with its actor's, as one.
UCLASS(Blueprintable)
class UActorComponent : public UObject
{
    GENERATED_BODY()

public:
    UActorComponent() = default;
    explicit UActorComponent(const FObjectInitializer& /*ObjectInitializer*/) : UActorComponent() {}

    FActorComponentTickFunction PrimaryComponentTick;

    /// Set these two in a constructor.
    bool bAutoActivate = false;
    bool bWantsInitializeComponent = false;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tags")
    TArray<FName> ComponentTags;

    bool ComponentHasTag(const FName& Tag) const { return ComponentTags.Contains(Tag); }

    /// Null if its outer is no actor.
    AActor* GetOwner() const;
    template <class T>
    T* GetOwner() const
    {
        return Cast<T>(GetOuter());
    }
    ENetRole GetOwnerRole() const;

    /// Adds it to its actor, and takes it as far through its life as the actor has come.
    void RegisterComponent();
    bool IsRegistered() const { return bRegistered; }
    /// Safe from any callback. Does nothing to the mirror of a replicated component.
    void DestroyComponent();
    void MarkAsGarbage() final { DestroyComponent(); }

    void SetIsReplicated(bool bShouldReplicate);
    void SetIsReplicatedByDefault(bool bShouldReplicate) { SetIsReplicated(bShouldReplicate); }
    bool GetIsReplicated() const { return bReplicates; }

    bool HasBeenInitialized() const { return bInitialized; }
    bool HasBegunPlay() const { return bBegunPlay; }
    bool IsBeingDestroyed() const { return bBeingDestroyed; }
    void SetComponentTickEnabled(bool bEnabled) { PrimaryComponentTick.bEnabled = bEnabled; }
    bool IsComponentTickEnabled() const { return PrimaryComponentTick.bEnabled; }
    void SetComponentTickInterval(float Seconds) { PrimaryComponentTick.TickInterval = Seconds; }

    /// These turn its tick on and off with it. An override has to call Super.
    virtual void Activate(bool bReset = false);
    virtual void Deactivate();
    void SetActive(bool bNewActive, bool bReset = false) { bNewActive ? Activate(bReset) : Deactivate(); }
    void ToggleActive() { SetActive(!bIsActive); }
    bool IsActive() const { return bIsActive; }

    /// Runs a coroutine up to its first wait, and on from there in later ticks. It ends with the component at the
    /// latest.
    FLatentHandle StartLatent(FLatent Action);

    /// Its actor is in a world. All of a new actor's components get this before any is initialised.
    virtual void OnRegister() {}
    /// The last that it hears, if OnRegister ran.
    virtual void OnUnregister() {}
    /// These run only with bWantsInitializeComponent: before the actor's PostInitializeComponents, and after EndPlay.
    virtual void InitializeComponent() {}
    virtual void UninitializeComponent() {}
    /// Runs before its actor's BeginPlay, and EndPlay after its actor's.
    virtual void BeginPlay() {}
    virtual void EndPlay(EEndPlayReason::Type /*EndPlayReason*/) {}
    virtual void TickComponent(float /*DeltaTime*/, ELevelTick /*TickType*/, FActorComponentTickFunction* /*ThisTick*/)
    {
    }

protected:
    UFUNCTION()
    virtual void OnRep_IsActive() { SetActiveFlagAndTick(bIsActive); }

private:
    friend class Troupe::Internal::FSaveAccess;
    friend class Troupe::Internal::FScene;
    friend class Troupe::Internal::FWorldAccess;
    friend class Troupe::Internal::FWorldState;
    friend class AActor;

    void OnCreatedAsDefaultSubobject() final { RegisterComponent(); }
    void SetActiveFlagAndTick(bool bNewActive);

    // Each of these steps happens once, however often it is asked for.
    void Enter();
    void Initialize();
    void Leave();

    UPROPERTY(ReplicatedUsing = OnRep_IsActive)
    bool bIsActive = false;

    /// It has been activated or deactivated, so bAutoActivate has no more say, even after a restore.
    UPROPERTY()
    bool bActivationChosen = false;

    /// Names it within its actor while it replicates, and is 0 otherwise. Never reused.
    uint32 ComponentNetId = 0;
    bool bReplicates = false;
    bool bRegistered = false;
    bool bEntered = false;
    bool bInitialized = false;
    bool bBegunPlay = false;
    bool bBeingDestroyed = false;
};

namespace Troupe::Internal
{
void RouteCall(UActorComponent& Target, const UFunction& Function, void* const* Arguments);
}
