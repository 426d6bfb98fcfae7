#pragma once

#include "InputTimer.h"
#include "Whereabouts.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Protocol/CallQueue.h>
#include <Troupe/Protocol/Channel.h>
#include <Troupe/Transport/Transport.h>

namespace Troupe
{
/// A client's connection: joining, getting back in when the link is lost, acknowledging, and sending calls.
class FServerLink final : private IClientTransport::IListener
{
public:
    /// Gets what the server says, in order. An FError from it ends the connection.
    class IReceiver
    {
    public:
        /// Comes before each welcome, while calls are still refused: those of old mirrors must not reach a new world.
        virtual void OnReset() = 0;
        virtual void OnWelcome(const FWelcome& Welcome) = 0;
        /// Never of an earlier tick than the one before.
        virtual void OnPacket(const FPacket& Packet) = 0;
        virtual void OnState(const FState& State) = 0;
        virtual void OnCall(const FCall& Call) = 0;

    protected:
        ~IReceiver() = default;
    };

    /// Throws FError if the name and ticket don't fit a packet.
    FServerLink(const FClientSettings& InSettings, std::unique_ptr<IClientTransport> InTransport, IReceiver& InReceiver,
                FClientStats& InStats);

    void Receive();
    void Flush();
    void Disconnect();
    /// False if the link is down, or has too many unreliable calls waiting. Throws FError if the call is too large.
    bool QueueCall(const FCall& Call, bool bReliable, size_t MaxCallBytes);

    EClientState GetState() const { return State; }
    const std::string& GetReason() const { return Reason; }
    uint32 GetServerTick() const { return ServerTick; }
    uint32 GetPausedTicks() const { return Session.PausedTicks; }
    /// Of the last welcome.
    const std::string& GetMapName() const { return MapName; }
    bool IsChangingServers() const { return Whereabouts.WasSent(); }
    uint64 GetEpoch() const { return Epoch; }
    /// Did the present epoch begin with a travel, and not with a new session?
    bool HasTravelled() const { return Session.EpochTick != 0; }
    FDuration GetRoundTrip() const { return Session.Channel.GetRoundTrip(); }
    std::optional<FDuration> TakeShortestRoundTrip() { return Session.Channel.TakeShortestRoundTrip(); }
    FInputTimer& GetInputTimer() { return Session.InputTimer; }
    const IClientTransport& GetTransport() const { return *Transport; }
    /// Fetches what lies outside the link itself. `Lead` is 2, then 1.
    void Prefetch(int32 Lead) const;

private:
    /// What starts afresh with each secure session, and with each travel.
    struct FSession
    {
        bool bOpen = false;
        bool bAnswered = false;
        bool bWelcomed = false;
        /// Told to try again, here or elsewhere.
        bool bDismissed = false;
        /// The first tick after the travel, or 0.
        uint32 EpochTick = 0;
        uint32 PausedTicks = 0;
        uint32 NewestTick = 0;
        uint16 Overtaken = 0;
        FInputTimer InputTimer;
        FCallQueue UnreliableCalls;
        FChannel Channel;
    };

    void OnOpened() override;
    void OnMessage(FBytesView Message) override;
    void OnClosed(std::string_view Why, bool bFinal) override;

    void Open();
    void Reopen();
    void HearGoodbye(const FGoodbye& Goodbye);
    void Accept(const FPacket& Packet);
    void ReadStreams();
    void KeepTime();
    void LoseLink(std::string Why);
    /// As that, but the server has asked for it.
    void MoveOn(std::string Why, bool bAtOnce);
    std::string DescribeSilence() const;
    void End(EClientState FinalState, std::string Why);
    bool HasEnded() const { return State == EClientState::Left || State == EClientState::Failed; }
    FPacket MakeHello() const;
    void SendAlone(const FPacket& Packet);
    void SendPackets();

    const FClientSettings& Settings;
    std::unique_ptr<IClientTransport> Transport;
    IReceiver& Receiver;
    FClientStats& Stats;

    EClientState State = EClientState::Connecting;
    /// While it is trying to get in, why the last try failed.
    std::string Reason;
    FSession Session;
    /// Until its first welcome.
    bool bNewSession = false;
    uint64 Epoch = 0;
    FBytes ResumeToken;
    std::string MapName;
    uint32 ServerTick = 0;

    FTime HeardAt;
    FTime GiveUpAt;
    FTime NextHelloAt;
    std::optional<FTime> ReopenAt;
    FWhereabouts Whereabouts;
    /// Where the transport leads.
    FWhereabouts::FTarget Target;
};
}
