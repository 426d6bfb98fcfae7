#pragma once

#include <Troupe/Core/Map.h>
#include <Troupe/World/GameStateBase.h>
#include <Troupe/World/Pawn.h>
#include <Troupe/World/PlayerController.h>

#include "GameModeBase.generated.h"

/// Who a player is proven to be. It is valid only for the holder of a ticket: a guest's name proves nothing.
class FUniqueNetIdRepl
{
public:
    FUniqueNetIdRepl() = default;
    explicit FUniqueNetIdRepl(FString InId) : Id(std::move(InId)) {}

    bool IsValid() const { return !Id.IsEmpty(); }
    const FString& ToString() const { return Id; }

private:
    FString Id;
};

/// The rules of a game. A server's world has one, and clients never see it. Its BeginPlay sets the world up.
UCLASS()
class AGameModeBase : public AActor
{
    GENERATED_BODY()

public:
    AGameModeBase() = default;
    explicit AGameModeBase(const FObjectInitializer& /*ObjectInitializer*/) : AGameModeBase() {}

    UPROPERTY(EditAnywhere, Category = "Classes", meta = (SaveIfChanged))
    TSubclassOf<APlayerController> PlayerControllerClass = APlayerController::StaticClass();

    /// Null leaves players without a pawn.
    UPROPERTY(EditAnywhere, Category = "Classes", meta = (SaveIfChanged))
    TSubclassOf<APawn> DefaultPawnClass;

    /// Null means none.
    UPROPERTY(EditAnywhere, Category = "Classes", meta = (SaveIfChanged))
    TSubclassOf<APlayerState> PlayerStateClass = APlayerState::StaticClass();

    /// Null means none.
    UPROPERTY(EditAnywhere, Category = "Classes", meta = (SaveIfChanged))
    TSubclassOf<AGameStateBase> GameStateClass = AGameStateBase::StaticClass();

    // What a server with a data directory saves. These three are read from the class defaults.

    UPROPERTY(EditDefaultsOnly, Transient, Category = "Saves")
    bool bSaveWorld = true;

    /// A player's controller, player state and pawn, and all that they own, leave the world with it and come back when
    /// it does.
    UPROPERTY(EditDefaultsOnly, Transient, Category = "Saves")
    bool bSavePlayers = true;

    /// From the names in older saves to today's: {"ACoffer", "AChest"}, {"AChest.Coins", "Gold"},
    /// {"EColor.Crimson", "Red"}. An empty name gives up what can no longer be restored.
    UPROPERTY(EditDefaultsOnly, Transient, Category = "Saves")
    TMap<FString, FString> SaveRedirects;

    /// Refuses a player by writing the reason to `ErrorMessage`. UGameplayStatics::ParseOption reads its "Name" from
    /// `Options`. A player who is resuming is not asked about again.
    virtual void PreLogin(const FString& Options, const FString& Address, const FUniqueNetIdRepl& UniqueId,
                          FString& ErrorMessage);
    /// The player has its controller and player state, and if `NewPlayer->WasRestored()` its pawn and what it owned.
    /// By default this calls RestartPlayer.
    virtual void PostLogin(APlayerController* NewPlayer);
    /// The player has left for good. Right after, it is saved, and its pawn, player state and controller end.
    virtual void Logout(AController* /*Exiting*/) {}

    /// The player's link is down. It keeps its controller and pawn for the grace period, and RPCs to it are dropped.
    virtual void OnConnectionLost(APlayerController* /*Player*/) {}
    /// The player is back, and its client builds every mirror anew. Repeat here what PostLogin tells it by RPC.
    virtual void OnConnectionResumed(APlayerController* /*Player*/) {}

    /// Gives a controller without a pawn a new one of `DefaultPawnClass`, at the origin.
    virtual void RestartPlayer(AController* NewPlayer);
    virtual void RestartPlayerAtTransform(AController* NewPlayer, const FTransform& SpawnTransform);

    int32 GetNumPlayers() const;

    template <class T>
    T* GetGameState() const
    {
        return Cast<T>(FindGameState());
    }

private:
    friend class Troupe::Internal::FWorldAccess;

    AGameStateBase* FindGameState() const;
    /// `Restored` is null for a new player.
    APlayerController* SpawnPlayer(const FString& Name, APlayerController* Restored);

    int32 LoginCount = 0;
};
