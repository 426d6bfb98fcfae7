// What a tick would cost if replication were free. For each connection, the server's thread receives and opens one
// input, and seals and sends one update, with the system calls that the real server uses.

#include "Ciphers.h"

#include <Troupe/Core/Value.h>
#include <Troupe/Internal/CommandLine.h>
#include <Troupe/Internal/Output.h>
#include <Troupe/Internal/Process.h>

#include <netinet/in.h>
#include <sched.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <thread>

namespace Troupe
{
namespace
{
constexpr int32 TickRate = 30;
constexpr FDuration TickPeriod = FromSeconds(1.0 / TickRate);
constexpr int32 InputBytes = 48;
constexpr int32 MaxPayloadBytes = 1200;
constexpr int32 BatchSize = 256;

using FDatagram = std::array<uint8, MaxPayloadBytes + ICipher::TagBytes>;

void Check(bool bSucceeded, const char* Action)
{
    if (!bSucceeded)
    {
        throw FError(std::string("cannot ") + Action + ": " + std::strerror(errno));
    }
}

/// Threads that the caller starts afterwards inherit the core.
void PinTo(int Core)
{
    cpu_set_t Cores{};
    CPU_SET(Core, &Cores);
    Check(sched_setaffinity(0, sizeof Cores, &Cores) == 0, "run on cores 0 and 1");
}

double GetThreadSeconds()
{
    timespec Time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Time);
    return Time.tv_sec + Time.tv_nsec / 1e9;
}

/// On a free loopback port, until the process ends.
struct FSocket
{
    FSocket()
    {
        socklen_t Size = sizeof Address;
        Check(File >= 0 && bind(File, GetAddress(), Size) == 0 && getsockname(File, GetAddress(), &Size) == 0,
              "open a socket");
    }

    sockaddr* GetAddress() { return reinterpret_cast<sockaddr*>(&Address); }

    int File = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    sockaddr_in Address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

class FFloorServer
{
public:
    explicit FFloorServer(ICipher& InCipher) : Cipher(InCipher)
    {
        constexpr int BufferBytes = 4 << 20;
        setsockopt(Socket.File, SOL_SOCKET, SO_RCVBUF, &BufferBytes, sizeof BufferBytes);
        setsockopt(Socket.File, SOL_SOCKET, SO_SNDBUF, &BufferBytes, sizeof BufferBytes);
    }

    void ReceiveInputs()
    {
        for (int Count = BatchSize; Count == BatchSize;)
        {
            for (int32 Slot = 0; Slot < BatchSize; ++Slot)
            {
                Prepare(Slot, sizeof(FDatagram), Senders[Slot]);
            }
            Count = recvmmsg(Socket.File, Headers.data(), BatchSize, 0, nullptr);
            for (int Slot = 0; Slot < Count; ++Slot)
            {
                Received += Cipher.Open(Datagrams[Slot].data(), static_cast<int32>(Headers[Slot].msg_len));
            }
        }
    }

    void SendUpdates(std::span<FSocket> Clients, int32 PayloadBytes)
    {
        while (!Clients.empty())
        {
            const int32 Count = std::min<int32>(BatchSize, Clients.size());
            for (int32 Slot = 0; Slot < Count; ++Slot)
            {
                Prepare(Slot, Cipher.Seal(Datagrams[Slot].data(), PayloadBytes), Clients[Slot].Address);
            }
            Sent += std::max(0, sendmmsg(Socket.File, Headers.data(), Count, 0));
            Clients = Clients.subspan(Count);
        }
    }

    FSocket Socket;
    uint64 Sent = 0;
    uint64 Received = 0;

private:
    void Prepare(int32 Slot, size_t Size, sockaddr_in& Peer)
    {
        Buffers[Slot] = {Datagrams[Slot].data(), Size};
        Headers[Slot] = {{.msg_name = &Peer, .msg_namelen = sizeof Peer, .msg_iov = &Buffers[Slot], .msg_iovlen = 1}};
    }

