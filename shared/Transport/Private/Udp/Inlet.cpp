#include "Udp/Inlet.h"

#include <Troupe/Internal/Prefetch.h>

namespace Troupe
{
namespace
{
/// One poll reads this many datagrams from a socket, and this many more for each session. The rest wait for the next.
constexpr size_t DatagramsPerPoll = 4096;
constexpr size_t DatagramsPerPollAndPeer = 4;
constexpr size_t ManyLeftovers = 256;
}

void FInlet::Read(IServerTransport::IReceiver& Receiver)
{
    while (!bDone && Leftovers.Count() < ManyLeftovers)
    {
        std::error_code Ignored;
        const size_t Count = Batch.Receive(Socket, Ignored);
        ReadInPoll += Count;
        bDone = Count < DatagramsPerBatch || ReadInPoll >= DatagramsPerPoll + DatagramsPerPollAndPeer * Peers.Count();
        DeliverBatch(Count, Receiver);
    }
}

void FInlet::BeginNextPoll()
{
    ReadInPoll = 0;
    bDone = false;
}

void FInlet::DeliverBatch(size_t Count, IServerTransport::IReceiver& Receiver)
{
    std::array<FPeerId, DatagramsPerBatch> Ids{};
    const auto GetLines = [&](size_t Index)
    { return std::span<const void* const>(Peers.GetFootprint(Ids[Index]).ToOpen); };
    Pipeline(
        Count, [&](size_t Index) { Peers.Prefetch(Batch.GetSender(Index)); },
        [&](size_t Index)
        {
            Ids[Index] = Peers.FindId(Batch.GetSender(Index));
            Receiver.Prefetch(Ids[Index], 3);
        },
        [&](size_t Index)
        {
            Prefetch(GetLines(Index));
            Receiver.Prefetch(Ids[Index], 2);
        },
        [&](size_t Index)
        {
            Receiver.Prefetch(Ids[Index], 1);
            PrefetchLines(GetLines(Index));
        },
        [&](size_t Index)
        {
            const FBytesView Datagram = Batch.GetDatagram(Index);
            Stats.DatagramsReceived += 1;
            Stats.BytesReceived += Datagram.size();
            const bool bDelayed = !Delayed.empty() && Delayed.contains(Ids[Index]);
            if (bDelayed || !TryToDeliver(Ids[Index], Datagram, Receiver)) [[unlikely]]
            {
                Leftovers.Push(Batch.GetRoute(Index), Datagram);
                Delayed.insert(Ids[Index]);
            }
        });
}

/// A record that does not open is left over too: it may be for a newer session from the same address.
bool FInlet::TryToDeliver(FPeerId Id, FBytesView Datagram, IServerTransport::IReceiver& Receiver)
{
    FPeer* Peer = Peers.Find(Id);
    const std::optional<FRecord> Record = FRecord::Take(Datagram);
    const bool bOneMessage = Record && Record->GetType() == ERecordType::Message && Datagram.empty();
    if (!bOneMessage || Peer == nullptr || Peer->Home != Number || !Receiver.Accepts(Id))
    {
        return false;
    }
    if (Peer->Session.Receive(*Record, Plaintext, Unsent) != ERecordOutcome::Message)
    {
        Unsent.clear();
        return false;
    }
    Receiver.OnMessage(Id, Plaintext.GetView());
    return true;
}
}
