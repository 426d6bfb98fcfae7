#include "Udp/Acceptor.h"

#include <absl/hash/hash.h>
#include <absl/types/span.h>
#include <openssl/err.h>

#include <algorithm>

namespace Troupe
{
namespace
{
/// Several seconds' worth at the highest rate of joins.
constexpr size_t MaxRecentlyOpened = 16384;
}

FAcceptor::FAcceptor(const FServerContext& InContext, FSendBatch& InBatch, size_t InMaxPending, FDuration InTimeout)
    : Context(InContext), Batch(InBatch), MaxPending(InMaxPending), Timeout(InTimeout),
      Listener(std::make_unique<FPeer>(Context))
{
}

std::unique_ptr<FPeer> FAcceptor::Receive(FTime Now, const FRoute& Route, FBytesView Datagram)
{
    std::unique_ptr<FPeer> Opened;
    bool bDropped = false;
    while (const std::optional<FRecord> Record = FRecord::Take(Datagram))
    {
        const auto Entry = Pending.find(Route.Remote);
        ERecordOutcome Outcome = ERecordOutcome::Dropped;
        if (!Record->GetHelloRandom().empty())
        {
            Outcome = Greet(Now, Route, *Record);
        }
        else if (Entry != Pending.end())
        {
            FPlaintext Unused;
            Outcome = Entry->second.Peer->Session.Receive(*Record, Unused, Batch.GetRecords());
        }

        bDropped |= Outcome == ERecordOutcome::Dropped;
        if (Outcome == ERecordOutcome::Ended)
        {
            Fail(Pending.find(Route.Remote));
        }
        else if (Outcome == ERecordOutcome::Opened)
        {
            RememberOpened(Entry->second.Attempt);
            Opened = Remove(Entry);
        }
    }
    ERR_clear_error();
    Stats.DatagramsDropped += bDropped || !Datagram.empty();
    return Opened;
}

void FAcceptor::Tick(FTime Now)
{
    for (auto Next = Pending.begin(); Next != Pending.end();)
    {
        const auto Entry = Next++;
        FPeer& Peer = *Entry->second.Peer;
        const bool bAlive = Now < Entry->second.Deadline && Peer.Session.Retransmit(Batch.GetRecords());
        Batch.Commit(Peer.Route);
        if (!bAlive)
        {
            Fail(Entry);
        }
    }
}

ERecordOutcome FAcceptor::Greet(FTime Now, const FRoute& Route, const FRecord& Hello)
{
    const FBytesView Random = Hello.GetHelloRandom();
    const FAttemptId Attempt = absl::HashOf(Route.Remote, absl::MakeConstSpan(Random.data(), Random.size()));
    const auto Entry = Pending.find(Route.Remote);
    if ((Entry != Pending.end() && Entry->second.Attempt == Attempt) || RecentlyOpened.contains(Attempt))
    {
        return ERecordOutcome::Dropped;
    }

    Listener->Route = Route;
    const size_t BytesBefore = Batch.GetRecords().size();
    if (!Listener->Session.Listen(Hello, Batch.GetRecords()))
    {
        const bool bSentCookie = Batch.GetRecords().size() > BytesBefore;
        return bSentCookie ? ERecordOutcome::Absorbed : ERecordOutcome::Dropped;
    }

    std::unique_ptr<FPeer> Peer = std::exchange(Listener, std::make_unique<FPeer>(Context));
    if (!MakeRoomFor(Route.Remote))
    {
        Stats.HandshakesRefused += 1;
        return ERecordOutcome::Absorbed;
    }
    const bool bAccepted = Peer->Session.Accept(Batch.GetRecords());
    Pending[Route.Remote] = {Attempt, std::move(Peer), Now + Timeout};
    PendingPerSite[Route.Remote.GetSite()] += 1;
    return bAccepted ? ERecordOutcome::Absorbed : ERecordOutcome::Ended;
}

void FAcceptor::RememberOpened(FAttemptId Attempt)
{
    RecentlyOpened.insert(Attempt);
    OpeningOrder.push_back(Attempt);
    if (OpeningOrder.size() > MaxRecentlyOpened)
    {
        RecentlyOpened.erase(OpeningOrder.front());
        OpeningOrder.pop_front();
    }
}

/// One site may fill the table, as a load test does, but it gives way to anybody else: it cannot lock players out.
bool FAcceptor::MakeRoomFor(const FEndpoint& Newcomer)
{
    if (const auto Abandoned = Pending.find(Newcomer); Abandoned != Pending.end())
    {
        Fail(Abandoned);
    }
    if (Pending.size() < MaxPending)
    {
        return true;
    }
    const auto ByCount = [](const auto& A, const auto& B) { return A.second < B.second; };
    const auto Busiest = std::max_element(PendingPerSite.begin(), PendingPerSite.end(), ByCount);
    const auto Own = PendingPerSite.find(Newcomer.GetSite());
    if (Busiest->second <= 1 + (Own == PendingPerSite.end() ? 0 : Own->second))
    {
        return false;
    }
    const auto IsBusiest = [&](const auto& Entry) { return Entry.first.GetSite() == Busiest->first; };
    Fail(std::find_if(Pending.begin(), Pending.end(), IsBusiest));
    return true;
}

std::unique_ptr<FPeer> FAcceptor::Remove(FPendingMap::iterator Entry)
{
    const auto Site = PendingPerSite.find(Entry->first.GetSite());
    if (--Site->second == 0)
    {
        PendingPerSite.erase(Site);
    }
    return std::move(Pending.extract(Entry).mapped().Peer);
}

void FAcceptor::Fail(FPendingMap::iterator Entry)
{
    Stats.HandshakesFailed += 1;
    Remove(Entry);
}
}
