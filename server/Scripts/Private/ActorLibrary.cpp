#include "ActorLibrary.h"

#include "Script.h"

#include <Troupe/Core/Error.h>
#include <Troupe/World/ActorIterator.h>

namespace Troupe::Scripts
{
namespace
{
void RequireDispensable(const AActor& Actor)
{
    const auto* Player = Actor.GetOwner<APlayerController>();
    if (Actor.IsA<AGameModeBase>() || Actor.IsA<AGameStateBase>() ||
        (Player != nullptr && Player->PlayerState == &Actor))
    {
        throw FError(*("the game cannot do without " + Actor.GetName()));
    }
}

UWorld& GetWorldOf(const UObject& Object)
{
    return Object.GetWorld() != nullptr ? *Object.GetWorld() : throw FError(*(Object.GetName() + " is in no world"));
}

const AActor* FindOwnActor(const UObject& Object)
{
    return Object.IsA<AActor>() ? Cast<AActor>(&Object) : Object.GetTypedOuter<AActor>();
}
}

bool UTroupeActorLibrary::IsA(const UObject* Self, TSubclassOf<UObject> Class)
{
    return Class != nullptr && (Self->UObject::IsA(Class) || Self->GetClass()->ImplementsInterface(Class));
}

double UTroupeActorLibrary::GetTimeSeconds(const UObject* Self)
{
    return GetWorldOf(*Self).GetTimeSeconds();
}

AGameModeBase* UTroupeActorLibrary::GetGameMode(const UObject* Self)
{
    return GetWorldOf(*Self).GetAuthGameMode();
}

AGameStateBase* UTroupeActorLibrary::GetGameState(const UObject* Self)
{
    return GetWorldOf(*Self).GetGameState();
}

TArray<AActor*> UTroupeActorLibrary::GetAllActorsOfClass(const UObject* Self, TSubclassOf<AActor> Class)
{
    TArray<AActor*> Actors;
    for (AActor* Actor :
         TActorRange<AActor>(&GetWorldOf(*Self), Class != nullptr ? Class.Get() : AActor::StaticClass()))
    {
        Actors.Add(Actor);
    }
    return Actors;
}

TArray<AActor*> UTroupeActorLibrary::OverlapSphere(const UObject* Self, FVector Center, double Radius,
                                                   TSubclassOf<AActor> Class)
{
    return GetWorldOf(*Self).OverlapSphere(Center, Radius, {.IgnoredActor = FindOwnActor(*Self), .ActorClass = Class});
}

bool UTroupeActorLibrary::LineTrace(const UObject* Self, FVector Start, FVector End, FTraceHit& OutHit)
{
    FHitResult Hit;
    const bool bHit = GetWorldOf(*Self).LineTraceSingle(Hit, Start, End, {.IgnoredActor = FindOwnActor(*Self)});
    OutHit = {Hit.GetActor(), Hit.Location, Hit.Normal, Hit.Distance};
    return bHit;
}

void UTroupeActorLibrary::Destroy(AActor* Self)
{
    RequireDispensable(*Self);
    Self->Destroy();
}

void UTroupeActorLibrary::SetLifeSpan(AActor* Self, float Seconds)
{
    RequireDispensable(*Self);
    Self->SetLifeSpan(Seconds);
}

void UTroupeActorLibrary::DestroyComponent(UActorComponent* Self)
{
    const FScript* Script = Self->GetOwner() != nullptr ? FScript::Of(*Self->GetOwner()->GetClass()) : nullptr;
    if (Script == nullptr || !Script->AddedComponents.contains(Self->GetFName().View()))
    {
        throw FError(*("the game cannot do without " + Self->GetName() + ", which C++ has made"));
    }
    Self->DestroyComponent();
}
}
