#pragma once

#include <Troupe/Troupe.h>

#include "SimActors.generated.h"

class ASimActor;

UENUM()
enum class ESimMood : uint8
{
    Calm,
    Angry,
    Asleep,
};

USTRUCT()
struct FSimItem
{
    GENERATED_BODY()

    UPROPERTY()
    FName Name;

    UPROPERTY()
    int16 Count = 0;

    UPROPERTY()
    TArray<float> Weights;
};

/// One of every type that needs no resolving.
USTRUCT()
struct FSimValues
{
    GENERATED_BODY()

    UPROPERTY()
    bool bFlag = false;

    UPROPERTY()
    int8 Small = 0;

    UPROPERTY()
    int32 Health = 100;

    UPROPERTY()
    int64 Signed = 0;

    UPROPERTY()
    uint64 Unsigned = 0;

    UPROPERTY()
    float Single = 0;

    UPROPERTY()
    double Double = 0;

    UPROPERTY(Quantize = 0.25)
    float Stepped = 0;

    UPROPERTY()
    ESimMood Mood = ESimMood::Calm;

    UPROPERTY()
    FString Story;

    UPROPERTY()
    FText Title;

    UPROPERTY()
    FTransform Transform;

    UPROPERTY()
    FVector2D Aim;

    UPROPERTY()
    FIntPoint Cell;

    UPROPERTY()
    TSubclassOf<AActor> Class;

    UPROPERTY()
    TArray<int32> Numbers;

    UPROPERTY()
    TArray<FSimItem> Items;

    UPROPERTY()
    TSet<FString> Tags;

    UPROPERTY()
    TMap<int32, TArray<bool>> Doors;
};

/// What the actors tell the simulation of. The fuzzers leave it null.
class ISimWitness
{
public:
    virtual void OnLogin(APlayerController& Player) = 0;
    virtual void OnServerCall(const AActor& Target, int32 Player, int32 Serial) = 0;
    virtual void OnClientCall(const AActor& Target, int32 Serial, const FSimValues& Values, bool bReliable) = 0;
    virtual void OnMirrorEnded(const AActor& Mirror, EEndPlayReason::Type Reason) = 0;
    virtual void Fail(const std::string& What) = 0;

    static inline ISimWitness* Current = nullptr;

protected:
    ~ISimWitness() = default;
};

UCLASS()
class USimComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    USimComponent() { SetIsReplicatedByDefault(true); }

    UPROPERTY(Replicated)
    FSimValues Values;

    UPROPERTY(Replicated, Condition = OwnerOnly)
    FString OwnerSecret;

    UFUNCTION(NetMulticast, Reliable)
    void MulticastReliable(int32 Serial, const FSimValues& Payload);

    UFUNCTION(Server, Reliable)
    void ServerStore(const FSimValues& Payload, ASimActor* Friend, USimComponent* Part);
};

/// Secrets are marked strings, so that the simulation can look for them on the wire.
UCLASS()
class ASimActor : public APawn
{
    GENERATED_BODY()

public:
    ASimActor();

    UPROPERTY(ReplicatedUsing = OnRep_Values)
    FSimValues Values;

    /// A secret from those that the actor is not relevant to.
    UPROPERTY(Replicated)
    FString Label;

    UPROPERTY(Replicated)
    int32 Team = 0;

    UPROPERTY(Replicated, Condition = OwnerOnly)
    FString OwnerSecret;

    UPROPERTY(Replicated, Condition = SkipOwner)
    FString OthersSecret;

    UPROPERTY(Replicated, Condition = AutonomousOnly)
    FString DriverSecret;

    UPROPERTY(ReplicatedIf = IsTeammate)
    FString TeamSecret;

    UPROPERTY(Replicated, Condition = InitialOnly)
    int32 Birth = 0;

    UPROPERTY(ReplicatedUsing = OnRep_Target)
    ASimActor* Target = nullptr;

    UPROPERTY(Replicated)
    TArray<ASimActor*> Friends;

    UPROPERTY(Replicated)
    USimComponent* Part = nullptr;

    /// What the last OnReps saw.
    int32 NotifiedHealth = 100;
    FActorId NotifiedTarget{};
    int32 BirthAtBeginPlay = 0;

    UFUNCTION(Server, Reliable)
    void ServerReliable(int32 Player, int32 Serial);

    UFUNCTION(Server, Unreliable, WithValidation)
    void ServerUnreliable(int32 Player, const FSimValues& Payload);

    UFUNCTION(Client, Reliable)
    void ClientReliable(int32 Serial, const FSimValues& Payload);

    UFUNCTION(NetMulticast, Reliable)
    void MulticastReliable(int32 Serial, const FSimValues& Payload);

    UFUNCTION(NetMulticast, Unreliable)
    void MulticastUnreliable(int32 Serial, const FSimValues& Payload);

    bool IsTeammate(const APlayerController* Viewer) const;

private:
    UFUNCTION()
    void OnRep_Values(const FSimValues& Old);

    UFUNCTION()
    void OnRep_Target();

    void BeginPlay() override;
    void EndPlay(EEndPlayReason::Type Reason) override;
};

/// It has no conditions.
UCLASS()
class ASimWalker : public AActor
{
    GENERATED_BODY()

public:
    ASimWalker()
    {
        bReplicates = true;
        NetCullDistanceSquared = 1500 * 1500;
    }

    /// Its Y counts the states that it has been in, so that a delta may hold nothing but its pose.
    int32 GetStep() const { return static_cast<int32>(GetActorLocation().Y); }
    void SetStep(int32 Step) { SetActorLocation({GetActorLocation().X, static_cast<double>(Step), 0}); }

    UPROPERTY(Replicated)
    int32 Mood = 0;

    UPROPERTY(Replicated)
    FString Load;
};

/// It has conditions, but no rule.
UCLASS()
class ASimCourier : public ASimWalker
{
    GENERATED_BODY()

public:
    UPROPERTY(Replicated, Condition = OwnerOnly)
    FString OwnerSecret;

    UPROPERTY(Replicated, Condition = SkipOwner)
    FString OthersSecret;
};

UCLASS()
class ASimMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ASimMode() { DefaultPawnClass = ASimActor::StaticClass(); }

    void PostLogin(APlayerController* Player) override;
};

/// Players are named by their numbers.
int32 GetPlayerNumber(const APlayerController& Player);
