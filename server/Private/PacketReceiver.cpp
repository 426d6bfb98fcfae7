#include "PacketReceiver.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Protocol/Bits.h>

namespace Troupe
{
void FPacketReceiver::EndPoll(FServerStats& OutStats)
{
    OutStats.MessagesMalformed += std::exchange(MessagesMalformed, 0);
    OutStats.CallsOverRate += std::exchange(CallsOverRate, 0);
}

void FPacketReceiver::Prefetch(FPeerId Peer, int32 Lead) const
{
    if (Lead > 2)
    {
        return PrefetchKey(Connections, Peer);
    }
    if (const auto Found = Connections.find(Peer); Found != Connections.end())
    {
        Lead == 2 ? Found->second->PrefetchLink() : Found->second->Channel.PrefetchAcknowledged();
    }
}

void FPacketReceiver::OnMessage(FPeerId Peer, FBytesView Message)
{
    const FPacket* Packet = Codec.DecodePacket(Message);
    FConnection& Connection = *Connections.at(Peer);
    if (Packet == nullptr)
    {
        ++MessagesMalformed;
        if (IsStream(Peer))
        {
            Connection.End(&FServerStats::KickedForProtocol, "a message is not a Packet");
        }
        return;
    }
    Connection.Meter.BytesReceived += Message.size();
    Connection.bLeft |= Packet->Goodbye.has_value();
    const bool bOfEarlierEpoch = Packet->Tick < Connection.Channel.GetEpochTick();
    if (Packet->Sequence == 0 || bOfEarlierEpoch || Connection.Ending || !Connection.Channel.IsNew(Packet->Sequence))
    {
        return;
    }
    try
    {
        Receive(Connection, *Packet);
    }
    catch (const FError& Error)
    {
        Connection.End(&FServerStats::KickedForProtocol, Error.what());
    }
}

void FPacketReceiver::Receive(FConnection& Connection, const FPacket& Packet)
{
    if (Packet.HasState() ||
        std::ranges::any_of(Packet.Chunks, [](const FChunk& Chunk) { return Chunk.Lane != ELane::Calls; }))
    {
        ThrowMalformed("a client cannot send state");
    }
    const uint64 Progress = Connection.GetProgress();
    Connection.Channel.Receive(Packet, Now);
    Connection.HeardAt = Connection.GetProgress() != Progress ? Now : Connection.HeardAt;
    Connection.Meter.Excused += Connection.Budget.NoteOvertaken(Packet.Overtaken);
    Connection.Channel.Acknowledge(Packet);
    if (Connection.Channel.GetReceiver(ELane::Calls).GetBacklog() > static_cast<size_t>(Settings.MaxReceiveQueueBytes))
    {
        Connection.End(&FServerStats::KickedForBacklog, "reliable RPCs outran the rate limit (MaxReceiveQueueBytes)");
    }
    for (const FCall& Call : Packet.Calls)
    {
        if (!Connection.CallLimit.CanAfford())
        {
            ++CallsOverRate;
            continue;
        }
        Connection.CallLimit.Charge(Call.Arguments.size());
        Connection.UnreliableCalls.Push(Call);
    }
}
}
