#include "Bots/Bot.h"

#include <Troupe/Internal/ClientAccess.h>
#include <Troupe/Transport/Transport.h>

#include <algorithm>

namespace Troupe
{
FBot::FBot(const FClientSettings& Settings, std::unique_ptr<IClientTransport> Transport, std::span<const FGame> InGames,
           int32 InIndex, int32 InSeed)
    : Client(Settings, std::move(Transport)), Games(InGames), Index(InIndex), Seed(InSeed)
{
    FClientAccess::StopAutoFlush(Client);
    Client.SetListener(this);
}

void FBot::Step()
{
    Client.Tick();
    if (!Fault && Client.GetState() == EClientState::Joined)
    {
        RunGameCode([this] { RunBehavior(); });
    }
    Client.Flush();
    if (Fault)
    {
        Client.Disconnect();
    }
}

bool FBot::IsInPlay() const
{
    return Client.GetState() == EClientState::Joined ||
           (Client.GetState() == EClientState::Reconnecting && FClientAccess::IsChangingServers(Client));
}

std::optional<std::string> FBot::GetFailure() const
{
    if (Fault)
    {
        return "the behaviour threw: " + *Fault;
    }
    switch (IsInPlay() ? EClientState::Joined : Client.GetState())
    {
    case EClientState::Failed: return Client.GetReason();
    case EClientState::Reconnecting: return "the link to the server was lost, and had not come back";
    default: return std::nullopt;
    }
}

void FBot::OnJoined()
{
    // With a listener, the client would describe every change.
    Client.SetListener(nullptr);
    bJoined = true;
    RunGameCode([this] { MakeBehavior(); });
}

void FBot::MakeBehavior()
{
    const auto Game = std::ranges::find(Games, Client.GetGameName(), &FGame::Name);
    if (Game != Games.end() && Game->Bot != nullptr)
    {
        Behavior = NewObject<UBotBehavior>(&Client.GetWorld(), Game->Bot);
        Behavior->AddToRoot();
        Behavior->BotClient = &Client;
        Behavior->BotIndex = Index;
        Behavior->BotRandom.Initialize(Seed);
        FClientAccess::SetTypedMirrors(Client, Behavior->bTypedMirrors);
    }
}

void FBot::RunBehavior()
{
    if (Behavior.IsValid() && !std::exchange(bBegunPlay, true))
    {
        Behavior->BeginPlay();
    }
    if (Behavior.IsValid())
    {
        Behavior->Tick(static_cast<float>(1 / Client.GetTickRate()));
    }
}

template <class F>
void FBot::RunGameCode(F Code)
{
    try
    {
        Code();
    }
    catch (const std::exception& Error)
    {
        Fault = Error.what();
    }
    catch (...)
    {
        Fault = "something that is no std::exception";
    }
}
}
