#pragma once

#include "Web/Connection.h"

#include <asio/io_context.hpp>

#include <thread>

namespace Troupe
{
/// Accepts a port's connections, and runs them on an Asio loop of their own. Any thread may call it.
class FWebThread
{
public:
    /// Throws FError.
    explicit FWebThread(const FWebSocketSettings& Settings);
    /// Closes every session behind what it was sent, and gives the clients a moment to take that in.
    ~FWebThread();

    /// Sends the messages and closes the sessions, in that order among themselves and after all earlier mail.
    void Post(FMailbag Mail);
    void TakeMail(FMailbag& Out) { Port.Inbox.Take(Out); }

    const FEndpoint& GetLocalEndpoint() const { return Local; }
    FTransportStats GetStats() const;

private:
    void Run();
    void Accept();
    void Admit(int Handle, const FEndpoint& Remote);
    void Deliver(const FMailbag& Mail);
    void CloseAll();
    /// Null if it has ended.
    std::shared_ptr<FWebConnection> Find(FPeerId Id) const;

    asio::io_context Io{1};
    asio::ip::tcp::acceptor Acceptor;
    asio::steady_timer AcceptPause{Io};
    const FEndpoint Local;
    FWebPort Port;
    uint64 LastId = StreamPeerBit;
    /// Last, because it uses all the rest.
    std::thread Thread;
};
}