    ICipher& Cipher;
    std::vector<FDatagram> Datagrams{BatchSize};
    std::array<sockaddr_in, BatchSize> Senders{};
    std::array<iovec, BatchSize> Buffers{};
    std::array<mmsghdr, BatchSize> Headers{};
};

/// As the bots do, each client reads and writes once per tick, and none waits on its socket.
void PlayClients(const std::stop_token& Stop, std::span<const FSocket> Clients, FSocket Server, FTime Start,
                 ICipher& Cipher)
{
    FDatagram Input{};
    FDatagram Update{};
    const size_t InputSize = Cipher.Seal(Input.data(), InputBytes);
    for (int64 Step = 0; !Stop.stop_requested(); ++Step)
    {
        std::this_thread::sleep_until(
            Start + std::chrono::floor<std::chrono::milliseconds>(Step * TickPeriod / std::ssize(Clients)));
        const int File = Clients[Step % Clients.size()].File;
        while (recv(File, Update.data(), Update.size(), 0) > 0)
        {
        }
        sendto(File, Input.data(), InputSize, 0, Server.GetAddress(), sizeof Server.Address);
    }
}

FValue Measure(int32 Connections, int32 PayloadBytes, int32 Seconds, bool bChaCha)
{
    RaiseOpenFileLimit();
    const auto MakeCipher = bChaCha ? MakeChaChaPoly : MakeAesGcm;
    const std::unique_ptr<ICipher> ServerCipher = MakeCipher();
    const std::unique_ptr<ICipher> ClientCipher = MakeCipher();
    FFloorServer Server(*ServerCipher);
    std::vector<FSocket> Clients(Connections);
    const FTime Start = Now();
    PinTo(1);
    const std::jthread ClientThread(PlayClients, std::span(Clients), Server.Socket, Start, std::ref(*ClientCipher));
    PinTo(0);

    const int32 Ticks = Seconds * TickRate;
    const double SecondsBefore = GetThreadSeconds();
    for (int32 Tick = 1; Tick <= Ticks; ++Tick)
    {
        std::this_thread::sleep_until(Start + Tick * TickPeriod);
        Server.ReceiveInputs();
        Server.SendUpdates(Clients, PayloadBytes);
    }
    const double Microseconds = (GetThreadSeconds() - SecondsBefore) * 1e6;

    const auto PerConnectionTick = [&](double Total) { return std::round(Total / Connections / Ticks * 1000) / 1000; };
    return FValue::Object({{"connections", Connections},
                           {"payload_bytes", PayloadBytes},
                           {"cpu_us_per_connection_tick", PerConnectionTick(Microseconds)},
                           {"sent", PerConnectionTick(Server.Sent)},
                           {"received", PerConnectionTick(Server.Received)}});
}
}
}

int main(int ArgumentCount, char** Arguments)
{
    using namespace Troupe;

    int32 Connections = 0;
    int32 PayloadBytes = 0;
    int32 Seconds = 0;
    bool bChaCha = false;
    FCommandLine CommandLine("Measures what the kernel and the cipher alone cost per connection and tick.");
    CommandLine.AddNumber({"CONNECTIONS", "N", "Clients on loopback", true}, Connections, 1, 100'000);
    CommandLine.AddNumber({"PAYLOAD_BYTES", "N", "Of each update", true}, PayloadBytes, 1, MaxPayloadBytes);
    CommandLine.AddNumber({"SECONDS", "N", "How long to measure", true}, Seconds, 1, 3600);
    CommandLine.AddSwitch("--chacha", "Use libsodium's ChaCha20-Poly1305, not OpenSSL's AES-128-GCM", bChaCha);
    return CommandLine.Run(ArgumentCount, Arguments,
                           [&]
                           {
                               PrintLine(Measure(Connections, PayloadBytes, Seconds, bChaCha).ToJson());
                               FlushOutput();
                           });
}
