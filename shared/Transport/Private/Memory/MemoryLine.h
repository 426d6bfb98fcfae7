#pragma once

#include <Troupe/Transport/LinkSimulator.h>
#include <Troupe/Transport/MemoryNetwork.h>

#include <array>
#include <memory>
#include <vector>

namespace Troupe
{
inline constexpr std::string_view MemoryServerAddress = "memory:7777";

enum class EFrameKind : uint8
{
    Hello,
    Welcome,
    Message,
    Goodbye,
};

/// What stands in for a DTLS datagram.
struct FFrame
{
    EFrameKind Kind = EFrameKind::Message;
    /// The client's port, which is new for each Open.
    uint32 Port = 0;
    FPeerId Peer{};
    FBytesView Message;

    /// As on the real wire, so that bottlenecks and byte counts behave alike.
    size_t GetWireBytes() const;
};

/// One client's link, and its end of the session. The server peeks at that end where DTLS would use cryptography.
struct FMemoryLine
{
    enum class EPhase : uint8
    {
        Closed,
        Opening,
        Open,
    };

    struct FDirection
    {
        FLinkSimulator Link;
        /// Shared, so that a script can replace itself while it runs.
        std::shared_ptr<FLinkScript> Script;
        FBytes Received;
    };

    FMemoryLine(std::shared_ptr<const FTime> InClock, uint32 InIndex);

    FDirection& Get(ELinkDirection Direction) { return Directions[static_cast<size_t>(Direction)]; }
    /// Through the script, the blackout and the link's faults.
    void Transmit(ELinkDirection Direction, const FFrame& Frame);
    void Inject(ELinkDirection Direction, FBytesView Message);
    /// The frame's message is valid until the next call for this direction.
    std::optional<FFrame> Receive(ELinkDirection Direction);

    std::shared_ptr<const FTime> Clock;
    uint32 Index = 0;
    std::array<FDirection, 2> Directions;
    bool bBlackout = false;

    EPhase Phase = EPhase::Closed;
    uint32 Port = 0;
    FPeerId Peer{};
    /// The address has changed under the open session.
    bool bMoved = false;
};

struct FMemoryNetworkState
{
    std::shared_ptr<FTime> Clock;
    std::vector<std::shared_ptr<FMemoryLine>> Lines;
    /// Counts on across restarts, so that no server mistakes a session of its predecessor for its own.
    uint64 LastPeer = 0;
    bool bListening = false;
};

std::unique_ptr<IServerTransport> MakeMemoryServer(std::shared_ptr<FMemoryNetworkState> Network);
std::unique_ptr<IClientTransport> MakeMemoryClient(std::shared_ptr<const FMemoryNetworkState> Network,
                                                   std::shared_ptr<FMemoryLine> Line);
}
