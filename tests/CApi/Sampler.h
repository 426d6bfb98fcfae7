#pragma once

#include "../Replication/Payloads.h"

#include "Sampler.generated.h"

// A game that does whatever a client asks, so that a test can make each thing happen.

UCLASS()
class UPurse : public UActorComponent
{
    GENERATED_BODY()

public:
    UPurse() { SetIsReplicatedByDefault(true); }

    UPROPERTY(Replicated)
    int32 Coins = 50;

    UFUNCTION(Server, Reliable)
    void ServerSpend(uint8 Amount);

    UFUNCTION(Client, Reliable)
    void ClientSpent(uint8 Amount);
    void ClientSpent_Implementation(uint8 /*Amount*/) {}
};

/// Moves in every tick.
UCLASS()
class ADrone : public AActor
{
    GENERATED_BODY()

public:
    ADrone();

    void Tick(float DeltaSeconds) override;
};

UCLASS()
class ASampler : public APawn
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    FAllTypes All = FAllTypes::MakeFull();

    UPROPERTY(Replicated)
    int32 Score = 7;

    UPROPERTY(Replicated, Condition = SkipOwner)
    FString Rumour = "unheard";

    UPROPERTY(Replicated)
    AActor* Target = nullptr;

    UPROPERTY(Replicated)
    UActorComponent* Part = nullptr;

    UPROPERTY()
    UPurse* Purse = CreateDefaultSubobject<UPurse>("Purse");

    UPROPERTY()
    UPurse* Spare = nullptr;

    /// Sets All, and answers with ClientStored.
    UFUNCTION(Server, Reliable)
    void ServerStore(const FAllTypes& Goods);

    UFUNCTION(Client, Reliable)
    void ClientStored(const FAllTypes& Goods, bool bFull);
    void ClientStored_Implementation(const FAllTypes& /*Goods*/, bool /*bFull*/) {}

    UFUNCTION(Server, Unreliable)
    void ServerSetScore(int32 NewScore);

    UFUNCTION(Server, Reliable)
    void ServerPoint(AActor* NewTarget, UActorComponent* NewPart);

    UFUNCTION(Server, Reliable)
    void ServerPlace(const FVector& Location, const FRotator& Rotation, const FVector& Scale);

    /// Adds the spare purse, or destroys it.
    UFUNCTION(Server, Reliable)
    void ServerToggleSpare();

    /// Destroys all drones, and spawns that many in a row along X, a metre apart.
    UFUNCTION(Server, Reliable)
    void ServerSetDrones(int32 Count);

    /// Calls MulticastNumber with each number below it.
    UFUNCTION(Server, Reliable)
    void ServerCountTo(int32 End);

    UFUNCTION(NetMulticast, Reliable)
    void MulticastNumber(int32 Number);
    void MulticastNumber_Implementation(int32 /*Number*/) {}

    UFUNCTION(Server, Reliable)
    void ServerKick(const FString& Reason);

    UFUNCTION(Server, Reliable)
    void ServerGoTo(const FString& Level);

    UFUNCTION(Server, Reliable)
    void ServerGoToZone(const FString& Zone);
};

UCLASS()
class ASamplerMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ASamplerMode() { DefaultPawnClass = ASampler::StaticClass(); }
};
