#pragma once

#include "Udp/PacketInfo.h"
#include "Udp/Socket.h"

#include <cerrno>

namespace Troupe
{
/// Room for the datagrams of one system call. It allocates nothing, so a small one can live on the stack.
template <size_t Capacity>
class TReceiveBatch
{
public:
    TReceiveBatch()
    {
        for (size_t Index = 0; Index < Capacity; ++Index)
        {
            Vectors[Index] = {Buffers[Index].data(), BufferBytes};
            Headers[Index].msg_hdr = {.msg_name = Senders[Index].GetNative(),
                                      .msg_iov = &Vectors[Index],
                                      .msg_iovlen = 1,
                                      .msg_control = &Infos[Index]};
        }
    }

    TReceiveBatch(const TReceiveBatch&) = delete;
    TReceiveBatch& operator=(const TReceiveBatch&) = delete;

    /// Replaces the batch's contents with what is waiting, and returns how many there are. An error that the network
    /// reported for an earlier datagram goes to `OutError`.
    size_t Receive(const FSocket& Socket, std::error_code& OutError)
    {
        for (mmsghdr& Header : std::span(Headers).first(Used))
        {
            Header.msg_hdr.msg_namelen = sizeof(FEndpoint);
            Header.msg_hdr.msg_controllen = sizeof(FPacketInfo);
        }
        const int Count = recvmmsg(Socket.GetHandle(), Headers.data(), Capacity, 0, nullptr);
        if (Count < 0 && errno != EAGAIN)
        {
            OutError.assign(errno, std::system_category());
        }
        Used = Count < 0 ? 0 : static_cast<size_t>(Count);
        return Used;
    }

    FBytesView GetDatagram(size_t Index) const { return {Buffers[Index].data(), Headers[Index].msg_len}; }
    const FEndpoint& GetSender(size_t Index) const { return Senders[Index]; }
    FRoute GetRoute(size_t Index) const { return {Senders[Index], FPacketInfo::ReadLocal(Headers[Index].msg_hdr)}; }

private:
    /// Other DTLS implementations fill an Ethernet frame. Anything longer is cut short, and then fails to parse.
    static constexpr size_t BufferBytes = 1500;

    /// The headers whose lengths the kernel has overwritten.
    size_t Used = Capacity;
    std::array<mmsghdr, Capacity> Headers;
    std::array<iovec, Capacity> Vectors;
    std::array<FEndpoint, Capacity> Senders;
    std::array<FPacketInfo, Capacity> Infos;
    std::array<std::array<uint8, BufferBytes>, Capacity> Buffers;
};
}
