#include <Troupe/World/ShapeComponents.h>

#include "ComponentTree.h"

using Troupe::Internal::FComponentTree;

void UShapeComponent::SetCollisionEnabled(ECollisionEnabled::Type NewType)
{
    bCollisionEnabled = NewType != ECollisionEnabled::NoCollision;
    FComponentTree::NoteChanged(*this);
}

void UShapeComponent::SetCollisionObjectType(ECollisionChannel NewType)
{
    ObjectType = NewType;
    FComponentTree::NoteChanged(*this);
}

void USphereComponent::SetSphereRadius(float NewRadius)
{
    SphereRadius = NewRadius;
    FComponentTree::NoteChanged(*this);
}

float USphereComponent::GetScaledSphereRadius() const
{
    const FVector Scale = GetComponentScale();
    return SphereRadius * static_cast<float>(std::min({std::abs(Scale.X), std::abs(Scale.Y), std::abs(Scale.Z)}));
}

void UBoxComponent::SetBoxExtent(const FVector& NewExtent)
{
    BoxExtent = NewExtent;
    FComponentTree::NoteChanged(*this);
}

FVector UBoxComponent::GetScaledBoxExtent() const
{
    const FVector Scale = GetComponentScale();
    return BoxExtent * FVector(std::abs(Scale.X), std::abs(Scale.Y), std::abs(Scale.Z));
}
