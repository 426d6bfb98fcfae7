#include "Routing.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Transport/Secrets.h>

#include <absl/strings/str_cat.h>

#include <ctime>

namespace Troupe::Cluster
{
namespace
{
using enum FPlayerReading::EOutcome;

/// Of a claim that others get ahead of, and of instances that turn out to be full or down.
constexpr int32 MaxTries = 3;

FRouted Refer(const FServerEntry& Server, bool bBrowser)
{
    if (bBrowser && Server.Way.WebSocketUrl.empty())
    {
        return {{Unavailable, "this player is on a server that takes no browsers"}};
    }
    return {{.Outcome = Referred, .Reason = "on the way to the zone " + Server.Zone, .Referral = Server.Way}};
}

class FRouter
{
public:
    FRouter(FMembership& InMembership, const std::string& InLease, const FPlayerRequest& InRequest)
        : Membership(InMembership), Lease(InLease), Request(InRequest)
    {
    }

    /// Nothing if another server has changed the record meanwhile.
    std::optional<FRouted> Try()
    {
        FPlayerRecord Record = Players.Read(Request.Key);
        if (!Request.Pass.empty() &&
            (!AreSecretsEqual(Record.Pass, Request.Pass) || std::time(nullptr) > Record.PassEnd))
        {
            return FRouted{{BadPass, "the pass has been used, or has expired"}};
        }
        if (!Record.Holder.empty() && Record.Holder != Lease)
        {
            if (const std::optional<FServerEntry> Holder = Membership.Directory.FindByLease(Record.Holder))
            {
                return Refer(*Holder, Request.bBrowser);
            }
            if (const std::optional<FDuration> Left = Membership.FindLease(*Nats, Record.Holder))
            {
                return FRouted{{Unavailable, absl::StrCat("this player's server does not answer: try again in ",
                                                          ToSeconds(*Left), " seconds")}};
            }
        }
        const FServerEntry Self = Membership.Describe();
        Record.Zone = Record.Zone.empty() ? Self.Zone : Record.Zone;
        const FDirectory::FChoice Other = Membership.Directory.Choose(Record.Zone, Request.bBrowser);
        const bool bOwnZone = Record.Zone == Self.Zone && !Self.bDraining;
        // One who has been sent here stays, or servers with different news could pass it back and forth.
        const bool bBest =
            Request.bReferred || Record.Holder == Lease || !Other.Server || GetLoad(Self) <= GetLoad(*Other.Server);
        return bOwnZone && bBest && Membership.Seats.Take(Request.Key) ? Take(std::move(Record))
                                                                       : SendOn(std::move(Record), Other, bOwnZone);
    }

private:
    std::optional<FRouted> Take(FPlayerRecord Record)
    {
        Record.Holder = Lease;
        Record.Pass.clear();
        const std::optional<FPlayerRecord> Taken = Players.Replace(Request.Key, std::move(Record));
        return Taken ? std::optional(FRouted{{.Document = Taken->Document, .Arrival = Taken->Arrival}, *Taken})
                     : std::nullopt;
    }

    std::optional<FRouted> SendOn(FPlayerRecord Record, const FDirectory::FChoice& Other, bool bOwnZone)
    {
        if (!Other.Server)
        {
            return bOwnZone || Other.bFull ? FRouted{{Full, "the zone " + Record.Zone + " is full"}}
                                           : FRouted{{Unavailable, "the zone " + Record.Zone + " is down"}};
        }
        // A claim whose answer was lost has left it in this server's name, and others would send it back.
        if (std::exchange(Record.Holder, "") == Lease && !Players.Replace(Request.Key, Record))
        {
            return std::nullopt;
        }
        Membership.Directory.NoteSent(Other.Server->Id);
        return Refer(*Other.Server, Request.bBrowser);
    }

    FMembership& Membership;
    const std::string& Lease;
    const FPlayerRequest& Request;
    const std::shared_ptr<const FNats> Nats = Membership.GetNats(Lease);
    const FPlayerBucket Players = Membership.GetPlayers(*Nats);
};

/// Keeps the directory up to date with the answer.
bool AskForSeat(FMembership& Membership, const FNats& Nats, const FServerEntry& Server, const std::string& Key)
{
    try
    {
        const bool bReserved = Membership.Reserve(Nats, Server, Key);
        bReserved ? Membership.Directory.NoteSent(Server.Id) : Membership.Directory.NoteFull(Server.Id);
        return bReserved;
    }
    catch (const FError&)
    {
        Membership.Directory.Forget(Server.Id);
        return false;
    }
}
}

FRouted RoutePlayer(FMembership& Membership, const std::string& Lease, const FPlayerRequest& Request)
{
    FRouted Routed{{Unavailable, "this player is joining somewhere else"}};
    try
    {
        for (int32 Tries = 0; Tries < MaxTries; ++Tries)
        {
            if (std::optional<FRouted> Outcome = FRouter(Membership, Lease, Request).Try())
            {
                return *std::move(Outcome);
            }
            Membership.Seats.Free(Request.Key);
        }
    }
    catch (const FUnreadableError& Error)
    {
        Routed = {{Damaged, Error.what()}};
    }
    catch (const FError& Error)
    {
        Log(ELogLevel::Debug, "cannot claim " + Request.Key + ": " + Error.what());
        Routed = {{Unavailable, ClusterAway}};
    }
    Membership.Seats.Free(Request.Key);
    return Routed;
}

FSeatOffer FindSeat(FMembership& Membership, const std::string& Key, const std::string& Zone, bool bBrowser)
{
    std::shared_ptr<const FNats> Nats;
    try
    {
        Nats = Membership.GetNats(Membership.GetLease().Id);
        // The players' bucket may be without a leader though the servers' has one. Better to know before it leaves.
        Membership.GetPlayers(*Nats).Read(Key);
    }
    catch (const FError&)
    {
        return {EZoneTravelFailure::NoCluster, ClusterAway};
    }
    FDirectory::FChoice Choice = Membership.Directory.Choose(Zone, bBrowser);
    for (int32 Tries = 0; Tries < MaxTries && Choice.Server; ++Tries)
    {
        if (AskForSeat(Membership, *Nats, *Choice.Server, Key))
        {
            return {.Way = Choice.Server->Way, .MaxBytes = Membership.GetPlayers(*Nats).GetMaxDocumentBytes()};
        }
        Choice = Membership.Directory.Choose(Zone, bBrowser);
    }
    return Choice.bFull ? FSeatOffer{EZoneTravelFailure::ZoneFull, "the zone " + Zone + " is full"}
                        : FSeatOffer{EZoneTravelFailure::ZoneDown, "the zone " + Zone + " is down"};
}
}
