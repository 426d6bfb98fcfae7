#include <Troupe/Server/Server.h>

#include "Itinerary.h"
#include "Listeners.h"
#include "RelevancyReport.h"
#include "Replication.h"
#include "SendGovernor.h"
#include "Sessions.h"
#include "StatusLine.h"
#include "TickSchedule.h"
#include "Zones.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/ServerAccess.h>
#include <Troupe/Internal/Settings.h>
#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Scripts/Blueprints.h>
#include <Troupe/Transport/Secrets.h>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_format.h>

namespace Troupe
{
namespace
{
using Internal::FWorldAccess;

/// The socket is emptied this often between ticks, so that a small kernel buffer does not overflow and handshakes move.
constexpr FDuration PollInterval = std::chrono::milliseconds(6);

FServerSettings Validated(FServerSettings Settings)
{
    RequireRange("the length of GameName", static_cast<double>(Settings.GameName.size()), 0, 256);
    RequireRange("TickRate", Settings.TickRate, 1, 1000);
    RequireRange("MinSendRate", Settings.MinSendRate, 1, 1000);
    RequireRange("Threads", Settings.Threads, 1, 256);
    RequireRange("StatusIntervalSeconds", Settings.StatusIntervalSeconds, 0, MaxSettingSeconds);
    RequireRange("SaveIntervalSeconds", Settings.SaveIntervalSeconds, 0, MaxSettingSeconds);
    RequireRange("MaxUnsavedBytes", Settings.MaxUnsavedBytes, 1, MaxSettingBytes);
    RequireRange("MaxConnections", Settings.MaxConnections, 1, INT32_MAX);
    RequireRange("MaxPendingHandshakes", Settings.MaxPendingHandshakes, 1, INT32_MAX);
    RequireRange("TimeoutSeconds", Settings.TimeoutSeconds, 0.001, MaxSettingSeconds);
    RequireRange("ResumeGraceSeconds", Settings.ResumeGraceSeconds, 0, MaxSettingSeconds);
    RequireRange("MaxBytesPerSecond", Settings.MaxBytesPerSecond, 1000, INT32_MAX);
    RequireRange("MaxMirrors", Settings.MaxMirrors, 1, 65'535);
    RequireRange("HistoryLength", Settings.HistoryLength, 1, 65'535);
    RequireRange("CheckIntervalTicks", Settings.CheckIntervalTicks, 0, INT32_MAX);
    RequireRange("MaxCallsPerSecond", Settings.MaxCallsPerSecond, 1, INT32_MAX);
    RequireRange("MaxCallBurst", Settings.MaxCallBurst, 1, INT32_MAX);
    RequireRange("MaxCallBytes", Settings.MaxCallBytes, 1, MaxSettingBytes);
    RequireRange("MaxReceiveQueueBytes", Settings.MaxReceiveQueueBytes, 1, MaxSettingBytes);
    RequireRange("MaxUpdateBytes", Settings.MaxUpdateBytes, 1, MaxSettingBytes);
    RequireRange("MaxSendQueueBytes", Settings.MaxSendQueueBytes, 1, MaxSettingBytes);
    RequireRange("MaxScriptSteps", Settings.MaxScriptSteps, 10'000, INT32_MAX);
    RequireRange("MaxScriptBytes", Settings.MaxScriptBytes, 1 << 20, INT32_MAX);
    Validate(Settings.Values);
    return Settings;
}

std::unique_ptr<FSaves> OpenSaves(UWorld& World, const UClass* GameMode, const FServerSettings& Settings,
                                  const FCluster* Cluster, bool bVirtualTime)
{
    std::unique_ptr<FSaves> Saves;
    if ((!Settings.DataDirectory.empty() || Cluster != nullptr) && GameMode != nullptr && FSaves::IsWantedBy(*GameMode))
    {
        Saves = std::make_unique<FSaves>(World, *GameMode,
                                         FSaveSettings{Settings.DataDirectory, Settings.SaveIntervalSeconds,
                                                       Settings.MaxUnsavedBytes, bVirtualTime && Cluster == nullptr,
                                                       Cluster != nullptr ? &Cluster->GetPlayers() : nullptr});
    }
    if (Cluster != nullptr && (Saves == nullptr || !Saves->AreSavingPlayers()))
    {
        throw FError("a cluster shares saved players, and this game saves none (bSavePlayers)");
    }
    return Saves;
}

FHandover DecodeHandover(FBytesView State)
{
    try
    {
        return FHandover::Decode(State);
    }
    catch (const FError& Error)
    {
        throw FError(std::string("cannot take over the running game: ") + Error.what());
    }
}

/// Each run counts its ids up from a random point, so no other run or server has them, even after a backup was restored
/// or a save copied. The top bit is for the actors that clients spawn, and the next is room to count.
uint64 PickLastActorId()
{
    return RandomWord() >> 2;
}
}

class FServer::FImpl final : public Internal::INetDriver
{
public:
    FImpl(const UClass* GameMode, const FServerSettings& InSettings, FListeners Listeners, bool bInVirtualTime,
          FBytesView State = {})
        : Settings(Validated(InSettings)), bVirtualTime(bInVirtualTime),
          WebSocketAddress(std::move(Listeners.WebSocketAddress)), Transport(std::move(Listeners.Transport)),
          Blueprints(Internal::FServerAccess::LoadBlueprints(GameMode, Settings, bVirtualTime, State)),
          Saves(OpenSaves(*World, GameMode, Settings, Cluster.get(), bVirtualTime)),
          Itinerary(*World, Sessions, GameMode, Settings)
    {
        if (Blueprints != nullptr)
        {
            Blueprints->Serve(*World);
        }
    }

    ~FImpl() override { FWorldAccess::EndPlay(*World); }

    void Start(UClass* GameMode)
    {
        // A test counts from 1 where it can, so that a seed replays exactly.
        FWorldAccess::SetLastActorId(*World, bVirtualTime && Saves == nullptr ? 0 : PickLastActorId());
        Itinerary.Start(GameMode, Saves != nullptr ? Saves->RestoreWorld() : std::vector<AActor*>());
        Cluster != nullptr ? Cluster->Join() : void();
    }

    void TakeOver(UClass& GameMode, FBytesView State)
    {
        FWorldAccess::SetLastActorId(*World, PickLastActorId());
        std::vector<AActor*> Actors;
        const FHandover Handover = DecodeHandover(State);
        try
        {
            Actors = FSaves::TakeOver(*World, GameMode, Saves.get(), Handover);
            Sessions.TakeOver(Handover);
            Cluster != nullptr ? Cluster->TakeOver(Handover) : void();
            Cluster != nullptr&& Handover.bDraining ? Zones.Drain() : void();
            Stats.Reloads = Handover.Reloads + 1;
        }
        catch (const FError& Error)
        {
            throw FError(std::string("cannot take over the running game: ") + Error.what());
        }
        Log(ELogLevel::Info,
            absl::StrFormat("took over %d actors and %d players", Actors.size(), Sessions.GetPlayerCount()));
        Cluster != nullptr ? Cluster->Join() : void();
        Itinerary.Start(&GameMode, std::move(Actors));
        Sessions.ReportLinksLost();
    }

    FBytes HandOver()
    {
        FHandover Handover{.Reloads = Stats.Reloads,
                           .Blueprints = Blueprints != nullptr ? Blueprints->GetRunningTexts() : FBlueprintTexts()};
        Sessions.HandOver(Handover);
        FSaves::HandOver(*World, Saves.get(), Handover);
        Cluster != nullptr ? Cluster->HandOver(Handover) : void();
        Handover.bDraining = Zones.IsDraining();
        return Handover.Encode();
    }

    void LogAddresses() const
    {
        if (!WebSocketAddress.empty())
        {
            Log(ELogLevel::Info, "play in a browser at " + GetPlayUrl(Settings, WebSocketAddress));
        }
        Log(ELogLevel::Info,
            "listening on " + Transport->GetAddress() + ", fingerprint " + Transport->GetFingerprint());
    }

    void Stop()
    {
        if (std::exchange(bStopped, true))
        {
            return;
        }
        Sessions.DismissAll();
        const absl::Cleanup CloseCluster = [this] { Cluster != nullptr ? Cluster->Close() : void(); };
        // A tick that ended in an exception may have left the world half changed.
        if (Saves != nullptr && !bInTick)
        {
            while (APlayerController* Player = World->GetFirstPlayerController())
            {
                Player->Destroy();
            }
            SaveForTheLastTime();
        }
    }

    /// NATS may be choosing a leader, and there will be no other chance.
    void SaveForTheLastTime()
    {
        constexpr int32 MaxTries = 10;
        for (int32 Tries = 1;; ++Tries)
        {
            try
            {
                return Saves->SaveNow();
            }
            catch (const FError&)
            {
                if (Cluster == nullptr || !Cluster->IsUp() || Tries == MaxTries)
                {
                    throw;
                }
                Transport->WaitUntil(Transport->Now() + std::chrono::seconds(1));
            }
        }
    }

    void Tick()
    {
        if (bStopped)
        {
            throw FError("the server has stopped");
        }
        FollowBlueprints();
        if (++Stats.Ticks > UINT32_MAX)
        {
            throw FError("the server has run out of tick numbers, and has to be restarted");
        }
        bInTick = true;
        FStopwatch Watch(*Transport);
        Sample.PollSeconds = std::exchange(PollSeconds, 0);
        Sessions.Poll();
        Zones.Tick(Transport->Now());
        Sessions.Admit();
        Sample.ReceiveSeconds = Watch.Lap();
        Net->Calls.Run(Sessions.GetConnections());
        Sample.CallsSeconds = Watch.Lap();
        TickWorld();
        Sample.GameSeconds = Watch.Lap();

        Stats.ConnectionTicks += Sessions.GetConnections().size();
        Net->Replicator.Replicate(Sessions.GetConnections(), static_cast<uint32>(Stats.Ticks), Watch, Sample);
        FWorldAccess::CollectGarbage(*World);
        Sessions.Dismiss();
        Itinerary.Travel();
        Sample.CleanUpSeconds = Watch.Lap();
        Sample.RoundTripSeconds = Sessions.SampleRoundTrip(Stats.Ticks);
        bInTick = false;
        if (Saves != nullptr)
        {
            Saves->Tick(Transport->Now());
        }
        Sample.SaveSeconds = Watch.Lap();

        const double BusySeconds = Sample.GetTickSeconds() + Sample.PollSeconds;
        Sample.SerialSeconds = std::max(BusySeconds - Net->Replicator.GetTeam().TakeSeconds(), 0.0);
        GovernSending(BusySeconds);
    }

    void FollowBlueprints()
    {
        if (Blueprints == nullptr)
        {
            return;
        }
        Blueprints->Tick(Transport->Now(), 1 / Settings.TickRate);
        const uint64 Reloads = Blueprints->GetStats().Reloads;
        if (std::exchange(Stats.BlueprintReloads, Reloads) != Reloads && !Net->IsCurrent(Settings))
        {
            const auto Old = std::exchange(Net, std::make_unique<FReplication>(*World, Settings, Stats, *Transport));
            FWorldAccess::ResetDriverHandles(*World);
            Sessions.ChangeManifest(Net->Manifest, Net->Replicator);
        }
    }

    void TickWorld()
    {
        const bool bStep = Pause.StepsLeft > 0;
        Pause.StepsLeft -= bStep ? 1 : 0;
        // Until it has ticked once, a world does not know its step, and inputs are paced by that.
        if (!Pause.bPaused || bStep || Stats.Ticks == 1)
        {
            return FWorldAccess::Tick(*World, 1 / Settings.TickRate);
        }
        std::ranges::for_each(Sessions.GetConnections(), [](FConnection* Link) { Link->Channel.NotePausedTick(); });
    }

    void GovernSending(double BusySeconds)
    {
        Stats.TicksOverloaded += Governor.GetShare() < 1 ? 1 : 0;
        const bool bWasOverloaded = Governor.IsOverloaded();
        Governor.NoteTick(BusySeconds, Sample.SendSeconds);
        Net->Replicator.SetSendShare(Governor.GetShare());
        Stats.SendRatePercent = static_cast<uint64>(100 * Governor.GetShare());
        if (Governor.IsOverloaded() && !bWasOverloaded)
        {
            ++Stats.Overloads;
            Log(ELogLevel::Warning,
                absl::StrFormat("overloaded: ticks take longer than their %.1f ms, so each player is now sent only "
                                "%d%% of them (MinSendRate is %g a second)",
                                1000 / Settings.TickRate, Stats.SendRatePercent, Settings.MinSendRate));
        }
        else if (bWasOverloaded && !Governor.IsOverloaded())
        {
            Log(ELogLevel::Info, "no longer overloaded: each player is sent every tick again");
        }
    }

    void TravelNow(const std::string& Level)
    {
        if (bStopped)
        {
            throw FError("the server has stopped");
        }
        Itinerary.Plan(Level);
        if (!std::exchange(bInTick, true))
        {
            Itinerary.Travel();
            bInTick = false;
        }
    }

    void WaitUntil(FTime Deadline)
    {
        for (FTime Next = Transport->Now() + PollInterval; Next + PollInterval / 2 < Deadline;
             Next = Transport->Now() + PollInterval)
        {
            Transport->WaitUntil(Next);
            FStopwatch Watch(*Transport);
            Sessions.Poll();
            PollSeconds += Watch.Lap();
        }
        Transport->WaitUntil(Deadline);
    }

    void SendCall(AActor& Actor, UObject& Target, const UFunction& Function, void* const* Arguments) override
    {
        // The call would reach clients in the next level, and bring its target along.
        if (Itinerary.IsLeaving())
        {
            ++Stats.CallsOnDeadTarget;
            return;
        }
        Net->Replicator.QueueCall(Actor, Target, Function, Arguments);
    }

    bool Travel(const FString& LevelName) override
    {
        try
        {
            Itinerary.Plan(std::string(LevelName.View()));
            return true;
        }
        catch (const FError& Error)
        {
            Log(ELogLevel::Error, std::string("cannot travel: ") + Error.what());
            return false;
        }
    }

    FString GetMapName() const override { return Itinerary.GetName(); }

    Internal::IZoneDriver* GetZoneDriver() override { return &Zones; }

    void Kick(const APlayerController& Player, const FString& Reason) override
    {
        Sessions.Kick(Player.GetActorId(), &FServerStats::KickedByGame, std::string(Reason.View()));
    }

    void OnLogout(APlayerController& Player) override
    {
        if (Saves != nullptr)
        {
            Saves->RemovePlayer(Player);
        }
    }

    const FServerSettings Settings;
    const bool bVirtualTime;
    bool bInTick = false;
    bool bStopped = false;
    Internal::FPause Pause;
    FServerStats Stats;
    FTickSample Sample;
    FSendGovernor Governor{Settings};
    /// Since the last tick.
    double PollSeconds = 0;
    const std::string WebSocketAddress;
    const std::unique_ptr<IServerTransport> Transport;
    /// Null if there are none.
    const std::unique_ptr<FBlueprints> Blueprints;
    /// Null unless it is in one.
    const std::unique_ptr<FCluster> Cluster =
        OpenCluster(Settings, {Transport->GetAddress(), Transport->GetFingerprint()}, WebSocketAddress);
    const Internal::TRoot<UWorld> World = FWorldAccess::Create(NM_DedicatedServer, this);
    /// Null if nothing is saved.
    const std::unique_ptr<FSaves> Saves;
    std::unique_ptr<FReplication> Net = std::make_unique<FReplication>(*World, Settings, Stats, *Transport);
    FSessions Sessions{*World, Net->Manifest, Net->Replicator, Saves.get(), Settings, Stats, *Transport};
    FZones Zones{*World, Sessions, Cluster.get(), Saves.get(), Settings, Stats};
    FItinerary Itinerary;
};

FServer::FServer(TSubclassOf<AGameModeBase> GameMode, const FServerSettings& Settings)
    : Impl(std::make_unique<FImpl>(GameMode, Settings, FListeners::Open(Validated(Settings)), false))
{
    Impl->Start(GameMode);
    Impl->LogAddresses();
}

FServer::FServer(TSubclassOf<AGameModeBase> GameMode, const FServerSettings& Settings,
                 std::unique_ptr<IServerTransport> Transport)
    : Impl(std::make_unique<FImpl>(GameMode, Settings, FListeners{std::move(Transport)}, true))
{
    Impl->Start(GameMode);
}

FServer::FServer(std::unique_ptr<FImpl> InImpl) : Impl(std::move(InImpl)) {}

FServer::~FServer()
{
    try
    {
        Stop();
    }
    catch (const FError&) // NOLINT(bugprone-empty-catch): a failed save has been logged.
    {
    }
}

void FServer::Run(const std::function<bool()>& ShouldContinue)
{
    const IServerTransport& Clock = *Impl->Transport;
    const FDuration StatusInterval = FromSeconds(Impl->Settings.StatusIntervalSeconds);
    FTickSchedule Schedule(Clock.Now(), Impl->Settings.TickRate);
    FStatusLine Status(Clock.Now(), GetStats());
    while (ShouldContinue())
    {
        const FTime Start = Clock.Now();
        Impl->Tick();
        const FTime End = Clock.Now();
        Impl->Stats.TicksSkipped += Schedule.Advance(End);

        Status.NoteTick(End - Start);
        if (StatusInterval > FDuration() && Status.GetAge(End) >= StatusInterval)
        {
            const std::string& Level = Impl->Itinerary.GetName();
            Log(ELogLevel::Info, Status.Describe(End, GetStats()) + (Level.empty() ? "" : ", level " + Level));
            Status = FStatusLine(End, GetStats());
        }
        Impl->WaitUntil(Schedule.GetDeadline());
    }
}

void FServer::Tick()
{
    Impl->Tick();
}

void FServer::Stop()
{
    Impl->Stop();
}

bool FServer::HasSaves() const
{
    return Impl->Saves != nullptr;
}

void FServer::Save(std::function<void(const std::string& Error)> OnDone)
{
    if (!HasSaves() || Impl->bStopped)
    {
        throw FError(HasSaves() ? "the server has stopped" : "this server saves nothing");
    }
    Impl->Saves->Request(OnDone ? std::move(OnDone) : [](const std::string& /*Error*/) {});
}

void FServer::Travel(const std::string& Level)
{
    Impl->TravelNow(Level);
}

std::vector<std::string> FServer::GetLevels() const
{
    return Impl->Itinerary.GetNames();
}

void FServer::Drain()
{
    Impl->Zones.Drain();
}

bool FServer::IsMovingPlayers() const
{
    return Impl->Zones.IsMovingPlayers();
}

UWorld& FServer::GetWorld() const
{
    return *Impl->World;
}

std::string FServer::GetAddress() const
{
    return Impl->Transport->GetAddress();
}

std::string FServer::GetWebSocketAddress() const
{
    return Impl->WebSocketAddress;
}

std::string FServer::GetFingerprint() const
{
    return Impl->Transport->GetFingerprint();
}

std::vector<FPlayerInfo> FServer::GetPlayers() const
{
    return Impl->Sessions.DescribePlayers();
}

bool FServer::Kick(FActorId Player, const std::string& Reason)
{
    return Impl->Sessions.Kick(Player, &FServerStats::KickedByAdmin, Reason);
}

FServerStats FServer::GetStats() const
{
    const FTransportStats Transport = Impl->Transport->GetStats();
    FServerStats Stats = Impl->Stats;
    Stats.Connections = Impl->Sessions.GetConnections().size();
    Stats.AwaitingResume = Impl->Sessions.GetPlayerCount() - Stats.Connections;
    Stats.Actors = Impl->Net->Replicator.GetActorCount();
    Stats.HandshakesFailed += Transport.HandshakesFailed;
    Stats.HandshakesRefused += Transport.HandshakesRefused;
    Stats.BytesSent = Transport.BytesSent;
    Stats.BytesReceived = Transport.BytesReceived;
    Stats.DatagramsDropped = Transport.DatagramsDropped;
    Stats.DatagramsUnsent = Transport.DatagramsUnsent;
    Stats.KernelDrops = Transport.KernelDrops;
    Stats.WebSockets = Transport.WebSockets;
    Stats.WebRequestsRefused = Transport.WebRequestsRefused;
    Stats.WebSocketsDropped = Transport.WebSocketsDropped;

    const FSaveStats Saves = HasSaves() ? Impl->Saves->GetStats() : FSaveStats();
    Stats.SavesWritten = Saves.Written;
    Stats.SavesFailed = Saves.Failed;
    Stats.LastSaveTime = Saves.LastTime;
    Stats.LastSaveBytes = Saves.LastBytes;
    Stats.UnsavedBytes = Saves.UnsavedBytes;

    const FBlueprintStats Blueprints = Impl->Blueprints != nullptr ? Impl->Blueprints->GetStats() : FBlueprintStats();
    Stats.BlueprintsRefused = Blueprints.Refusals;
    Stats.ScriptErrors = Blueprints.ScriptErrors;
    if (const FCluster* Cluster = Impl->Cluster.get())
    {
        Stats.Draining = Impl->Zones.IsDraining() ? 1 : 0;
        Stats.ClusterUp = Cluster->IsUp() ? 1 : 0;
        Stats.ZoneMessagesDropped += Cluster->CountLostLetters();
    }
    return Stats;
}

FTickSample FServer::GetLastTick() const
{
    return Impl->Sample;
}

std::vector<FPropertyTraffic> FServer::GetTraffic() const
{
    return Impl->Net->Replicator.GetTraffic();
}

void Internal::FServerAccess::LimitSendShare(FServer& Server, double Share)
{
    Server.Impl->Net->Replicator.LimitSendShare(Share);
}

const FServerSettings& Internal::FServerAccess::GetSettings(const FServer& Server)
{
    return Server.Impl->Settings;
}

uint64 Internal::FServerAccess::GetEpoch(const FServer& Server)
{
    return Server.Impl->Sessions.GetEpoch();
}

std::unique_ptr<FBlueprints> Internal::FServerAccess::LoadBlueprints(const UClass* GameMode,
                                                                     const FServerSettings& Settings, bool bVirtualTime,
                                                                     FBytesView State)
{
    return FBlueprints::Load({GameMode,
                              Settings.BlueprintDirectory,
                              Settings.BlueprintTexts,
                              {Settings.MaxScriptSteps, Settings.MaxScriptBytes},
                              [Settings] { MakeManifest(Settings); },
                              bVirtualTime,
                              State.empty() ? FBlueprintTexts() : DecodeHandover(State).Blueprints});
}

void Internal::FServerAccess::CheckCluster(const FServerSettings& Settings)
{
    OpenCluster(Settings, {Settings.Listen}, Settings.WebSocketListen);
}

FBytes Internal::FServerAccess::PackState(FServer& Server)
{
    return Server.Impl->HandOver();
}

void Internal::FServerAccess::SaveNow(FServer& Server)
{
    if (Server.HasSaves())
    {
        Server.Impl->Saves->SaveNow();
    }
}

void Internal::FServerAccess::DropLinks(FServer& Server)
{
    Server.Impl->Sessions.DropLinks();
}

void Internal::FServerAccess::Abandon(FServer& Server)
{
    Server.Impl->bStopped = true;
}

std::unique_ptr<FServer> Internal::FServerAccess::TakeOver(UClass& GameMode, const FServerSettings& Settings,
                                                           FBytesView State,
                                                           std::unique_ptr<IServerTransport> Transport)
{
    const bool bVirtual = Transport != nullptr;
    auto Impl = std::make_unique<FServer::FImpl>(
        &GameMode, Settings, bVirtual ? FListeners{std::move(Transport)} : FListeners::Open(Validated(Settings)),
        bVirtual, State);
    Impl->TakeOver(GameMode, State);
    bVirtual ? void() : Impl->LogAddresses();
    return std::unique_ptr<FServer>(new FServer(std::move(Impl)));
}

FBlueprints* Internal::FServerAccess::GetBlueprints(FServer& Server)
{
    return Server.Impl->Blueprints.get();
}

Internal::FPause& Internal::FServerAccess::GetPause(FServer& Server)
{
    return Server.Impl->Pause;
}

FValue Internal::FServerAccess::ExplainRelevancy(const FServer& Server, AActor& Actor, const APlayerController& Player)
{
    const std::span<FConnection* const> Connections = Server.Impl->Sessions.GetConnections();
    const auto Found = std::ranges::find(Connections, Player.GetActorId(), &FConnection::Player);
    return ReportRelevancy(Actor, Found != Connections.end() ? *Found : nullptr, Server.Impl->Settings);
}
}
