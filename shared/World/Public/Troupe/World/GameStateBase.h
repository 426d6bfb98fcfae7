#pragma once

#include <Troupe/World/PlayerState.h>

#include "GameStateBase.generated.h"

/// What every client knows of the game as a whole.
UCLASS()
class AGameStateBase : public AActor
{
    GENERATED_BODY()

public:
    AGameStateBase();
    explicit AGameStateBase(const FObjectInitializer& /*ObjectInitializer*/) : AGameStateBase() {}

    /// The player states of this world. Each side keeps its own list, so their orders may differ.
    UPROPERTY(Transient, BlueprintReadOnly)
    TArray<APlayerState*> PlayerArray;

    /// The same as UWorld::GetServerTimeSeconds.
    double GetServerWorldTimeSeconds() const;

private:
    void LinkToFramework() override;
};
