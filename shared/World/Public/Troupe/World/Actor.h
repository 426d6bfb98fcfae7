#pragma once

#include <Troupe/Core/Rotator.h>
#include <Troupe/Core/Transform.h>
#include <Troupe/Internal/ActorFlow.h>
#include <Troupe/Object/SubclassOf.h>
#include <Troupe/World/ActorComponent.h>
#include <Troupe/World/Latent.h>
#include <Troupe/World/SceneComponent.h>

#include "Actor.generated.h"

class APlayerController;
class FTimerManager;

namespace Troupe::Internal
{
class FLevelAccess;

/// Which components an actor has is state like any other, so it can never be out of step with the rest.
USTRUCT()
struct FComponentEntry
{
    GENERATED_BODY()

    UPROPERTY()
    uint32 Id = 0;

    UPROPERTY()
    FName Name;

    UPROPERTY()
    TSubclassOf<UActorComponent> Class;
};

/// Where an attached actor sits on its parent.
USTRUCT()
struct FAttachment
{
    GENERATED_BODY()

    /// Null stands for the parent actor itself.
    UPROPERTY()
    USceneComponent* Component = nullptr;

    UPROPERTY()
    FScenePose Relative;

    /// The actor that lists it as attached. Unlike what replication or a save writes, these never form a ring.
    AActor* Parent = nullptr;
    uint8 ParentTeleports = 0;
};
}

/// Something in a world, with a transform. Made by UWorld::SpawnActor and ended by Destroy.
UCLASS(Blueprintable)
class AActor : public UObject
{
    GENERATED_BODY()

public:
    AActor() = default;
    explicit AActor(const FObjectInitializer& /*ObjectInitializer*/) : AActor() {}

    FActorTickFunction PrimaryActorTick;

    /// Seconds from BeginPlay until it destroys itself. 0 means never.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actor", meta = (SaveIfChanged))
    float InitialLifeSpan = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actor", meta = (SaveIfChanged))
    TArray<FName> Tags;

    // Who sees the actor, and how often. A change to one of these is noticed at once if the actor is awake and in
    // someone's view, if it moves, or if ForceNetUpdate is called, and otherwise within a second or so.

    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    bool bReplicates = false;

    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    bool bAlwaysRelevant = false;

    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    bool bOnlyRelevantToOwner = false;

    /// Relevant to whoever its owner is relevant to.
    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    bool bNetUseOwnerRelevancy = false;

    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    float NetCullDistanceSquared = 15000.f * 15000.f;

    /// Once in view, it stays in view until it is this share beyond its cull distance. At most 1.
    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    float NetCullHysteresis = 0.1f;

    /// The most times a second that its properties are looked at.
    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    float NetUpdateFrequency = 100;

    /// When bandwidth is short, an actor with twice the priority is sent twice as often.
    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    float NetPriority = 1;

    UPROPERTY(EditAnywhere, Category = "Replication", meta = (SaveIfChanged))
    ENetDormancy NetDormancy = DORM_Awake;

    FActorId GetActorId() const { return ActorId; }
    /// Null for a class default object, and until the constructor and PostInitProperties are done.
    UWorld* GetWorld() const final { return ActorWorld; }

    bool ActorHasTag(const FName& Tag) const { return Tags.Contains(Tag); }

    FVector GetActorLocation() const { return ActorLocation; }
    FRotator GetActorRotation() const { return ActorRotation; }
    FVector GetActorScale3D() const { return ActorScale; }
    FTransform GetActorTransform() const;
    FVector GetActorForwardVector() const { return ActorRotation.Vector(); }
    FVector GetActorRightVector() const { return ActorRotation.RotateVector(FVector::RightVector); }
    FVector GetActorUpVector() const { return ActorRotation.RotateVector(FVector::UpVector); }
    /// No shape stops these, so they always succeed and return true.
    bool SetActorLocation(const FVector& NewLocation);
    bool SetActorRotation(const FRotator& NewRotation);
    bool SetActorLocationAndRotation(const FVector& NewLocation, const FRotator& NewRotation);
    bool SetActorTransform(const FTransform& NewTransform);
    void SetActorScale3D(const FVector& NewScale);
    void AddActorWorldOffset(const FVector& Offset) { SetActorLocation(ActorLocation + Offset); }

    /// May be null. Its transform is the actor's.
    USceneComponent* GetRootComponent() const { return RootComponent; }
    /// The component moves to where the actor is. False if it is another actor's.
    bool SetRootComponent(USceneComponent* NewRoot);

