#include <Troupe/World/GameModeBase.h>

#include "WorldState.h"

#include <Troupe/Internal/LevelAccess.h>
#include <Troupe/Internal/SaveAccess.h>
#include <Troupe/World/GameplayStatics.h>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

using namespace Troupe::Internal;

void AGameModeBase::PreLogin(const FString& /*Options*/, const FString& /*Address*/,
                             const FUniqueNetIdRepl& /*UniqueId*/, FString& /*ErrorMessage*/)
{
}

void AGameModeBase::PostLogin(APlayerController* NewPlayer)
{
    RestartPlayer(NewPlayer);
}

void AGameModeBase::LinkToFramework()
{
    if (GetWorld()->GetAuthGameMode() == this)
    {
        FWorldState::Of(*this)->Systems.Follow(*this);
    }
}

int32 AGameModeBase::GetNumPlayers() const
{
    return GetWorld() != nullptr ? FWorldState::Of(*this)->Players.Num() : 0;
}

AGameStateBase* AGameModeBase::FindGameState() const
{
    return GetWorld() != nullptr ? GetWorld()->GetGameState() : nullptr;
}

APlayerController* AGameModeBase::SpawnPlayer(const FString& Name, APlayerController* Restored)
{
    APlayerController* Player =
        Restored != nullptr ? Restored
                            : GetWorld()->SpawnActorDeferred<APlayerController>(PlayerControllerClass, FTransform());
    Player->JoinName = Name;
    ++LoginCount;
    if (Player->PlayerState == nullptr && PlayerStateClass != nullptr)
    {
        try
        {
            Player->PlayerState = GetWorld()->SpawnActorDeferred<APlayerState>(PlayerStateClass, FTransform(), Player);
        }
        catch (...)
        {
            Player->Destroy();
            throw;
        }
        Player->PlayerState->SetPlayerName(Name);
    }
    if (Player->PlayerState != nullptr)
    {
        Player->PlayerState->PlayerIdPrivate = LoginCount;
    }
    if (Player->GetPawn() != nullptr)
    {
        FSaveAccess::SharePlayerState(*Player);
    }
    return Player;
}

APlayerController* FWorldAccess::Login(UWorld& World, const FString& Name, const FString& Address, bool bNameProven,
                                       FString& OutRefusal, const std::function<APlayerController*()>& Restore)
{
    AGameModeBase* Mode = World.GetAuthGameMode();
    APlayerController* Player = nullptr;
    const auto Admit = [&]
    {
        const FString Options = "?Name=" + absl::StrReplaceAll(std::string(Name.View()), {{"%", "%25"}, {"?", "%3F"}});
        Mode->PreLogin(Options, Address, FUniqueNetIdRepl(bNameProven ? Name : FString()), OutRefusal);
        APlayerController* Restored = OutRefusal.IsEmpty() && Restore ? Restore() : nullptr;
        Player = OutRefusal.IsEmpty() ? Mode->SpawnPlayer(Name, Restored) : nullptr;
    };
    if (Mode == nullptr || !RunGameCode(*Mode, "PreLogin", Admit))
    {
        OutRefusal = "the game failed to log the player in";
    }
    return Player;
}

void FWorldAccess::PostLogin(APlayerController& Player, std::span<AActor* const> Restored, const FVector* Arrival)
{
    FWorldState& State = *FWorldState::Of(Player);
    std::vector<AActor*> Actors{Player.PlayerState, &Player};
    std::erase(Actors, nullptr);
    Actors.insert(Actors.end(), Restored.begin(), Restored.end());
    State.Finish(Actors);
    Arrival != nullptr ? FLevelAccess::Arrive(Player, *Arrival) : FLevelAccess::CatchUp(Player);
    if (AGameModeBase* Mode = State.GameMode.Get(); Mode != nullptr && IsValid(&Player))
    {
        State.Players.Add(&Player);
        RunGameCode(*Mode, "PostLogin", [&] { Mode->PostLogin(&Player); });
    }
}

void FWorldAccess::Readmit(APlayerController& Player, const FString& Name, int32 PlayerId)
{
    FWorldState& State = *FWorldState::Of(Player);
    Player.JoinName = Name;
    if (Player.PlayerState != nullptr)
    {
        Player.PlayerState->PlayerIdPrivate = PlayerId;
    }
    State.GameMode->LoginCount = std::max(State.GameMode->LoginCount, PlayerId);
    State.Players.Add(&Player);
}

void FWorldAccess::SetConnected(APlayerController& Player, bool bConnected)
{
    AGameModeBase* Mode = Player.GetWorld()->GetAuthGameMode();
    if (!std::exchange(Player.bConnectionLost, true) && Mode != nullptr)
    {
        RunGameCode(*Mode, "OnConnectionLost", [&] { Mode->OnConnectionLost(&Player); });
    }
    Player.bConnectionLost = !bConnected;
    if (bConnected && Mode != nullptr && IsValid(&Player))
    {
        RunGameCode(*Mode, "OnConnectionResumed", [&] { Mode->OnConnectionResumed(&Player); });
    }
}

FString UGameplayStatics::ParseOption(const FString& Options, const FString& Key)
{
    for (const absl::string_view Option : absl::StrSplit(std::string(Options.View()), '?'))
    {
        const std::pair<std::string, std::string> Pair = absl::StrSplit(Option, absl::MaxSplits('=', 1));
        if (FString(Pair.first) == Key)
        {
            return absl::StrReplaceAll(Pair.second, {{"%25", "%"}, {"%3F", "?"}});
        }
    }
    return {};
}
