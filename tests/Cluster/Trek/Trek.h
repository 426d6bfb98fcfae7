#pragma once

#include <Troupe/Troupe.h>

#include "Trek.generated.h"

// Player1.bin was written from these classes. Add to them, but take nothing away.

UENUM()
enum class ETone : uint8
{
    Soft,
    Loud,
};

USTRUCT()
struct FShout
{
    GENERATED_BODY()

    UPROPERTY()
    FString Words;

    UPROPERTY()
    ETone Tone = ETone::Soft;

    UPROPERTY()
    TMap<FName, FVector> Places;

    UPROPERTY()
    FText Motto;

    UPROPERTY()
    TSubclassOf<AActor> Kind;

    UPROPERTY()
    uint64 Large = 0;

    UPROPERTY(Transient)
    int32 Scratch = 0;
};

UCLASS()
class UPack : public UActorComponent
{
    GENERATED_BODY()

public:
    UPROPERTY()
    TArray<int64> Items;
};

/// Belongs to a trekker.
UCLASS()
class AMule : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY()
    TArray<int64> Items;
};

UCLASS()
class ATrekker : public APawn
{
    GENERATED_BODY()

public:
    ATrekker();

    UPROPERTY(Replicated)
    FString Zone;

    UPROPERTY()
    UPack* Pack = nullptr;

    UPROPERTY()
    AMule* Mule = nullptr;
};

UCLASS()
class ATrekMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    ATrekMode();

    /// With one, players gather items and travel by themselves, and are audited in that file.
    UPROPERTY(Transient)
    FString AuditFile;

    TArray<FShout> Heard;
    TArray<EZoneTravelFailure> Failures;
    FString LastReason;

    void BeginPlay() override;
    void Tick(float DeltaSeconds) override;
    void PostLogin(APlayerController* Player) override;
    void Logout(AController* Exiting) override;
    void OnZoneTravelFailed(APlayerController* Player, const FString& Zone, EZoneTravelFailure Failure,
                            const FString& Reason) override;

private:
    void Hear(const FShout& Shout) { Heard.Add(Shout); }

    std::shared_ptr<class FAuditor> Auditor;
};
