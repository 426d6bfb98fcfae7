#pragma once

#include <Troupe/Internal/TypeOf.h>
#include <Troupe/World/Actor.h>
#include <Troupe/World/Queries.h>
#include <Troupe/World/TimerManager.h>

#include "World.generated.h"

class AGameModeBase;
class AGameStateBase;

struct FActorSpawnParameters
{
    FName Name;
    AActor* Owner = nullptr;
};

/// A set of actors and their time. A server has one, each client has its own, and none is global. One thread at a
/// time may use a world and its objects.
UCLASS()
class UWorld : public UObject
{
    GENERATED_BODY()

public:
    UWorld();
    ~UWorld() override;

    /// Makes an actor and begins its play. Returns null if the world is ending, or the actor destroyed itself at once.
    /// Throws Troupe::FError if `Class` is null, abstract or no T.
    template <class T = AActor>
    T* SpawnActor(UClass* Class, const FTransform& Transform, const FActorSpawnParameters& Parameters = {})
    {
        return SpawnActor<T>(Class, Transform.GetLocation(), Transform.Rotator(), Parameters, Transform.GetScale3D());
    }

    template <class T = AActor>
    T* SpawnActor(UClass* Class, const FVector& Location, const FRotator& Rotation = {},
                  const FActorSpawnParameters& Parameters = {})
    {
        return SpawnActor<T>(Class, Location, Rotation, Parameters, FVector(1, 1, 1));
    }

    template <class T = AActor>
    T* SpawnActor(UClass* Class, const FActorSpawnParameters& Parameters = {})
    {
        return SpawnActor<T>(Class, FVector(), FRotator(), Parameters);
    }

    template <class T>
    T* SpawnActor(const FVector& Location, const FRotator& Rotation = {}, const FActorSpawnParameters& Parameters = {})
    {
        return SpawnActor<T>(T::StaticClass(), Location, Rotation, Parameters);
    }

    template <class T>
    T* SpawnActor(const FActorSpawnParameters& Parameters = {})
    {
        return SpawnActor<T>(T::StaticClass(), Parameters);
    }

    /// Makes an actor that neither plays nor replicates until its FinishSpawning, so that it can be set up first.
    template <class T>
    T* SpawnActorDeferred(UClass* Class, const FTransform& Transform, AActor* Owner = nullptr)
    {
        return static_cast<T*>(StartSpawn(Class, *Troupe::Internal::ExactClass<T>(), Transform.GetLocation(),
                                          Transform.Rotator(), {.Owner = Owner}));
    }

    /// Null if there is none, or it was destroyed. On a client this finds mirrors, by the server's ids.
    AActor* FindActor(FActorId Id) const;

    /// The actors whose shapes touch the sphere, nearest first.
    TArray<AActor*> OverlapSphere(const FVector& Center, double Radius, const FCollisionQueryParams& Params = {}) const;
    /// Finds the first shape on the way from `Start` to `End`, and returns whether there is one.
    bool LineTraceSingle(FHitResult& OutHit, const FVector& Start, const FVector& End,
                         const FCollisionQueryParams& Params = {}) const;
    /// Finds all of them, nearest first.
    bool LineTraceMulti(TArray<FHitResult>& OutHits, const FVector& Start, const FVector& End,
                        const FCollisionQueryParams& Params = {}) const;

    /// Changes the level at the end of this tick, and keeps the players. Returns false, logs why and changes nothing if
    /// the level cannot be loaded.
    bool ServerTravel(const FString& LevelName);
    /// Empty if there is no level.
    FString GetMapName() const;

    /// Empty unless this is a server in a cluster.
    FString GetZoneName() const;
    /// Asks for the player to be moved to another server, with all that is saved of it. It plays on until that has a
    /// place for it, and then logs out here. If it has to stay, the game mode gets OnZoneTravelFailed in a later tick.
    void TravelToZone(APlayerController* Player, const FString& Zone, const FVector& Location);

    /// Sends a USTRUCT to the subscribers in a zone, or in all zones, those of this world included. Each gets it at
    /// most once, at the start of a later tick. Throws Troupe::FError if it is too large.
    template <class T>
    void Publish(const T& Message, const FString& Zone = {})
    {
        PublishValue(Troupe::Internal::TypeOf<T>(), &Message, Zone);
    }

    /// Lasts as long as the listener, and is not saved: call it in BeginPlay. It has no effect on a client.
    template <class T>
    void Subscribe(UObject* Listener, std::function<void(const T&)> Function)
    {
        SubscribeToType(Troupe::Internal::TypeOf<T>(), Listener, [Function = std::move(Function)](const void* Value)
                        { Function(*static_cast<const T*>(Value)); });
    }

    template <class TListener, class T>
    void Subscribe(TListener* Listener, void (TListener::*Function)(const T&))
    {
        Subscribe<T>(Listener, std::bind_front(Function, Listener));
    }

    /// Seconds of play: the sum of the ticks so far.
    double GetTimeSeconds() const;
    /// The server's GetTimeSeconds, which a client estimates.
    double GetServerTimeSeconds() const;
    float GetDeltaSeconds() const;
    FTimerManager& GetTimerManager() const;
    ENetMode GetNetMode() const;

    /// Null on a client.
    template <class T = AGameModeBase>
    T* GetAuthGameMode() const
    {
        return Cast<T>(FindGameMode());
    }

    template <class T = AGameStateBase>
    T* GetGameState() const
    {
        return Cast<T>(FindGameState());
    }

    /// On a client, its own controller once that has arrived. On a server, the player who has been there longest.
    APlayerController* GetFirstPlayerController() const;

    /// Starts a collection when this tick is over, without waiting until one is due. A large world's takes some ticks.
    void ForceGarbageCollection();

    UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }

private:
    friend class Troupe::Internal::FWorldAccess;

    void PublishValue(const Troupe::Internal::FType& Type, const void* Value, const FString& Zone);
    void SubscribeToType(const Troupe::Internal::FType& Type, UObject* Listener,
                         std::function<void(const void*)> Function);

    /// A world belongs to its server or client.
    void MarkAsGarbage() final {}
    bool IsKeeperOf(const UObject& Object) const final;

    template <class T>
    T* SpawnActor(UClass* Class, const FVector& Location, const FRotator& Rotation,
                  const FActorSpawnParameters& Parameters, const FVector& Scale)
    {
        return static_cast<T*>(
            FinishSpawn(StartSpawn(Class, *Troupe::Internal::ExactClass<T>(), Location, Rotation, Parameters), Scale));
    }

    AActor* StartSpawn(const UClass* Class, const UClass& Base, const FVector& Location, const FRotator& Rotation,
                       const FActorSpawnParameters& Parameters);
    AActor* FinishSpawn(AActor* Actor, const FVector& Scale);
    AGameModeBase* FindGameMode() const;
    AGameStateBase* FindGameState() const;

    Troupe::Internal::FWorldState* State;
};

namespace Troupe::Internal
{
/// In order of spawning. Destroyed actors stay listed until they are freed.
const TArray<AActor*>& GetActors(const UWorld& World);
/// The same, of one class and its subclasses. Only the first call for a class looks at the others.
const TArray<AActor*>& GetActors(const UWorld& World, const UClass* Class);
}
