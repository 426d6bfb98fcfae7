#pragma once

#include <Troupe/Troupe.h>

#include "Chests.generated.h"

// Two releases of a game, side by side. The names of a pair are equally long, so that a test can swap them in the
// manifest as it travels.

USTRUCT()
struct FOldLoot
{
    GENERATED_BODY()

    UPROPERTY()
    int32 Count = 0;

    UPROPERTY()
    int32 Dropped = -1;

    UPROPERTY()
    FString Item;
};

USTRUCT()
struct FNewLoot
{
    GENERATED_BODY()

    UPROPERTY()
    FString Item;

    UPROPERTY()
    FVector Added;

    UPROPERTY()
    int32 Count = 0;
};

UCLASS()
class AOldChest : public AActor
{
    GENERATED_BODY()

public:
    AOldChest() { bReplicates = true; }

    UPROPERTY(Replicated)
    int32 Gold = 100;

    UPROPERTY(Replicated)
    int32 Dropped = -1;

    UPROPERTY(Replicated)
    TArray<FOldLoot> Loot;

    UFUNCTION(Server, Reliable)
    void ServerTake(int32 Amount, const FString& Item, bool bDropped);
    void ServerTake_Implementation(int32 /*Amount*/, const FString& /*Item*/, bool /*bDropped*/) {}

    UFUNCTION(Server, Reliable)
    void ServerDropped();
    void ServerDropped_Implementation() {}

    UFUNCTION(Client, Reliable)
    void ClientGive(int32 Amount, const FString& Item, bool bDropped);
    void ClientGive_Implementation(int32 Amount, const FString& Item, bool bDropped)
    {
        Heard += std::to_string(Amount) + " " + *Item + (bDropped ? " true" : " false");
    }

    std::string Heard;
};

UCLASS()
class ANewChest : public AActor
{
    GENERATED_BODY()

public:
    ANewChest() { bReplicates = true; }

    UPROPERTY(Replicated)
    TArray<FNewLoot> Loot;

    UPROPERTY(Replicated)
    TArray<FString> Added;

    UPROPERTY(Replicated)
    int32 Gold = 100;

    UFUNCTION(Client, Reliable)
    void ClientAdded();
    void ClientAdded_Implementation() {}

    UFUNCTION(Client, Reliable)
    void ClientGive(const FString& Item, int32 Extra, int32 Amount);
    void ClientGive_Implementation(const FString& /*Item*/, int32 /*Extra*/, int32 /*Amount*/) {}

    UFUNCTION(Server, Reliable)
    void ServerTake(const FString& Item, int32 Extra, int32 Amount);
    void ServerTake_Implementation(const FString& Item, int32 Extra, int32 Amount)
    {
        Heard += std::to_string(Amount) + " " + *Item + " " + std::to_string(Extra);
    }

    std::string Heard;
};

UCLASS()
class AMimicChest : public AOldChest
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    int32 Teeth = 32;
};

UCLASS()
class AOldSafe : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    int32 Code = 0;
};

UCLASS()
class ANewSafe : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    FString Code;
};

/// Carries text of any size in every way that there is.
UCLASS()
class AMule : public APawn
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated)
    FString Pack;

    UFUNCTION(Server, Unreliable)
    void ServerToss(const FString& Text);
    void ServerToss_Implementation(const FString& /*Text*/) { ++Calls; }

    UFUNCTION(Server, Reliable)
    void ServerHand(const FString& Text);
    void ServerHand_Implementation(const FString& /*Text*/) { ++Calls; }

    UFUNCTION(Client, Unreliable)
    void ClientToss(const FString& Text);
    void ClientToss_Implementation(const FString& /*Text*/) { ++Calls; }

    UFUNCTION(Client, Reliable)
    void ClientHand(const FString& Text);
    void ClientHand_Implementation(const FString& /*Text*/) { ++Calls; }

    int32 Calls = 0;
};

UCLASS()
class AMuleMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    AMuleMode() { DefaultPawnClass = AMule::StaticClass(); }
};
