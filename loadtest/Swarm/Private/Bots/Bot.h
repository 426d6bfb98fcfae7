#pragma once

#include <Troupe/Bots/BotBehavior.h>
#include <Troupe/Internal/Games.h>
#include <Troupe/Object/WeakObjectPtr.h>

#include <span>

namespace Troupe
{
class IClientTransport;

/// One client, driven by the behaviour for whichever game its server names.
class FBot final : private IMirrorListener
{
public:
    /// `InGames` must outlive the bot.
    FBot(const FClientSettings& Settings, std::unique_ptr<IClientTransport> Transport, std::span<const FGame> InGames,
         int32 InIndex, int32 InSeed);

    /// Receives, acts, and sends one datagram.
    void Step();

    FClient& GetClient() { return Client; }
    const FClient& GetClient() const { return Client; }
    bool HasJoined() const { return bJoined; }
    /// Joined, or following its player to another server.
    bool IsInPlay() const;
    /// Nothing if all is well.
    std::optional<std::string> GetFailure() const;

private:
    void OnJoined() override;
    void MakeBehavior();
    void RunBehavior();
    template <class F>
    void RunGameCode(F Code);

    FClient Client;
    std::span<const FGame> Games;
    int32 Index;
    int32 Seed;
    TWeakObjectPtr<UBotBehavior> Behavior;
    bool bJoined = false;
    bool bBegunPlay = false;
    std::optional<std::string> Fault;
};
}
