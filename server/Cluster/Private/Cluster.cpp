#include <Troupe/Cluster/Cluster.h>

#include "Routing.h"
#include "SharedStore.h"

#include <Troupe/Internal/Settings.h>

#include <absl/strings/ascii.h>

namespace Troupe
{
namespace
{
using namespace Cluster;

/// Each waits for one answer at a time, so this many players are read or written at once.
constexpr size_t NumWorkers = 8;
/// In either direction.
constexpr size_t MaxWaitingLetters = 1024;
/// So that a referral fits a packet.
constexpr size_t MaxAddressBytes = 256;

const FClusterSettings& Checked(const FClusterSettings& Settings, const FServerReferral& Way)
{
    CheckClusterName("a cluster's name (--cluster-name)", Settings.Name);
    CheckClusterName("a zone's name (--zone)", Settings.Zone);
    RequireRange("LeaseSeconds", Settings.LeaseSeconds, 2, 600);
    RequireRange("Replicas", Settings.Replicas, 0, 5);
    RequireRange("the length of an advertised address",
                 static_cast<double>(std::max(Way.Address.size(), Way.WebSocketUrl.size())), 1, MaxAddressBytes);
    FNats::Check(Settings);
    return Settings; // NOLINT(bugprone-return-const-ref-from-parameter)
}
}

void CheckClusterName(const std::string& What, const std::string& Name)
{
    constexpr size_t MaxNameBytes = 64;
    const auto IsAllowed = [](char Symbol) { return absl::ascii_isalnum(Symbol) || Symbol == '-' || Symbol == '_'; };
    if (Name.empty() || Name.size() > MaxNameBytes || !std::ranges::all_of(Name, IsAllowed))
    {
        throw FError(What + " is 1 to 64 ASCII letters, digits, hyphens and underscores, and not " +
                     FValue(Name.substr(0, 2 * MaxNameBytes)).ToJson());
    }
}

struct FCluster::FImpl
{
    /// It ends with the struct's name.
    std::string GetLetterSubject(const std::string& Zone) const
    {
        return Membership.Settings.Name + (Zone.empty() ? ".all." : ".zone." + Zone + '.');
    }

    std::string Receive(std::string_view Subject, std::string_view Json)
    {
        const std::scoped_lock Lock(LetterMutex);
        Letters.size() < MaxWaitingLetters&& Json.size() <= MaxLetterBytes
            ? Letters.push_back({std::string(Subject.substr(Subject.rfind('.') + 1)), std::string(Json)})
            : void(++LostLetters);
        return {};
    }

    FImpl(const FClusterSettings& Settings, const FServerReferral& Way, int32 Capacity)
        : Membership(Settings, Way, Capacity)
    {
    }

    std::mutex LetterMutex;
    std::vector<FLetter> Letters;
    std::atomic<uint64> LostLetters = 0;
    FLease Inherited;
    FMembership Membership;
    FWorkers Workers{NumWorkers};
    /// One, to keep their order.
    FWorkers Postman{1};
    FSharedStore Store{Membership, Workers};
};

FCluster::FCluster(const FClusterSettings& Settings, const FServerReferral& Way, int32 Capacity)
    : Impl(std::make_unique<FImpl>(Checked(Settings, Way), Way, Capacity))
{
}

FCluster::~FCluster() = default;

void FCluster::TakeOver(const FHandover& Handover)
{
    Impl->Inherited = {Handover.Lease, FTime(std::chrono::nanoseconds(Handover.LeaseEnd))};
    for (const FHandover::FPlayer& Player : Handover.Players)
    {
        Impl->Store.Adopt(Player.SaveKey, Handover.Lease.empty() ? "none" : Handover.Lease);
    }
}

void FCluster::HandOver(FHandover& Out) const
{
    const FLease Lease = Impl->Membership.GetLease();
    Out.Lease = Lease.Id;
    Out.LeaseEnd = std::chrono::nanoseconds(Lease.End.time_since_epoch()).count();
}

void FCluster::Join()
{
    const auto Subscribe = [&Self = *Impl](FNats& Nats)
    {
        for (const std::string& Zone : {std::string(), Self.Membership.Settings.Zone})
        {
            Nats.Subscribe(Self.GetLetterSubject(Zone) + '*', std::bind_front(&FImpl::Receive, &Self));
        }
    };
    Impl->Membership.Join(Impl->Inherited, Subscribe);
}

void FCluster::Close()
{
    Impl->Membership.Leave();
}

std::vector<std::string> FCluster::Tick()
{
    Impl->Membership.NoteTick();
    Impl->Workers.Poll();
    return Impl->Store.Tick();
}

IPlayerStore& FCluster::GetPlayers() const
{
    return Impl->Store;
}

bool FCluster::IsUp() const
{
    return Impl->Membership.IsUp();
}

bool FCluster::HasLease() const
{
    return !Impl->Membership.GetLease().Id.empty();
}

void FCluster::ReserveSeat(const std::string& Key, const std::string& Zone, bool bBrowser,
                           std::function<void(const FSeatOffer&)> OnOffer)
{
    Impl->Workers.Post([&Membership = Impl->Membership, Key, Zone, bBrowser, OnOffer = std::move(OnOffer)]
                       { return std::bind_front(OnOffer, FindSeat(Membership, Key, Zone, bBrowser)); });
}

void FCluster::Forward(const std::string& Key, FPassage Passage, std::function<void(bool)> OnDone)
{
    Impl->Store.Forward(Key, std::move(Passage), std::move(OnDone));
}

void FCluster::Drain()
{
    Impl->Membership.Drain();
}

bool FCluster::HasRelief() const
{
    return IsUp() && Impl->Membership.Directory.Choose(Impl->Membership.Settings.Zone, false).Server.has_value();
}

void FCluster::Post(const std::string& Zone, FLetter Letter)
{
    const auto Send = [&Self = *Impl, Zone, Letter = std::move(Letter)]
    {
        try
        {
            Self.Membership.GetNats(Self.Membership.GetLease().Id)
                ->Publish(Self.GetLetterSubject(Zone) + Letter.Struct, Letter.Json);
        }
        catch (const FError&)
        {
            ++Self.LostLetters;
        }
        return nullptr;
    };
    Impl->Postman.CountWaiting() < MaxWaitingLetters ? Impl->Postman.Post(Send) : void(++Impl->LostLetters);
}

std::vector<FLetter> FCluster::TakeLetters()
{
    const std::scoped_lock Lock(Impl->LetterMutex);
    return std::exchange(Impl->Letters, {});
}

uint64 FCluster::CountLostLetters() const
{
    return Impl->LostLetters;
}
}
