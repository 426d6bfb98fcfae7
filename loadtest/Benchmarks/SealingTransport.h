#pragma once

#include "Dtls/ClientContext.h"
#include "Dtls/Footprint.h"
#include "Dtls/ServerContext.h"
#include "ForwardingTransport.h"

#include <Troupe/Transport/MemoryNetwork.h>

#include <thread>

namespace Troupe
{
/// A memory network's server that seals what it sends as the UDP one does, with a DTLS session for each peer. The
/// records stay with their thread until Deliver, so a tick pays for the cipher and for nothing beneath it.
class FSealingTransport final : public FForwardingTransport
{
public:
    /// For the network's first `Peers` sessions.
    FSealingTransport(FMemoryNetwork& Network, int32 Peers, int32 Threads);

    FTime Now() const override;
    void Send(int32 Thread, FPeerId Peer, FBytesView Message) override;
    void Flush(int32 /*Thread*/) override {}
    std::span<const void* const> GetLinesToSend(FPeerId Peer) const override;

    /// The real time of the phase in which the server sent, since the last Deliver. The server's own figure is of no
    /// use on virtual time. But it reads the clock between phases, so the readings on either side of the sends bound
    /// theirs.
    FDuration GetSendTime() const;
    /// Opens the records, and passes them on to the network. Returns a digest of each peer's plaintext.
    std::vector<size_t> Deliver();

private:
    struct alignas(64) FLane
    {
        FBytes Records;
        std::vector<FPeerId> Recipients;
        FTime FirstSentAt = FTime::max();
        FTime LastSentAt = FTime::min();
    };

    static size_t GetIndex(FPeerId Peer) { return static_cast<size_t>(Peer) - 1; }

    void AddSession();

    const FServerContext ServerContext{FIdentity::Generate()};
    FClientContext ClientContext{"", "", ""};
    /// What the cookie is made from. Any address will do.
    const FBytes Address = FBytes(4);
    FBytesView CookieSubject = Address;

    std::vector<std::unique_ptr<FDtlsSession>> Sealers;
    std::vector<std::unique_ptr<FDtlsSession>> Openers;
    std::vector<FFootprint> Footprints;
    std::vector<FLane> Lanes;

    const std::thread::id GameThread = std::this_thread::get_id();
    mutable std::vector<FTime> ClockReadings;
};
}