    /// Has it follow the parent, and be relevant to those that the parent is. Returns false, logs why and changes
    /// nothing if this is a mirror, or the parent is null, destroyed, of another world, this or attached to this.
    bool AttachToActor(AActor* Parent, const FAttachmentTransformRules& Rules);
    bool AttachToComponent(USceneComponent* Parent, const FAttachmentTransformRules& Rules);
    /// Does nothing to a mirror. When a parent ends, its children are detached where they are.
    void DetachFromActor(const FDetachmentTransformRules& Rules);
    /// On a client, null while the client lacks the parent.
    AActor* GetAttachParentActor() const { return ActorAttachment.IsEmpty() ? nullptr : ActorAttachment[0].Parent; }
    void GetAttachedActors(TArray<AActor*>& OutActors, bool bResetArray = true, bool bRecursively = false) const;
    /// Is `Ancestor` anywhere in its chain of attach parents?
    bool IsAttachedTo(const AActor* Ancestor) const;
    /// Relative to what it is attached to, or else to the world.
    void SetActorRelativeLocation(const FVector& NewLocation);
    void SetActorRelativeRotation(const FRotator& NewRotation);
    void SetActorRelativeScale3D(const FVector& NewScale);
    void SetActorRelativeTransform(const FTransform& NewTransform);

    /// Moves it so that clients show a jump, and not a glide.
    bool TeleportTo(const FVector& Location, const FRotator& Rotation);
    /// Where to draw it. A mirror is interpolated, or predicted if it is this client's own pawn.
    FVector GetDisplayLocation() const;
    FRotator GetDisplayRotation() const;

    /// The player at the top of an actor's chain of owners always sees it, and may call its Server RPCs.
    AActor* GetOwner() const { return Owner; }
    template <class T>
    T* GetOwner() const
    {
        return Cast<T>(Owner);
    }
    /// Throws Troupe::FError if the actor would end up owning itself.
    void SetOwner(AActor* NewOwner);
    /// Is `TestOwner` this actor, or anywhere in its chain of owners?
    bool IsOwnedBy(const AActor* TestOwner) const;

    /// False for a mirror, and true for everything else.
    bool HasAuthority() const { return !bMirror; }
    ENetRole GetLocalRole() const;
    ENetRole GetRemoteRole() const;
    ENetMode GetNetMode() const;

    void SetReplicates(bool bShouldReplicate);
    bool GetIsReplicated() const { return bReplicates; }
    /// Has its properties and settings looked at in this tick, whatever its update frequency or dormancy.
    void ForceNetUpdate();
    void FlushNetDormancy() { ForceNetUpdate(); }
    void SetNetDormancy(ENetDormancy NewDormancy);

    /// Override it to decide who sees the actor. An override is asked for every player in every tick, and has no
    /// hysteresis. `RealViewer` is the player's controller, and `ViewTarget` its pawn if it has one.
    virtual bool IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const;

    /// Completes UWorld::SpawnActorDeferred. As in SpawnActor, the transform's scale multiplies the actor's own.
    void FinishSpawning(const FTransform& Transform);
    /// Ends play now; the memory stays at least until the tick is over. Safe from any callback. False for a mirror.
    bool Destroy();
    void MarkAsGarbage() final { Destroy(); }
    bool IsActorBeingDestroyed() const { return bBeingDestroyed; }
    bool HasActorBegunPlay() const { return bBegunPlay; }
    /// Did it come from a save? Then what its first BeginPlay spawned is back too. Always false on a client.
    bool WasRestored() const { return bRestored; }
    /// Destroys it after that many seconds. 0 takes that back.
    void SetLifeSpan(float Seconds);
    /// The seconds left, or 0 if it has no life span.
    float GetLifeSpan() const;

    void SetActorTickEnabled(bool bEnabled) { PrimaryActorTick.bEnabled = bEnabled; }
    bool IsActorTickEnabled() const { return PrimaryActorTick.bEnabled; }

    /// Ends the current state and begins another. NAME_None is no state. Throws Troupe::FError for an unknown name.
    void GotoState(const FName& NewState);
    const FName& GetStateName() const { return ActorState; }
    /// Is it in that state, or in one derived from it?
    bool IsInState(const FName& State) const;

    /// Runs a coroutine up to its first wait, and on from there in later ticks. It ends with the actor at the latest.
    FLatentHandle StartLatent(FLatent Action);
    FTimerManager& GetWorldTimerManager() const;

    /// The registered ones.
    const TArray<UActorComponent*>& GetComponents() const { return OwnedComponents; }
    template <class T>
    void GetComponents(TArray<T*>& OutComponents) const
    {
        OutComponents.Reset();
        for (UActorComponent* Component : OwnedComponents)
        {
            if (T* Found = Cast<T>(Component))
            {
                OutComponents.Add(Found);
            }
        }
    }
    UActorComponent* FindComponentByClass(TSubclassOf<UActorComponent> Class) const;
    UActorComponent* FindComponentByTag(TSubclassOf<UActorComponent> Class, const FName& Tag) const;
    template <class T>
    T* FindComponentByTag(const FName& Tag) const
    {
        return static_cast<T*>(FindComponentByTag(T::StaticClass(), Tag));
    }
    template <class T>
    T* GetComponentByClass() const
    {
        return FindComponentByClass<T>();
    }
    template <class T>
    T* FindComponentByClass() const
    {
        for (UActorComponent* Component : OwnedComponents)
        {
            if (T* Found = Cast<T>(Component))
            {
                return Found;
            }
        }
        return nullptr;
    }

