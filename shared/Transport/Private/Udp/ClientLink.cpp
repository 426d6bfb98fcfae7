#include "Udp/ClientLink.h"

#include "Dtls/Record.h"

#include <Troupe/Internal/Prefetch.h>

#include <array>
#include <cerrno>
#include <sys/socket.h>

namespace Troupe
{
namespace
{
constexpr size_t ClientDatagramsPerReceive = 8;
constexpr size_t ClientDatagramsPerPoll = 1024;

/// Room for the datagrams of one system call. A connected socket has no need to be told their senders.
class FConnectedBatch
{
public:
    /// Returns how many were waiting. An error that the network reported for an earlier datagram goes to `OutError`.
    size_t Receive(const FSocket& Socket, std::error_code& OutError)
    {
        for (size_t Index = 0; Index < Headers.size(); ++Index)
        {
            Vectors[Index] = {Buffers[Index].data(), BufferBytes};
            Headers[Index].msg_hdr = {.msg_iov = &Vectors[Index], .msg_iovlen = 1};
        }
        const int Count = recvmmsg(Socket.GetHandle(), Headers.data(), Headers.size(), 0, nullptr);
        if (Count < 0 && errno != EAGAIN)
        {
            OutError.assign(errno, std::system_category());
        }
        return Count < 0 ? 0 : static_cast<size_t>(Count);
    }

    FBytesView GetDatagram(size_t Index) const { return {Buffers[Index].data(), Headers[Index].msg_len}; }

private:
    /// Other DTLS implementations fill an Ethernet frame. Anything longer is cut short, and then fails to parse.
    static constexpr size_t BufferBytes = 1500;

    std::array<mmsghdr, ClientDatagramsPerReceive> Headers;
    std::array<iovec, ClientDatagramsPerReceive> Vectors;
    std::array<std::array<uint8, BufferBytes>, ClientDatagramsPerReceive> Buffers;
};

FTime GetNow()
{
    return std::chrono::steady_clock::now();
}
}

FClientLink::FClientLink(const std::optional<FLinkSettings>& Settings, FTransportStats& InStats) : Stats(InStats)
{
    if (Settings)
    {
        Simulation =
            std::make_unique<FSimulation>(FSimulation{FLinkSimulator(*Settings, 0), FLinkSimulator(*Settings, 1)});
    }
}

void FClientLink::Connect(const FEndpoint& Server)
{
    Disconnect();
    Socket.emplace(FSocket::Connect(Server));
}

void FClientLink::Disconnect()
{
    EarlierDrops = CountKernelDrops();
    Socket.reset();
    Disconnects += 1;
    Error.clear();
    if (Simulation)
    {
        Simulation->Up.Clear();
        Simulation->Down.Clear();
    }
}

void FClientLink::Send(FBytesView Records)
{
    while (!Records.empty())
    {
        const FBytesView Datagram = FRecord::TakeDatagram(Records);
        Stats.DatagramsSent += 1;
        Stats.BytesSent += Datagram.size();
        if (Simulation)
        {
            const FTime Now = GetNow();
            Simulation->Up.Send(Now, Datagram);
            TransmitDue(Now);
        }
        else
        {
            Transmit(Datagram);
        }
    }
}

void FClientLink::Expedite()
{
    if (Simulation)
    {
        const FTime Now = GetNow();
        Simulation->Up.Expedite(Now);
        TransmitDue(Now);
    }
}

void FClientLink::Poll(absl::FunctionRef<void(FBytesView)> Handler)
{
    const auto Deliver = [&](FBytesView Datagram)
    {
        Stats.DatagramsReceived += 1;
        Stats.BytesReceived += Datagram.size();
        Handler(Datagram);
    };
    if (!Simulation)
    {
        ReadSocket(Deliver);
        return;
    }

    const FTime Now = GetNow();
    TransmitDue(Now);
    ReadSocket([&](FBytesView Datagram) { Simulation->Down.Send(Now, Datagram); });
    while (Simulation->Down.Receive(Now, Simulation->Arrived))
    {
        Deliver(Simulation->Arrived);
    }
}

void FClientLink::Prefetch() const
{
    Troupe::Prefetch(Simulation.get(), sizeof(FSimulation));
}

void FClientLink::Transmit(FBytesView Datagram)
{
    if (send(Socket->GetHandle(), Datagram.data(), Datagram.size(), 0) < 0)
    {
        Stats.DatagramsUnsent += 1;
        if (errno != EAGAIN && errno != ENOBUFS)
        {
            Error.assign(errno, std::system_category());
        }
    }
}

void FClientLink::TransmitDue(FTime Now)
{
    while (Simulation->Up.Receive(Now, Simulation->Leaving))
    {
        Transmit(Simulation->Leaving);
    }
}

void FClientLink::ReadSocket(absl::FunctionRef<void(FBytesView)> Handler)
{
    // On the stack, where every client of a thread finds the same warm memory.
    FConnectedBatch Batch;
    const uint64 DisconnectsBefore = Disconnects;
    size_t Count = Socket ? ClientDatagramsPerReceive : 0;
    for (size_t Total = 0; Count == ClientDatagramsPerReceive && Total < ClientDatagramsPerPoll; Total += Count)
    {
        Count = Batch.Receive(*Socket, Error);
        for (size_t Index = 0; Index < Count; ++Index)
        {
            Handler(Batch.GetDatagram(Index));
            if (Disconnects != DisconnectsBefore)
            {
                return;
            }
        }
    }
}
}
