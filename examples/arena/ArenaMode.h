#pragma once

#include "Fighter.h"
#include "Scoreboard.h"

#include "ArenaMode.generated.h"

DECLARE_LOG_CATEGORY_EXTERN(LogArena, Log, All);

/// What one zone tells the others.
USTRUCT()
struct FArenaNews
{
    GENERATED_BODY()

    UPROPERTY()
    FString Zone;

    UPROPERTY()
    FString Winner;
};

/// Everyone against everyone, in rounds. Each round is in the next level, but a zone of a cluster keeps to its own.
UCLASS()
class AArenaMode : public AGameModeBase
{
    GENERATED_BODY()

public:
    AArenaMode();

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rounds", meta = (ClampMin = 1, SaveIfChanged))
    float RoundSeconds = 180;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rounds", meta = (SaveIfChanged))
    TArray<FString> Rotation = {"Yard", "Marsh"};

    void ScoreKill(const AFighter& Victim, APawn* Killer);

    void PostLogin(APlayerController* NewPlayer) override;
    AActor* ChoosePlayerStart_Implementation(AController* Player) override;
    void GetSeamlessTravelActorList(bool bToTransition, TArray<AActor*>& ActorList) override;
    void PostSeamlessTravel() override;
    void HandleSeamlessTravelPlayer(AController*& Player) override;
    void OnZoneTravelFailed(APlayerController* Player, const FString& Zone, EZoneTravelFailure Failure,
                            const FString& Reason) override;

protected:
    void BeginPlay() override;

private:
    void StartRound();
    void HearNews(const FArenaNews& News);

    UFUNCTION()
    void EndRound();

    int32 Spawns = 0;
};
