#pragma once

#include <Troupe/Core/LinkSettings.h>
#include <Troupe/Transport/Transport.h>

#include <functional>
#include <memory>
#include <optional>

namespace Troupe
{
struct FMemoryLine;
struct FMemoryNetworkState;

enum class ELinkDirection : uint8
{
    ToServer,
    ToClient,
};

/// What a script does to one message. Whatever it lets through still suffers the link's own faults.
struct FMessageFate
{
    bool bDrop = false;
    FDuration ExtraDelay{};
    /// Sends a second copy, this much behind the first.
    std::optional<FDuration> RepeatAfter;

    static FMessageFate Deliver() { return {}; }
    static FMessageFate Drop() { return {.bDrop = true}; }
    static FMessageFate Delay(FDuration By) { return {.ExtraDelay = By}; }
    static FMessageFate Duplicate(FDuration After = {}) { return {.RepeatAfter = After}; }
};

/// Sees each message, aligned to 8 bytes, as it leaves: in the client's Send or the server's Flush. Scripts never run
/// at once, even when several threads flush. One may use any FMemoryLink, but no transport.
using FLinkScript = std::function<FMessageFate(FBytesView Message)>;

/// Controls the link between one client and the server. Copies share it, and may outlive the client and the network.
class FMemoryLink
{
public:
    /// Both directions. They suffer unrelated faults, as do different clients with the same seed.
    void SetSettings(const FLinkSettings& Settings) const;
    void SetSettings(ELinkDirection Direction, const FLinkSettings& Settings) const;
    /// An empty script delivers everything.
    void SetScript(ELinkDirection Direction, FLinkScript Script) const;
    /// Loses whatever either side sends meanwhile. What is already in flight arrives.
    void SetBlackout(bool bBlackout) const;
    /// The open session goes silent both ways. The next Open works, from the new address.
    void ChangeAddress() const;
    /// Hands a message to the receiver's next Poll as if its peer had sent it in the client's latest session, past the
    /// script and every fault.
    void Inject(ELinkDirection Direction, FBytesView Message) const;

private:
    friend class FMemoryNetwork;

    explicit FMemoryLink(std::shared_ptr<FMemoryLine> InLine) : Line(std::move(InLine)) {}

    std::shared_ptr<FMemoryLine> Line;
};

struct FMemoryClient
{
    std::unique_ptr<IClientTransport> Transport;
    FMemoryLink Link;
};

/// A server and its clients in one process, on virtual time: the same calls always give the same results.
///
/// It behaves as UDP does. Opening takes a round trip over the faulty link; each Open comes from a new port, and leaves
/// the old session for the server to time out; word of a Close may be lost, or overtake a message; byte counts include
/// the cipher's overhead. The network, its transports and its links may be destroyed in any order.
class FMemoryNetwork
{
public:
    explicit FMemoryNetwork(FTime Start = {});

    FTime Now() const;
    /// Time moves only here and in the server's WaitUntil.
    void Advance(FDuration Duration);

    /// Throws FError while an earlier server lives. Destroying that one and listening again is a restart: its sessions
    /// go silent. Any number of threads may send.
    std::unique_ptr<IServerTransport> Listen();
    /// A client on a perfect, instant link. It has not been opened.
    FMemoryClient AddClient();

private:
    std::shared_ptr<FMemoryNetworkState> State;
};
}
