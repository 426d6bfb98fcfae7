#include "Sessions.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Transport/Secrets.h>

namespace Troupe
{
using Internal::FWorldAccess;

FSessions::FSessions(UWorld& InWorld, const FManifest& Manifest, FReplicator& InReplicator, FSaves* InSaves,
                     const FServerSettings& InSettings, FServerStats& InStats, IServerTransport& InTransport)
    : World(InWorld), Replicator(&InReplicator),
      Saves(InSaves != nullptr && InSaves->AreSavingPlayers() ? InSaves : nullptr), Settings(InSettings),
      Stats(InStats), Transport(InTransport), EncodedManifest(Manifest.Encode()), FirstEpoch(RandomWord() | 1),
      Doorway(Transport, Settings, Stats)
{
    if (!Settings.AuthPublicKeyFile.empty())
    {
        Tickets.emplace(Settings.AuthPublicKeyFile);
    }
    while (std::ssize(Receivers) < Settings.Threads)
    {
        Receivers.emplace_back(ByPeer, Settings);
    }
}

void FSessions::Poll()
{
    const FTime Now = Transport.Now();
    Replicator->GetTeam().Run(
        [&](int32 Thread)
        {
            Receivers[Thread].BeginPoll(Now);
            Transport.Receive(Thread, Receivers[Thread]);
        });
    Transport.Poll(*this);
    for (FPacketReceiver& Receiver : Receivers)
    {
        Receiver.EndPoll(Stats);
    }
}

void FSessions::OnMessage(FPeerId Peer, FBytesView Message)
{
    if (Receivers.front().Accepts(Peer))
    {
        Receivers.front().OnMessage(Peer, Message);
    }
    else if (const FPacket* Packet = Codec.DecodePacket(Message))
    {
        Doorway.OnPacket(Peer, *Packet);
    }
    else
    {
        ++Stats.MessagesMalformed;
        if (IsStream(Peer))
        {
            Transport.Close(Peer);
            OnClosed(Peer);
        }
    }
}

void FSessions::OnClosed(FPeerId Peer)
{
    if (const auto Found = ByPeer.find(Peer); Found != ByPeer.end())
    {
        Found->second->bClosed = true;
        return;
    }
    Doorway.OnClosed(Peer);
    std::erase_if(Waiting, [Peer](const FAdmitted& Each) { return Each.Applicant.Peer == Peer; });
}

void FSessions::Resume(FPlayer& Player, const FApplicant& Applicant)
{
    ++Stats.Resumes;
    Log(ELogLevel::Debug, Player.Name + " resumed");
    if (Player.Connection != nullptr)
    {
        Doorway.Dismiss(Player.Connection->Peer, EFarewell::Kicked, "the player has connected from somewhere else");
        Disconnect(Player);
    }
    std::erase(Absent, Player.Controller->GetActorId());
    Connect(Player, Applicant);
    FWorldAccess::SetConnected(*Player.Controller, true);
}

void FSessions::Connect(FPlayer& Player, const FApplicant& Applicant)
{
    Player.Address = Applicant.Address;
    Player.Arrival = Applicant.Arrival;
    Welcome(Player, Applicant.Peer, Stats.Ticks - 1);
    Connections.push_back(Player.Connection.get());
}

void FSessions::Welcome(FPlayer& Player, FPeerId Peer, uint64 TicksPlayed)
{
    const double TimeOrigin = World.GetTimeSeconds() - static_cast<double>(TicksPlayed) / Settings.TickRate;
    Player.Connection = std::make_unique<FConnection>(Peer, *Player.Controller, Settings, Transport.Now());
    FConnection& Connection = *Player.Connection;
    Connection.WelcomeEnd = Connection.Channel.GetSender(ELane::Calls)
                                .Push(Codec.Encode(FWelcome{Epoch, Player.ResumeToken, Connection.Player,
                                                            EncodedManifest, Level, TimeOrigin}));
    ByPeer[Peer] = &Connection;
}

void FSessions::BeginEpoch(const std::string& InLevel)
{
    ++Epoch;
    Level = InLevel;
    for (FConnection*& Link : Connections)
    {
        // One that is about to end needs no new start, and may have lost its controller.
        if (Link->Ending)
        {
            continue;
        }
        FPlayer& Player = Players.at(Link->Player);
        const std::unique_ptr<FConnection> Old = std::move(Player.Connection);
        Player.Pass.clear();
        Replicator->Forget(*Old);
        Welcome(Player, Old->Peer, Stats.Ticks);
        Link = Player.Connection.get();
        Link->Channel.BeginEpoch(static_cast<uint32>(Stats.Ticks + 1));
        Link->HeardAt = Old->HeardAt;
        Link->bLeft = Old->bLeft;
        Link->bClosed = Old->bClosed;
        Link->CallLimit = Old->CallLimit;
        Link->Meter = Old->Meter;
    }
}

void FSessions::ChangeManifest(const FManifest& Manifest, FReplicator& NewReplicator)
{
    // These would get no new start, and their mirrors mean nothing to the new replicator.
    for (size_t Index = Connections.size(); Index-- > 0;)
    {
        if (Connections[Index]->Ending)
        {
            EndLink(Players.at(Connections[Index]->Player), Transport.Now());
        }
    }
    EncodedManifest = Manifest.Encode();
    BeginEpoch(Level);
    Replicator = &NewReplicator;
    for (const FConnection* Link : Connections)
    {
        if (APlayerController* Controller = Link->Controller.Get())
        {
            FWorldAccess::SetConnected(*Controller, true);
        }
    }
}

void FSessions::Disconnect(FPlayer& Player)
{
    const std::unique_ptr<FConnection> Connection = std::move(Player.Connection);
    if (Connection->IsWelcomed())
    {
        Player.Pass.clear();
    }
    Replicator->Forget(*Connection);
    ByPeer.erase(Connection->Peer);
    std::erase(Connections, Connection.get());
}

bool FSessions::Kick(FActorId Id, uint64 FServerStats::* Counter, const std::string& Reason)
{
    const auto Found = Players.find(Id);
    if (Found == Players.end())
    {
        return false;
    }
    Found->second.bLoggingOut = true;
    if (Found->second.Connection != nullptr)
    {
        Found->second.Connection->End(Counter, Reason);
    }
    return true;
}

std::vector<FPlayerInfo> FSessions::DescribePlayers() const
{
    const FTime Now = Transport.Now();
    std::vector<const decltype(Players)::value_type*> Entries;
    std::ranges::transform(Players, std::back_inserter(Entries), [](const auto& Entry) { return &Entry; });
    std::ranges::sort(Entries, {}, [](const auto* Entry) { return Entry->second.JoinNumber; });

    std::vector<FPlayerInfo> Infos;
    Infos.reserve(Players.size());
    for (const auto* Entry : Entries)
    {
        const auto& [Id, Player] = *Entry;
        FPlayerInfo& Info =
            Infos.emplace_back(FPlayerInfo{Id, Player.Name, Player.Address, ToSeconds(Now - Player.JoinedAt)});
        if (const FConnection* Link = Player.Connection.get())
        {
            Info.bConnected = true;
            Info.RoundTripSeconds = ToSeconds(Link->Channel.GetRoundTrip());
            Info.PacketsDelivered = Link->Meter.PacketsDelivered;
            Info.PacketsLost = Link->Meter.PacketsLost;
            Info.BytesSent = Link->Meter.BytesSent;
            Info.BytesReceived = Link->Meter.BytesReceived;
        }
    }
    return Infos;
}

double FSessions::SampleRoundTrip(uint64 Turn) const
{
    return Connections.empty() ? 0 : ToSeconds(Connections[Turn % Connections.size()]->Channel.GetRoundTrip());
}

void FSessions::Dismiss()
{
    const FTime Now = Transport.Now();
    const FTime SilentSince = Now - FromSeconds(Settings.TimeoutSeconds);
    for (size_t Index = Connections.size(); Index-- > 0;)
    {
        const FConnection& Link = *Connections[Index];
        if (Link.Ending || Link.bLeft || Link.bClosed || Link.HeardAt <= SilentSince || Link.Channel.IsExhausted())
        {
            EndLink(Players.at(Link.Player), Now);
        }
    }

    // Logout is game code, and may kick others, who then go in the next tick.
    std::erase_if(Absent,
                  [&](FActorId Id)
                  {
                      if (!Players.at(Id).bLoggingOut && Now < Players.at(Id).ResumeDeadline)
                      {
                          return false;
                      }
                      const FPlayer Player = std::move(Players.extract(Id).mapped());
                      Log(ELogLevel::Debug, Player.Name + " left");
                      if (APlayerController* Controller = Player.Controller.Get())
                      {
                          Controller->Destroy();
                      }
                      return true;
                  });
    Doorway.Tick();
    Transport.Flush(0);
}

void FSessions::EndLink(FPlayer& Player, FTime Now)
{
    const FConnection& Link = *Player.Connection;
    if (Link.Ending)
    {
        ++(Stats.*Link.Ending->Counter);
        Log(ELogLevel::Info, "kicked " + Player.Name + ": " + Link.Ending->Reason);
        Doorway.Dismiss(Link.Peer, EFarewell::Kicked, Link.Ending->Reason);
    }
    else
    {
        Stats.Timeouts += Link.bLeft || Link.bClosed ? 0 : 1;
        Transport.Close(Link.Peer);
    }
    Player.bLoggingOut |= Link.Ending || Link.bLeft;
    Player.ResumeDeadline = Now + FromSeconds(Settings.ResumeGraceSeconds);
    Absent.push_back(Link.Player);
    Disconnect(Player);
    if (!Player.bLoggingOut)
    {
        FWorldAccess::SetConnected(*Player.Controller, false);
    }
}

void FSessions::DismissAll()
{
    for (const FConnection* Connection : Connections)
    {
        Doorway.Dismiss(Connection->Peer, EFarewell::Stopping, "the server is stopping");
    }
    for (const FAdmitted& Admitted : std::exchange(Waiting, {}))
    {
        Doorway.Dismiss(Admitted.Applicant.Peer, EFarewell::Stopping, "the server is stopping");
    }
    Doorway.CloseAll();
    Transport.Flush(0);
}
}
