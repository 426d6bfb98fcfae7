#pragma once

#include "SilentVisitors.h"

#include <Troupe/Protocol/Messages.h>
#include <Troupe/Server/ServerSettings.h>
#include <Troupe/Server/ServerStats.h>
#include <Troupe/Transport/Transport.h>

#include <deque>
#include <map>

namespace Troupe
{
/// A hello, with who it is from.
struct FApplicant
{
    FPeerId Peer{};
    std::string Address;
    /// Sessions are numbered in the order in which they open.
    uint64 Arrival = 0;
    uint32 Version = 0;
    std::string Name;
    std::string Ticket;
    uint64 Epoch = 0;
    FBytes ResumeToken;
    FBytes Pass;
    bool bReferred = false;
};

/// The peers that have a secure session but are not players: those on their way in, and those on their way out.
class FDoorway
{
public:
    FDoorway(IServerTransport& InTransport, const FServerSettings& InSettings, FServerStats& InStats)
        : Transport(InTransport), Settings(InSettings), Stats(InStats)
    {
    }

    void OnOpened(FPeerId Peer, std::string_view Address);
    void OnPacket(FPeerId Peer, const FPacket& Packet);
    void OnClosed(FPeerId Peer);

    /// The hello that has waited longest. Its peer is the caller's to admit or dismiss.
    std::optional<FApplicant> TakeApplicant();
    /// Says goodbye, and for a while says it again whenever the peer shows that it has not heard.
    void Dismiss(FPeerId Peer, EFarewell Farewell, std::string_view Reason, const FReferral& Referral = {});
    /// Repeats goodbyes, and closes the sessions that have been here too long.
    void Tick();
    /// For when there will be no more ticks: repeats every goodbye at once.
    void CloseAll();
    /// Closes the sessions of those on their way in, who then try again.
    void DropArriving();

private:
    struct FArriving
    {
        FTime Deadline;
        FApplicant Applicant;
        bool bSaidHello = false;
    };

    struct FLeaving
    {
        FTime Deadline;
        FBytes Goodbye;
        bool bHeard = false;
    };

    IServerTransport& Transport;
    const FServerSettings& Settings;
    FServerStats& Stats;
    FMessageCodec Codec;
    uint64 Arrivals = 0;

    std::map<FPeerId, FArriving> Arriving;
    /// Each of those arriving is in one of these two.
    FSilentVisitors Silent;
    std::deque<FPeerId> Queue;
    std::map<FPeerId, FLeaving> Leaving;
};
}
