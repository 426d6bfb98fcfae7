#pragma once

#include "../Transport/Recorders.h"
#include "RawClient.h"

#include <Troupe/Transport/WebSocketServer.h>

#include <list>
#include <thread>

namespace Troupe
{
/// Repeats `Step` until it returns true. Throws after a minute, which fails the test.
inline void RepeatUntil(const std::function<bool()>& Step)
{
    const FTime Deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    for (; !Step(); std::this_thread::sleep_for(std::chrono::milliseconds(1)))
    {
        if (std::chrono::steady_clock::now() > Deadline)
        {
            throw FError("waited in vain");
        }
    }
}

/// A real port for browsers, polled by the test's thread.
class FWebPortTest : public testing::Test
{
protected:
    /// It has one file, at `/`.
    void Listen(FWebSocketSettings Settings = {.HandshakeTimeoutSeconds = 120})
    {
        static constexpr std::pair<std::string_view, std::string_view> Headers[] = {{"X-Test", "yes"}};
        Settings.Listen = "127.0.0.1:0";
        Settings.FindFile = [this](std::string_view Path)
        { return Path == "/" ? std::optional(FWebFile{"text/html", Page, Headers}) : std::nullopt; };
        Server.emplace(ListenWebSocket(Settings));
    }

    void Await(const std::function<bool()>& Condition)
    {
        RepeatUntil(
            [&]
            {
                Server->Poll();
                return Condition();
            });
    }

    FRawClient& Connect(const std::string& From = "127.0.0.1")
    {
        return Clients.emplace_back(Server->Transport->GetAddress(), From);
    }

    std::string AwaitHead(FRawClient& Client)
    {
        std::optional<std::string> Head;
        Await([&] { return Client.Read(), (Head = Client.TakeHead()).has_value(); });
        return *Head;
    }

    FRawFrame AwaitFrame(FRawClient& Client)
    {
        std::optional<FRawFrame> Frame;
        Await([&] { return Client.Read(), (Frame = Client.TakeFrame()).has_value(); });
        return *Frame;
    }

    /// Returns all that was left to read.
    std::string AwaitEnd(FRawClient& Client)
    {
        Await([&] { return !Client.Read(); });
        return Client.Received;
    }

    /// Its session is the last of those that the server has opened.
    FRawClient& Join(const std::string& From = "127.0.0.1")
    {
        const size_t OpenedBefore = Server->Opened.size();
        FRawClient& Client = Connect(From);
        Client.Write(MakeUpgradeRequest());
        AwaitHead(Client);
        Await([&] { return Server->Opened.size() > OpenedBefore; });
        return Client;
    }

    FTransportStats GetStats() const { return Server->Transport->GetStats(); }

    std::string Page = "<p>Play</p>";
    std::optional<FRecordedServer> Server;
    /// They hang up first, so that the server need not wait for them.
    std::list<FRawClient> Clients;
};
}
