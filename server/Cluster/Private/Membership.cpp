#include "Membership.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Transport/Secrets.h>

#include <absl/strings/str_cat.h>

namespace Troupe::Cluster
{
namespace
{
using namespace std::chrono_literals;
using FClock = std::chrono::steady_clock;

constexpr FDuration RenewalInterval = 500ms;
constexpr FDuration JoinPatience = 10s;
constexpr FDuration ComplaintInterval = 30s;
constexpr FDuration PlayersCheckInterval = 3s;
constexpr FDuration StuckTime = 5s;
/// The rest is for the tick that is under way, and for clocks that run at different rates.
constexpr double LeaseShare = 0.9;

std::string MakeId()
{
    return absl::StrCat(absl::Hex(RandomWord(), absl::kZeroPad16));
}
}

FMembership::FMembership(FClusterSettings InSettings, const FServerReferral& Way, int32 Capacity)
    : Settings(std::move(InSettings)), Seats(Capacity),
      Self{.Id = MakeId(), .Zone = Settings.Zone, .Way = Way, .Capacity = Capacity}
{
}

void FMembership::Join(FLease Inherited, std::function<void(FNats&)> InOnConnected)
{
    Lease = std::move(Inherited);
    OnConnected = std::move(InOnConnected);
    NoteTick();
    Thread = std::jthread([this](const std::stop_token& Stop) { Run(Stop); });
    std::unique_lock Lock(Mutex);
    Changed.wait_for(Lock, JoinPatience, [this] { return bTried; });
}

void FMembership::Leave()
{
    Thread = {};
    FServerEntry Entry = Describe();
    Entry.bStopped = true;
    try
    {
        GetNats(Entry.Lease)->Put(GetServersBucket(), Entry.Lease, EncodeEntry(Entry));
    }
    catch (const FError&) // NOLINT(bugprone-empty-catch): the entry expires by itself.
    {
    }
    const std::scoped_lock Lock(Mutex);
    Lease = {};
}

FLease FMembership::GetLease() const
{
    const std::scoped_lock Lock(Mutex);
    return FClock::now() < Lease.End ? Lease : FLease();
}

bool FMembership::IsUp() const
{
    const std::scoped_lock Lock(Mutex);
    return Trouble.empty() && FClock::now() < Lease.End;
}

std::shared_ptr<const FNats> FMembership::GetNats(const std::string& LeaseId) const
{
    const std::scoped_lock Lock(Mutex);
    if (!Trouble.empty() || Lease.Id != LeaseId || FClock::now() >= Lease.End)
    {
        throw FError(Trouble.empty() ? "the lease has run out" : Trouble);
    }
    return Connection;
}

FServerEntry FMembership::Describe()
{
    FServerEntry Entry = Self;
    Entry.Lease = GetLease().Id;
    Entry.Players = Seats.Count();
    Entry.bDraining = bDraining;
    return Entry;
}

std::optional<FDuration> FMembership::FindLease(const FNats& Nats, const std::string& LeaseId)
{
    const auto IsThere = [&]
    {
        const std::optional<FBucketValue> Value = Nats.GetLast(GetServersBucket(), LeaseId);
        return Value && !DecodeEntry(Value->Data).value_or(FServerEntry()).bStopped;
    };
    // A new leader may not have caught up with the latest renewal. One that has taken a write has.
    if (!IsThere() && (Nats.Put(GetServersBucket(), "barrier", "{}"), !IsThere()))
    {
        return std::nullopt;
    }
    const std::scoped_lock Lock(Mutex);
    return LeaseTime;
}

bool FMembership::Reserve(const FNats& Nats, const FServerEntry& Server, const std::string& Key) const
{
    return Nats.Request(Settings.Name + ".seat." + Server.Id, Key) == "yes";
}

void FMembership::Hear(std::string_view Json, bool bLive)
{
    std::optional<FServerEntry> Entry = DecodeEntry(Json);
    if (Entry && Entry->Way.Address != Self.Way.Address)
    {
        Directory.Note(*std::move(Entry));
    }
    // One from the bucket is that of an earlier process, and a server does not hear its own renewals.
    else if (Entry && bLive && Entry->Id != Self.Id && !bHeardTwin.exchange(true))
    {
        Log(ELogLevel::Warning, "a server of the zone " + Entry->Zone + " advertises " + Self.Way.Address +
                                    " too, so neither can send players to the other (--advertise)");
    }
}

std::shared_ptr<FNats> FMembership::Connect()
{
    auto Nats = std::make_shared<FNats>(Settings);
    // Cheaper than a watcher, and with no consumer to lose in a failover. A renewal that is missed is soon repeated.
    Nats->Subscribe(FNats::GetSubject(GetServersBucket(), "*"),
                    [this](std::string_view /*Subject*/, std::string_view Json)
                    { return Hear(Json, true), std::string(); });
    Nats->Subscribe(Settings.Name + ".seat." + Self.Id, [this](std::string_view /*Subject*/, std::string_view Key)
                    { return !bDraining && IsUp() && Seats.Reserve(std::string(Key)) ? "yes" : "no"; });
    OnConnected(*Nats);
    return Nats;
}

FDuration FMembership::OpenServers()
{
    const std::string Bucket = GetServersBucket();
    const FBucketState State =
        Connection->OpenBucket(Bucket, {1, FromSeconds(Settings.LeaseSeconds), Settings.Replicas});
    for (uint64 Seen = 0; Seen < State.LastRevision;)
    {
        const FBucketValue Value = Connection->GetNext(Bucket, "*", Seen).value_or(FBucketValue{State.LastRevision});
        Hear(Value.Data, false);
        Seen = Value.Revision;
    }
    return State.Expiry;
}

void FMembership::CheckPlayers()
{
    if (FClock::now() < NextPlayersCheck)
    {
        return;
    }
    const FBucketShape Shape{FPlayerBucket::History, {}, Settings.Replicas};
    const uint64 Revision = Connection->OpenBucket(GetPlayersBucket(Settings), Shape).LastRevision;
    NextPlayersCheck = FClock::now() + PlayersCheckInterval;
    if (Revision < std::exchange(PlayersRevision, Revision))
    {
        Log(ELogLevel::Error, "the bucket of players has been deleted, or set back");
        const std::scoped_lock Lock(Mutex);
        Lease = {};
    }
}

bool FMembership::WriteEntry(const FServerEntry& Entry, bool bNew)
{
    const std::string Bucket = GetServersBucket();
    if (bNew)
    {
        EntryRevision = Connection->Put(Bucket, Entry.Lease, EncodeEntry(Entry));
        return true;
    }
    // By compare-and-set, since NATS may have expired the entry though this host's clock, having stood still, says no.
    const uint64 Before = std::exchange(EntryRevision, 0);
    const std::optional<FBucketValue> Last =
        Before != 0 ? FBucketValue{Before} : Connection->GetLast(Bucket, Entry.Lease);
    if (!Last)
    {
        return false;
    }
    EntryRevision = Connection->Update(Bucket, Entry.Lease, EncodeEntry(Entry), Last->Revision).value_or(0);
    if (EntryRevision == 0)
    {
        return Before != 0 ? WriteEntry(Entry, false) : throw FError("the bucket's leader is behind");
    }
    // In a bucket that was made anew, others may have found no entry meanwhile.
    return EntryRevision > Last->Revision;
}

void FMembership::Renew()
{
    // Only this thread writes these, so it reads them without the lock.
    if (Connection == nullptr || Connection->IsClosed())
    {
        std::shared_ptr<FNats> Made = Connect();
        const std::scoped_lock Lock(Mutex);
        Connection.swap(Made);
    }
    const FDuration Time = FClock::now() >= Lease.End || LeaseTime == FDuration() ? OpenServers() : LeaseTime;
    CheckPlayers();

    FServerEntry Entry = Describe();
    const bool bNew = Entry.Lease.empty();
    Entry.Lease = bNew ? MakeId() : Entry.Lease;
    const FTime SentAt = FClock::now();
    const bool bRenewed = WriteEntry(Entry, bNew);

    const std::scoped_lock Lock(Mutex);
    LeaseTime = Time;
    if (!bNew && (!bRenewed || FClock::now() >= Lease.End))
    {
        Lease = {};
        throw FError("the lease has run out");
    }
    Lease = {Entry.Lease, SentAt + FromSeconds(LeaseShare * ToSeconds(Time))};
    if (!std::exchange(Trouble, "").empty())
    {
        NextComplaint = {};
        Log(ELogLevel::Info, absl::StrCat("in the cluster ", Settings.Name, " as the zone ", Settings.Zone,
                                          ", with a lease of ", ToSeconds(Time), " s"));
    }
}

void FMembership::NoteTrouble(const std::string& Cause)
{
    if (FClock::now() >= NextComplaint)
    {
        NextComplaint = FClock::now() + ComplaintInterval;
        Log(ELogLevel::Warning, "NATS is away, so travel and joins are refused until it is back: " + Cause);
    }
    const std::scoped_lock Lock(Mutex);
    Trouble = Cause;
}

void FMembership::Run(const std::stop_token& Stop)
{
    while (!Stop.stop_requested())
    {
        const FTime Start = FClock::now();
        try
        {
            Start - TickedAt.load() < StuckTime ? Renew() : void();
        }
        catch (const FError& Error)
        {
            NoteTrouble(Error.what());
        }
        std::unique_lock Lock(Mutex);
        bTried = true;
        Changed.notify_all();
        Changed.wait_until(Lock, Stop, Start + RenewalInterval, [] { return false; });
    }
}
}
