#pragma once

#include <Troupe/Core/Transform.h>
#include <Troupe/World/ActorComponent.h>
#include <Troupe/World/AttachmentRules.h>

#include "SceneComponent.generated.h"

namespace Troupe::Internal
{
class FAttachments;
class FComponentTree;
class FShapes;

/// A transform that keeps its angles, so that they read back as they were set.
USTRUCT()
struct FScenePose
{
    GENERATED_BODY()

    UPROPERTY()
    FVector Location;

    UPROPERTY()
    FRotator Rotation;

    UPROPERTY()
    FVector Scale = FVector(1, 1, 1);

    bool operator==(const FScenePose&) const = default;
};
}

/// A component with a transform, relative to its parent's. One that was given no parent follows its actor.
///
/// The root has no transform of its own: whatever is asked of it or done to it here goes to its actor.
UCLASS()
class USceneComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    USceneComponent() = default;
    explicit USceneComponent(const FObjectInitializer& /*ObjectInitializer*/) : USceneComponent() {}

    /// Names its parent in a constructor, or before RegisterComponent, and keeps its relative transform. Throws
    /// Troupe::FError where AttachToComponent would return false.
    void SetupAttachment(USceneComponent* Parent);
    /// Returns false, logs why and changes nothing if `Parent` is null, destroyed, this or below this. Only a root can
    /// be attached to another actor's component.
    bool AttachToComponent(USceneComponent* Parent, const FAttachmentTransformRules& Rules);
    /// From now on it follows nothing, not even its actor.
    void DetachFromComponent(const FDetachmentTransformRules& Rules);

    USceneComponent* GetAttachParent() const;
    /// With the roots of the actors that are attached to it.
    TArray<USceneComponent*> GetAttachChildren() const;
    /// Is `Ancestor` anywhere above it?
    bool IsAttachedTo(const USceneComponent* Ancestor) const;

    FVector GetRelativeLocation() const;
    FRotator GetRelativeRotation() const;
    FVector GetRelativeScale3D() const;
    FTransform GetRelativeTransform() const;
    void SetRelativeLocation(const FVector& NewLocation);
    void SetRelativeRotation(const FRotator& NewRotation);
    void SetRelativeScale3D(const FVector& NewScale);
    void SetRelativeLocationAndRotation(const FVector& NewLocation, const FRotator& NewRotation);
    void SetRelativeTransform(const FTransform& NewTransform);
    void AddRelativeLocation(const FVector& Offset) { SetRelativeLocation(GetRelativeLocation() + Offset); }
    /// Turns it about its parent's axes.
    void AddRelativeRotation(const FRotator& Turn);

    FVector GetComponentLocation() const;
    FRotator GetComponentRotation() const;
    FVector GetComponentScale() const;
    FTransform GetComponentTransform() const;
    FVector GetForwardVector() const { return GetComponentRotation().Vector(); }
    FVector GetRightVector() const { return GetComponentRotation().RotateVector(FVector::RightVector); }
    FVector GetUpVector() const { return GetComponentRotation().RotateVector(FVector::UpVector); }
    void SetWorldLocation(const FVector& NewLocation);
    void SetWorldRotation(const FRotator& NewRotation);
    void SetWorldScale3D(const FVector& NewScale);
    void SetWorldLocationAndRotation(const FVector& NewLocation, const FRotator& NewRotation);
    void SetWorldTransform(const FTransform& NewTransform);
    void AddWorldOffset(const FVector& Offset) { SetWorldLocation(GetComponentLocation() + Offset); }

    /// Makes its relative rotation its rotation in the world, however its parent turns.
    void SetUsingAbsoluteRotation(bool bAbsolute);
    bool IsUsingAbsoluteRotation() const { return bAbsoluteRotation; }
    void SetUsingAbsoluteScale(bool bAbsolute);
    bool IsUsingAbsoluteScale() const { return bAbsoluteScale; }

private:
    friend class Troupe::Internal::FComponentTree;

    UPROPERTY(EditAnywhere, Replicated, Quantize = 0.01, Category = "Transform")
    FVector RelativeLocation;

    UPROPERTY(EditAnywhere, Replicated, Quantize = 0.01, Category = "Transform")
    FRotator RelativeRotation;

    UPROPERTY(EditAnywhere, Replicated, Quantize = 0.001, Category = "Transform")
    FVector RelativeScale3D = FVector(1, 1, 1);

    UPROPERTY(EditAnywhere, Replicated, Category = "Transform")
    bool bAbsoluteRotation = false;

    UPROPERTY(EditAnywhere, Replicated, Category = "Transform")
    bool bAbsoluteScale = false;

    UPROPERTY(Replicated)
    bool bDetached = false;

    UPROPERTY(Replicated, Transient)
    bool bIsRootComponent = false;

    /// A pointer to a parent that does not replicate would arrive as null, though the client has made its own.
    UPROPERTY(Replicated, Transient)
    FName AttachParentName;

    /// Of the same actor. Null stands for the actor itself.
    UPROPERTY()
    USceneComponent* AttachParent = nullptr;
};
