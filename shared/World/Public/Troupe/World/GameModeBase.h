#pragma once

#include <Troupe/Core/Map.h>
#include <Troupe/Internal/SystemSpec.h>
#include <Troupe/World/GameStateBase.h>
#include <Troupe/World/Pawn.h>
#include <Troupe/World/PlayerController.h>
#include <Troupe/World/PlayerStart.h>
#include <Troupe/World/ZoneTravel.h>

#include "GameModeBase.generated.h"

namespace Troupe::Internal
{
class FLevelAccess;
class FSystems;
}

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

    /// The player stays, after UWorld::TravelToZone. `Reason` is one line that may be shown to it.
    virtual void OnZoneTravelFailed(APlayerController* /*Player*/, const FString& /*Zone*/,
                                    EZoneTravelFailure /*Failure*/, const FString& /*Reason*/)
    {
    }

    /// Gives a controller without a pawn a new one of `DefaultPawnClass`, where FindPlayerStart says.
    virtual void RestartPlayer(AController* NewPlayer);
    /// A null `StartSpot` stands for the origin.
    virtual void RestartPlayerAtPlayerStart(AController* NewPlayer, AActor* StartSpot);
    virtual void RestartPlayerAtTransform(AController* NewPlayer, const FTransform& SpawnTransform);

    /// The first APlayerStart whose tag is `IncomingName`, or else what ChoosePlayerStart says.
    AActor* FindPlayerStart(AController* Player, const FString& IncomingName = {})
    {
        return FindPlayerStart_Implementation(Player, IncomingName);
    }
    virtual AActor* FindPlayerStart_Implementation(AController* Player, const FString& IncomingName);
    /// By default each APlayerStart in turn, or null if there is none.
    AActor* ChoosePlayerStart(AController* Player) { return ChoosePlayerStart_Implementation(Player); }
    virtual AActor* ChoosePlayerStart_Implementation(AController* Player);

    // A travel calls these three in order. A player who was saved in another level gets the first and the last, before
    // its PostLogin, and one who arrives from another zone only the first.

    /// Edits who travels. The list starts as the players' pawns and all that players own. An actor that is taken out
    /// stays behind with what it owns. This mode, the game state, and players' controllers and player states always
    /// travel. There is no transition level, so `bToTransition` is false.
    virtual void GetSeamlessTravelActorList(bool /*bToTransition*/, TArray<AActor*>& /*ActorList*/) {}
    /// The new level's actors have begun play.
    virtual void PostSeamlessTravel() {}
    /// By default this teleports the player's pawn to FindPlayerStart, or calls RestartPlayer if it has none. Its
    /// client builds every mirror anew, so repeat here what PostLogin tells it by RPC.
    virtual void HandleSeamlessTravelPlayer(AController*& Player);

    /// Has `Function` run in each tick, for each actor that has the components that it takes:
    ///
    ///     AddSystem("Burn", [](float DeltaSeconds, UHealth& Health, const UFire& Fire) { ... });
    ///
    /// Systems run by rising `Order`, and then in order of adding. They are not saved, so add them in the constructor.
    template <class F>
    void AddSystem(const FString& Name, F Function, int32 Order = 0)
    {
        using FTraits = Troupe::Internal::TSystemTraits<decltype(std::function(Function))>;
        NewSystems.push_back(FTraits::Describe(Name, Order, std::move(Function)));
    }

    /// The same for a member function of this mode.
    template <class TMode, class... Ts>
    void AddSystem(const FString& Name, void (TMode::*Function)(float, Ts&...), int32 Order = 0)
    {
        const auto Call = [Mode = static_cast<TMode*>(this), Function](float DeltaSeconds, Ts&... Objects)
        { (Mode->*Function)(DeltaSeconds, Objects...); };
        AddSystem(Name, Call, Order);
    }

    int32 GetNumPlayers() const;

    template <class T>
    T* GetGameState() const
    {
        return Cast<T>(FindGameState());
    }

private:
    friend class APlayerStart;
    friend class Troupe::Internal::FLevelAccess;
    friend class Troupe::Internal::FSystems;
    friend class Troupe::Internal::FWorldAccess;

    void LinkToFramework() override;
    AGameStateBase* FindGameState() const;
    bool NeedsPawn(const AController* Player) const;
    /// `Restored` is null for a new player.
    APlayerController* SpawnPlayer(const FString& Name, APlayerController* Restored);

    UPROPERTY()
    FString RecordedMapName;

    int32 LoginCount = 0;
    TArray<APlayerStart*> ListedStarts;
    uint32 StartsChosen = 0;
    /// The world takes them at its next tick.
    std::vector<Troupe::Internal::FSystemSpec> NewSystems;
};
