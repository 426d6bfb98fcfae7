#include "Zones.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Transport/HostAndPort.h>

namespace Troupe
{
namespace
{
/// Each costs another server a handshake and a login.
constexpr size_t MaxDrainedAtOnce = 32;
constexpr FDuration DrainInterval = std::chrono::milliseconds(100);

std::string RequireReachable(const std::string& Bound, const std::string& Flag)
{
    return !Bound.starts_with("0.0.0.0:") && !Bound.starts_with("[::]:") && !Bound.ends_with(":0")
               ? Bound
               : throw FError("clients cannot be sent to " + Bound + ": say with " + Flag + " where they reach it");
}
}

std::unique_ptr<FCluster> OpenCluster(const FServerSettings& Settings, const FServerReferral& Bound,
                                      const std::string& WebSocketAddress)
{
    FClusterSettings Cluster = Settings.Cluster;
    if (Cluster.Urls.empty())
    {
        return nullptr;
    }
    if (Cluster.Name.empty())
    {
        Cluster.Name = Settings.GameName.empty() ? "troupe" : Settings.GameName;
    }
    const std::string& Address = Cluster.AdvertisedAddress.empty() ? Bound.Address : Cluster.AdvertisedAddress;
    FServerReferral Way{RequireReachable(FHostAndPort::Parse(Address).ToString(), "--advertise"), Bound.Fingerprint,
                        Cluster.AdvertisedWebSocketUrl};
    if (Way.WebSocketUrl.empty() && !WebSocketAddress.empty())
    {
        Way.WebSocketUrl = (Settings.CertificateFile.empty() ? "ws://" : "wss://") +
                           RequireReachable(WebSocketAddress, "--advertise-ws") + "/ws";
    }
    if (!Way.WebSocketUrl.empty() && !Way.WebSocketUrl.starts_with("ws://") && !Way.WebSocketUrl.starts_with("wss://"))
    {
        throw FError("--advertise-ws takes a URL such as wss://HOST:PORT/ws");
    }
    return std::make_unique<FCluster>(Cluster, Way, Settings.MaxConnections);
}

FZones::FZones(UWorld& InWorld, FSessions& InSessions, FCluster* InCluster, FSaves* InSaves,
               const FServerSettings& Settings, FServerStats& InStats)
    : World(InWorld), Sessions(InSessions), Cluster(InCluster), Saves(InSaves),
      Zone(Cluster != nullptr ? Settings.Cluster.Zone : ""), Stats(InStats)
{
}

void FZones::Tick(FTime Now)
{
    if (Cluster != nullptr)
    {
        Sessions.Evict(Cluster->Tick());
    }
    for (FTrip& Trip : std::exchange(Answered, {}))
    {
        Finish(Trip);
    }
    if (bDraining && Now >= NextDrainAt)
    {
        MoveSomeAway(Now);
    }
    PostOffice.Deliver();
}

void FZones::TravelToZone(APlayerController& Player, const FString& To, const FVector& Location)
{
    CheckClusterName("a zone's name", std::string(To.View()));
    FTrip Trip{&Player, Player.GetActorId(), {std::string(To.View()), Location}};
    if (Cluster == nullptr)
    {
        Trip.Offer = {EZoneTravelFailure::NoCluster, "this server is in no cluster"};
    }
    else if (Asking.contains(Trip.Id))
    {
        Trip.Offer = {EZoneTravelFailure::AlreadyTravelling, "the player is already on its way"};
    }
    Trip.Offer.Failure || Trip.Passage.Zone == Zone ? Answered.push_back(Trip) : Begin(Trip);
}

void FZones::Begin(const FTrip& Trip)
{
    const std::optional<FSessions::FWhoIs> Who = Sessions.Identify(Trip.Id);
    if (!Who)
    {
        return;
    }
    // A worker holds the callback for a while, so that must not hold a weak pointer.
    Cluster->ReserveSeat(Who->Key, Trip.Passage.Zone, Who->bBrowser, [this, Id = Trip.Id](const FSeatOffer& Offer)
                         { Answered.emplace_back(std::move(Asking.extract(Id).mapped())).Offer = Offer; });
    Asking[Trip.Id] = Trip;
}

void FZones::Finish(FTrip& Trip)
{
    APlayerController* Player = Trip.Player.Get();
    const std::optional<FSessions::FWhoIs> Who = Sessions.Identify(Trip.Id);
    AGameModeBase* Mode = World.GetAuthGameMode();
    if (Player == nullptr || !Who)
    {
        return;
    }
    // With room for what Logout may add.
    if (!Trip.Offer.Way.Address.empty() && Saves->MeasurePlayer(*Player) > Trip.Offer.MaxBytes / 4 * 3)
    {
        Trip.Offer = {EZoneTravelFailure::TooLarge, "the player is too large to travel"};
    }
    if (const std::optional<EZoneTravelFailure> Failure = Trip.Offer.Failure)
    {
        if (Trip.Passage.Arrival && Mode != nullptr)
        {
            ++Stats.ZoneTravelsFailed;
            Internal::RunGameCode(
                *Mode, "OnZoneTravelFailed",
                [&] { Mode->OnZoneTravelFailed(Player, Trip.Passage.Zone, *Failure, Trip.Offer.Reason); });
        }
    }
    else if (!Trip.Offer.Way.Address.empty())
    {
        Depart(Trip, *Who);
    }
    // It is in that zone already.
    else if (APawn* Pawn = Player->GetPawn(); Pawn != nullptr && Trip.Passage.Arrival)
    {
        Pawn->TeleportTo(*Trip.Passage.Arrival, Pawn->GetActorRotation());
    }
}

void FZones::Depart(FTrip& Trip, const FSessions::FWhoIs& Who)
{
    Trip.Offer.Way.Pass = Trip.Passage.Pass = FSessions::MakePass(Who.Name);
    ++NumParked;
    ++Stats.ZoneDepartures;
    Log(ELogLevel::Debug, Who.Name + " leaves for " + Trip.Passage.Zone + " at " + Trip.Offer.Way.Address);
    Cluster->Forward(Who.Key, Trip.Passage,
                     [this, Peer = Who.Peer, Way = Trip.Offer.Way, To = Trip.Passage.Zone](bool bWritten)
                     {
                         --NumParked;
                         Sessions.SendOn(Peer, "on the way to the zone " + To, bWritten ? &Way : nullptr);
                     });
    Sessions.Detach(Trip.Id);
}

void FZones::Drain()
{
    if (Cluster == nullptr)
    {
        throw FError("only a server in a cluster can be drained");
    }
    if (!std::exchange(bDraining, true))
    {
        Log(ELogLevel::Info, "draining: players move to other instances of " + Zone);
        Cluster->Drain();
    }
}

bool FZones::IsMovingPlayers() const
{
    if (!bDraining || NumParked > 0 || !Asking.empty())
    {
        return bDraining;
    }
    const bool bAny = Sessions.GetPlayerCount() > 0;
    return Cluster->IsUp() ? bAny && Cluster->HasRelief()
                           : Cluster->HasLease() && (bAny || Saves->GetStats().UnsavedBytes > 0);
}

void FZones::MoveSomeAway(FTime Now)
{
    NextDrainAt = Now + DrainInterval;
    std::vector<FPlayerInfo> Players = Cluster->HasRelief() ? Sessions.DescribePlayers() : std::vector<FPlayerInfo>();
    // In turn, so that those who cannot move hold nobody up.
    DrainTurn = (DrainTurn + MaxDrainedAtOnce) % std::max<size_t>(Players.size(), 1);
    std::ranges::rotate(Players, Players.begin() + static_cast<ptrdiff_t>(DrainTurn));
    for (const FPlayerInfo& Info : Players)
    {
        if (Asking.size() < MaxDrainedAtOnce && !Asking.contains(Info.Id))
        {
            Begin({Cast<APlayerController>(World.FindActor(Info.Id)), Info.Id, {Zone}});
        }
    }
}

void FZones::Publish(const Internal::FType& Type, const void* Value, const FString& To)
{
    PostOffice.Publish(Type, Value, std::string(To.View()));
}

void FZones::Subscribe(const Internal::FType& Type, UObject& Listener, std::function<void(const void*)> Function)
{
    PostOffice.Subscribe(Type, Listener, std::move(Function));
}
}
