#pragma once

#include <Troupe/Transport/Transport.h>

#include <memory>

namespace Troupe
{
/// Passes everything on to another transport. A subclass overrides what it wants done otherwise.
class FForwardingTransport : public IServerTransport
{
public:
    explicit FForwardingTransport(std::unique_ptr<IServerTransport> InInner) : Inner(std::move(InInner)) {}

    FTime Now() const override { return Inner->Now(); }
    void WaitUntil(FTime Deadline) override { Inner->WaitUntil(Deadline); }
    void Poll(IListener& Listener) override { Inner->Poll(Listener); }
    void Send(int32 Thread, FPeerId Peer, FBytesView Message) override { Inner->Send(Thread, Peer, Message); }
    void Flush(int32 Thread) override { Inner->Flush(Thread); }
    std::span<const void* const> GetLinesToSend(FPeerId Peer) const override { return Inner->GetLinesToSend(Peer); }
    void Close(FPeerId Peer) override { Inner->Close(Peer); }
    std::string GetAddress() const override { return Inner->GetAddress(); }
    std::string GetFingerprint() const override { return Inner->GetFingerprint(); }
    FTransportStats GetStats() const override { return Inner->GetStats(); }

protected:
    const std::unique_ptr<IServerTransport> Inner;
};
}
