#include "Udp/SendBatch.h"

#include "Dtls/Record.h"
#include "Udp/PacketInfo.h"

#include <algorithm>
#include <cerrno>

namespace Troupe
{
FSendBatch::FSendBatch(const FSocket& Socket) : Handle(Socket.GetHandle())
{
    Records.reserve(Capacity * MaxDatagramBytes);
    Entries.reserve(Capacity);
}

void FSendBatch::Commit(const FRoute& Route)
{
    for (FBytesView Rest = FBytesView(Records).subspan(CommittedBytes); !Rest.empty();)
    {
        const size_t Size = FRecord::TakeDatagram(Rest).size();
        Entries.push_back({Route, CommittedBytes, Size});
        CommittedBytes += Size;
    }
    if (Entries.size() >= Capacity)
    {
        Flush();
    }
}

void FSendBatch::Flush()
{
    for (size_t First = 0; First < Entries.size(); First += Capacity)
    {
        Transmit(std::span(Entries).subspan(First, std::min(Capacity, Entries.size() - First)));
    }
    Entries.clear();
    Records.clear();
    CommittedBytes = 0;
}

void FSendBatch::Transmit(std::span<FEntry> Chunk)
{
    std::array<mmsghdr, Capacity> Headers;
    std::array<iovec, Capacity> Vectors;
    std::array<FPacketInfo, Capacity> Infos;
    for (size_t Index = 0; Index < Chunk.size(); ++Index)
    {
        auto& [Route, Offset, Size] = Chunk[Index];
        Vectors[Index] = {&Records[Offset], Size};
        Headers[Index].msg_hdr = {.msg_name = Route.Remote.GetNative(),
                                  .msg_namelen = Route.Remote.GetNativeSize(),
                                  .msg_iov = &Vectors[Index],
                                  .msg_iovlen = 1};
        if (Route.Local)
        {
            Infos[Index].AttachLocal(Headers[Index].msg_hdr, *Route.Local);
        }
    }

    for (size_t Next = 0; Next < Chunk.size();)
    {
        const int Sent = sendmmsg(Handle, &Headers[Next], static_cast<unsigned>(Chunk.size() - Next), 0);
        if (Sent <= 0)
        {
            // A full buffer would refuse the rest too. Any other error concerns one destination.
            const size_t Lost = errno == EAGAIN ? Chunk.size() - Next : 1;
            Stats.DatagramsUnsent += Lost;
            Next += Lost;
            continue;
        }
        for (const size_t End = Next + static_cast<size_t>(Sent); Next < End; ++Next)
        {
            Stats.DatagramsSent += 1;
            Stats.BytesSent += Chunk[Next].Size;
        }
    }
}

FTransportStats& operator+=(FTransportStats& Total, const FTransportStats& Part)
{
    Total.BytesSent += Part.BytesSent;
    Total.BytesReceived += Part.BytesReceived;
    Total.DatagramsSent += Part.DatagramsSent;
    Total.DatagramsReceived += Part.DatagramsReceived;
    Total.DatagramsDropped += Part.DatagramsDropped;
    Total.DatagramsUnsent += Part.DatagramsUnsent;
    Total.KernelDrops += Part.KernelDrops;
    Total.HandshakesFailed += Part.HandshakesFailed;
    Total.HandshakesRefused += Part.HandshakesRefused;
    Total.WebSockets += Part.WebSockets;
    Total.WebRequestsRefused += Part.WebRequestsRefused;
    Total.WebSocketsDropped += Part.WebSocketsDropped;
    return Total;
}
}
