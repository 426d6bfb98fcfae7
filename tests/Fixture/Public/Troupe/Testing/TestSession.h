#pragma once

#include <Troupe/Client/Client.h>
#include <Troupe/Server/Server.h>

#include <functional>
#include <memory>
#include <span>

namespace Troupe
{
/// What a scripted link does with one message, on top of its settings.
struct FDelivery
{
    /// 0 loses it, and 2 repeats it.
    int32 Copies = 1;
    double ExtraDelayMs = 0;
};

/// Sees each message as it is before encryption.
using FDeliveryScript = std::function<FDelivery(std::span<const uint8> Message)>;

/// A client of an FTestSession, with its link.
class FTestClient : public FClient
{
public:
    ~FTestClient();

    /// The server's controller for this client. Null unless it is logged in.
    APlayerController* GetServerController() const;

    /// This client's typed mirror of one of the server's actors, or null. Once that is destroyed, go by its id.
    template <class T = AActor>
    T* Find(FActorId Id) const
    {
        return Cast<T>(GetWorld().FindActor(Id));
    }

    template <class T>
    T* Find(const T* ServerActor) const
    {
        return Find<T>(ServerActor->GetActorId());
    }

    /// Both directions, from now on.
    void SetLink(const FLinkSettings& Settings);
    /// An empty script delivers everything.
    void SetScriptToClient(FDeliveryScript Script);
    void SetScriptToServer(FDeliveryScript Script);
    /// Loses everything in both directions.
    void SetBlackout(bool bBlackout);
    /// As when a phone changes networks: neither side hears the other until the client connects anew.
    void ChangeAddress();

    /// Delivers any bytes as though the other side had sent them.
    void InjectToClient(std::span<const uint8> Message);
    void InjectToServer(std::span<const uint8> Message);

private:
    friend class FTestSession;
    struct FLink;

    FTestClient(const FClientSettings& Settings, std::unique_ptr<IClientTransport> Transport,
                std::unique_ptr<FLink> InLink);

    std::unique_ptr<FLink> Link;
};

struct FTestSettings
{
    FServerSettings Server;
    /// Of every client that brings none. A round trip of several ticks finds faults that an instant one hides. Each
    /// client's faults come from this seed and its number.
    FLinkSettings Link = {.RoundTripMs = 100};
    /// What the virtual clock reads at first.
    double StartSeconds = 0;
};

/// A server and any number of clients in one process, without sockets, on virtual time. The same seed and the same
/// calls give the same run. It works with any test framework.
///
///     Troupe::FTestSession Session(AVaultMode::StaticClass());
///     Troupe::FTestClient& Ada = Session.Join("Ada");
///     EXPECT_EQ(Session.Converge(), "");
class FTestSession
{
public:
    explicit FTestSession(TSubclassOf<AGameModeBase> GameMode, const FTestSettings& Settings = {});
    ~FTestSession();

    FServer& GetServer() const;
    UWorld& GetWorld() const { return GetServer().GetWorld(); }

    /// Adds a client that has only begun to connect.
    FTestClient& AddClient(const FClientSettings& Settings = {});
    /// Adds a client and ticks until it has its controller. Throws FError, with the reason, if it never gets there.
    FTestClient& Join(const FClientSettings& Settings = {});
    /// A template, because g++ 12 would also take `{.Name = "Ada", .bTypedMirrors = false}` for a std::string.
    FTestClient& Join(const std::convertible_to<std::string> auto& Name) { return Join(FClientSettings{.Name = Name}); }
    /// Destroys the client, which says goodbye unless its link is blacked out.
    void Remove(FTestClient& Client);
    /// Removes those that were refused, kicked or lost, for a test that expects it.
    void RemoveFailed();
    /// Stops the server without a word to its clients, and starts a new one.
    void RestartServer();
    /// Has a new server take over the world and the players, as after SIGHUP. The old world ends play, which it would
    /// not get to do in a real reload.
    void ReloadServer();

    /// Each tick advances the clock, ticks the server, and then ticks every client.
    void Tick(int32 Count = 1);
    void TickFor(double Seconds);
    /// Only moves the clock, for a test that ticks the server and its clients at rates of its own.
    void AdvanceClock(double Seconds);
    /// False if `Condition` still does not hold after that long.
    bool TickUntil(const std::function<bool()>& Condition, double MaxSeconds = 30);

    /// Empty if each client mirrors exactly the actors that it may see, and every property that it may see equals the
    /// server's after quantisation. Otherwise, the first difference: client, actor, property and both values. Typed
    /// mirrors are compared too. A client that has failed, or failed a checksum, is a difference until it is removed.
    std::string FindDifference() const;
    /// Ticks until there has been no difference for two round trips, so that what was under way has landed. If there
    /// still is one after that long, returns it with the seed.
    std::string Converge(double MaxSeconds = 30);

private:
    struct FImpl;
    std::unique_ptr<FImpl> Impl;
};
}