    virtual void Tick(float /*DeltaSeconds*/) {}

protected:
    /// Its components have had OnRegister, and are about to be initialised.
    virtual void PreInitializeComponents() {}
    /// The actor is in its world, with its components and, if it is a mirror, its initial values. BeginPlay is next.
    virtual void PostInitializeComponents() {}
    virtual void BeginPlay() {}
    /// Runs once if BeginPlay did.
    virtual void EndPlay(EEndPlayReason::Type /*EndPlayReason*/) {}
    /// Runs after EndPlay, whether or not play had begun, except when the world ends or it is saved with its player.
    virtual void Destroyed() {}

    // NOLINTBEGIN(performance-unnecessary-value-param): games override these, and pass names as Unreal does.

    /// What a state that has no BeginState or EndState of its own falls back to.
    virtual void BeginState(FName /*PreviousState*/) {}
    virtual void EndState(FName /*NextState*/) {}

    UFUNCTION()
    virtual void OnRep_State(FName /*OldState*/) {}

    // NOLINTEND(performance-unnecessary-value-param)

    UFUNCTION()
    virtual void OnRep_Owner() {}

    /// Runs when a mirror is attached or detached, and when its parent comes or goes.
    UFUNCTION()
    virtual void OnRep_AttachmentReplication() {}

private:
    friend class Troupe::Internal::FAttachments;
    friend class Troupe::Internal::FComponentTree;
    friend class Troupe::Internal::FFlowAccess;
    friend class Troupe::Internal::FLevelAccess;
    friend class Troupe::Internal::FMotionAccess;
    friend class Troupe::Internal::FSaveAccess;
    friend class Troupe::Internal::FScene;
    friend class Troupe::Internal::FShapes;
    friend class Troupe::Internal::FWorldAccess;
    friend class Troupe::Internal::FWorldState;
    friend class UActorComponent;

    /// The player whose controller or pawn this is.
    virtual const APlayerController* GetControllingPlayer() const { return nullptr; }
    /// Keeps the framework's own classes consistent with each other, whether or not a game calls Super.
    virtual void LinkToFramework() {}
    virtual void UnlinkFromFramework() {}

    void ListComponent(UActorComponent& Component);
    /// The actor whose relevancy it shares: its owner, its attach parent or none. These never form a ring.
    const AActor* GetRelevancyParent() const;
    void TellSceneOfMove();

    UPROPERTY(Replicated, Quantize = 1)
    FVector ActorLocation;

    UPROPERTY(Replicated, Quantize = 0.01)
    FRotator ActorRotation;

    UPROPERTY(Replicated, Quantize = 0.001)
    FVector ActorScale = FVector(1, 1, 1);

    // The pointers lie together, so that a garbage collection reads little of each actor.

protected:
    /// Assign it in a constructor, and use SetRootComponent in play.
    UPROPERTY(meta = (SaveIfChanged))
    USceneComponent* RootComponent = nullptr;

private:
    UPROPERTY(ReplicatedUsing = OnRep_Owner)
    AActor* Owner = nullptr;

    UPROPERTY(Replicated, Transient)
    TArray<Troupe::Internal::FComponentEntry> ActorComponents;

    /// All that is sent of an attachment. The transform above is always the one in the world.
    UPROPERTY(ReplicatedUsing = OnRep_AttachmentReplication)
    AActor* ActorAttachParent = nullptr;

    /// One element while it is attached, which spares every other actor the room.
    UPROPERTY()
    TArray<Troupe::Internal::FAttachment> ActorAttachment;

    /// Wraps around. A change tells clients not to interpolate.
    UPROPERTY(Replicated, Transient)
    uint8 ActorTeleports = 0;

    /// The ticks between its updates that NetUpdateFrequency leaves out, which clients have to bridge.
    UPROPERTY(Replicated, Transient)
    uint8 ActorTicksSkipped = 0;

    UPROPERTY(ReplicatedUsing = OnRep_State)
    FName ActorState;

    UPROPERTY()
    TArray<Troupe::Internal::FNamedTimer> ActorTimers;

    Troupe::Internal::FActorFlow ActorFlow;
    UWorld* ActorWorld = nullptr;
    FActorId ActorId{};
    TArray<AActor*> OwnedActors;
    TArray<UActorComponent*> OwnedComponents;
    uint32 LastComponentNetId = 0;
    /// World time, or 0.
    double LifeEndSeconds = 0;
    /// The net driver's own handle for it.
    uint32 NetDriverHandle = 0;
    bool bNetDriverTold = false;
    bool bNetUpdateForced = false;
    /// It has, or once had, a shape, an attach parent or an attached actor.
    bool bKnownToScene = false;
    bool bShapesStale = false;
    bool bMirror = false;
    bool bRestored = false;
    bool bFinishedSpawning = false;
    bool bBegunPlay = false;
    bool bBeingDestroyed = false;

    /// By a level or the editor, and not by game code.
    UPROPERTY(meta = (SaveIfChanged))
    bool bActorPlaced = false;
};

namespace Troupe::Internal
{
void RouteCall(AActor& Target, const UFunction& Function, void* const* Arguments);
}
