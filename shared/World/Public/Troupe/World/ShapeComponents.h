#pragma once

#include <Troupe/World/SceneComponent.h>

#include "ShapeComponents.generated.h"

/// What kind of thing a shape is. A query says which kinds it wants.
UENUM()
enum ECollisionChannel : uint8
{
    ECC_WorldStatic,
    ECC_WorldDynamic,
    ECC_Pawn,
    ECC_GameTraceChannel1,
    ECC_GameTraceChannel2,
    ECC_GameTraceChannel3,
    ECC_GameTraceChannel4,
};

namespace ECollisionEnabled
{
enum Type : uint8
{
    NoCollision,
    QueryOnly,
};
}

/// Makes its actor something that the world's overlaps and traces find. It stops nothing by itself.
UCLASS(Abstract)
class UShapeComponent : public USceneComponent
{
    GENERATED_BODY()

public:
    UShapeComponent() = default;
    explicit UShapeComponent(const FObjectInitializer& /*ObjectInitializer*/) : UShapeComponent() {}

    void SetCollisionEnabled(ECollisionEnabled::Type NewType);
    bool IsCollisionEnabled() const { return bCollisionEnabled; }
    void SetCollisionObjectType(ECollisionChannel NewType);
    ECollisionChannel GetCollisionObjectType() const { return ObjectType; }

private:
    friend class Troupe::Internal::FShapes;

    UPROPERTY(EditAnywhere, Replicated, Category = "Collision")
    bool bCollisionEnabled = true;

    UPROPERTY(EditAnywhere, Replicated, Category = "Collision")
    ECollisionChannel ObjectType = ECC_WorldDynamic;

    /// Its place among the world's shapes, plus 1, from OnRegister to OnUnregister.
    uint32 ShapeHandle = 0;
};

/// Starts as ECC_WorldDynamic.
UCLASS()
class USphereComponent : public UShapeComponent
{
    GENERATED_BODY()

public:
    USphereComponent() = default;
    explicit USphereComponent(const FObjectInitializer& /*ObjectInitializer*/) : USphereComponent() {}

    void SetSphereRadius(float NewRadius);
    void InitSphereRadius(float NewRadius) { SetSphereRadius(NewRadius); }
    float GetUnscaledSphereRadius() const { return SphereRadius; }
    /// By the smallest of its three scales.
    float GetScaledSphereRadius() const;

private:
    UPROPERTY(EditAnywhere, Replicated, Category = "Shape")
    float SphereRadius = 32;
};

/// Starts as ECC_WorldStatic, as suits a wall. It turns with its component.
UCLASS()
class UBoxComponent : public UShapeComponent
{
    GENERATED_BODY()

public:
    UBoxComponent() { SetCollisionObjectType(ECC_WorldStatic); }
    explicit UBoxComponent(const FObjectInitializer& /*ObjectInitializer*/) : UBoxComponent() {}

    /// Half of its size along each axis.
    void SetBoxExtent(const FVector& NewExtent);
    void InitBoxExtent(const FVector& NewExtent) { SetBoxExtent(NewExtent); }
    FVector GetUnscaledBoxExtent() const { return BoxExtent; }
    FVector GetScaledBoxExtent() const;

private:
    UPROPERTY(EditAnywhere, Replicated, Category = "Shape")
    FVector BoxExtent = FVector(32, 32, 32);
};
