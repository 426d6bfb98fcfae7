#pragma once

#include "../Replication/Payloads.h"

#include "Courier.generated.h"

// What the vectors need beyond Payloads.h: references, components, rules, and the rarer numbers and keys.

UCLASS()
class USatchel : public UActorComponent
{
    GENERATED_BODY()

public:
    USatchel() { SetIsReplicatedByDefault(true); }

    UPROPERTY(Replicated)
    int32 Letters = 10;

    UPROPERTY(Replicated, Condition = OwnerOnly)
    FString Seal;

    UPROPERTY(Replicated)
    USatchel* Next = nullptr;

    UFUNCTION(Server, Unreliable)
    void ServerShake(int32 Times);
    void ServerShake_Implementation(int32 /*Times*/) {}

    UFUNCTION(NetMulticast, Unreliable)
    void MulticastRattle(int32 Times);
    void MulticastRattle_Implementation(int32 /*Times*/) {}
};

USTRUCT()
struct FParcel
{
    GENERATED_BODY()

    UPROPERTY()
    AActor* To = nullptr;
    UPROPERTY()
    USatchel* In = nullptr;
    UPROPERTY(Quantize = 0.01)
    float Weight = 0;
    UPROPERTY(Quantize = 25)
    double Price = 0;
    UPROPERTY()
    TArray<float> Floats;
    UPROPERTY()
    TArray<double> Doubles;
    UPROPERTY()
    TMap<EMood, int64> ByMood;
    UPROPERTY()
    TMap<uint64, FName> ByNumber;
    UPROPERTY()
    TMap<bool, FString> ByBool;
    UPROPERTY()
    TMap<FName, AActor*> ByName;
};

UCLASS()
class ACourier : public AActor
{
    GENERATED_BODY()

public:
    ACourier()
    {
        bReplicates = true;
        Satchel = CreateDefaultSubobject<USatchel>("Satchel");
    }

    UPROPERTY(Replicated)
    USatchel* Satchel;

    UPROPERTY(Replicated)
    FParcel Parcel;

    UPROPERTY(Replicated)
    TArray<AActor*> Friends;

    UPROPERTY(Replicated)
    FString Story;

    UPROPERTY(ReplicatedIf = IsTrusted)
    TArray<FName> Passwords;

    bool bTrusts = false;

    UFUNCTION(Server, Reliable)
    void ServerSend(const FParcel& Sent, const FString& Note);
    void ServerSend_Implementation(const FParcel& /*Sent*/, const FString& /*Note*/) {}

    UFUNCTION(Client, Reliable)
    void ClientDeliver(const FParcel& Delivered);
    void ClientDeliver_Implementation(const FParcel& /*Delivered*/) {}

    UFUNCTION(Client, Unreliable)
    void ClientKnock();
    void ClientKnock_Implementation() {}

    UFUNCTION(NetMulticast, Reliable)
    void MulticastTell(const FString& Tale);
    void MulticastTell_Implementation(const FString& /*Tale*/) {}

private:
    bool IsTrusted(const APlayerController* /*Viewer*/) const { return bTrusts; }
};

UCLASS()
class ACourierMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ACourierMode() { DefaultPawnClass = AConditions::StaticClass(); }
};
