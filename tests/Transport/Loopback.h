#pragma once

#include "Recorders.h"

#include "Udp/Socket.h"

#include <Troupe/Transport/UdpClient.h>
#include <Troupe/Transport/UdpServer.h>

#include <deque>
#include <filesystem>

namespace Troupe
{
/// A directory that is removed with the test.
class FScratchDirectory
{
public:
    FScratchDirectory();
    ~FScratchDirectory();

    std::string GetPath(std::string_view Name = {}) const { return Root / Name; }
    std::string Read(std::string_view Name) const;
    /// Returns the file's path.
    std::string Write(std::string_view Name, std::string_view Text) const;
    /// Runs the `openssl` program in this directory, and returns what it printed. Failure fails the test.
    std::string RunOpenSsl(const std::string& Arguments) const;

private:
    std::filesystem::path Root;
};

/// Stands between clients and a server, which sees them all at one address. Tests watch, drop and add datagrams here.
class FRelay
{
public:
    /// False drops the datagram. It may be edited.
    using FFilter = std::function<bool(FBytes& Datagram)>;

    /// `From` is the loopback address that the server sees.
    explicit FRelay(const std::string& ServerAddress, const std::string& From = "127.0.0.1");

    std::string GetAddress() const { return Front.GetLocalEndpoint().ToString(); }
    void Poll();
    void SendToServer(FBytesView Datagram) const;
    /// To the client that spoke last.
    void SendToClient(FBytesView Datagram) const;

    FFilter ToServer;
    FFilter ToClient;

private:
    FSocket Front;
    FSocket Back;
    FEndpoint Server;
    FEndpoint Client;
};

/// A real server, clients and relays, all polled by the test's thread.
class FLoopbackTest : public testing::Test
{
protected:
    FRecordedServer& Listen(FUdpServerSettings Settings = {});
    /// Opens a client, to the server unless the settings say otherwise, without waiting.
    FRecordedClient& Connect(FUdpClientSettings Settings = {});
    /// Connects, and waits until both ends have opened.
    FRecordedClient& Join(FUdpClientSettings Settings = {});
    FRelay& AddRelay(const std::string& From = "127.0.0.1");

    /// Polls everything until the condition holds. Throws after a minute, which fails the test.
    void Await(const std::function<bool()>& Condition);
    /// Sends a message each way in the server's newest session, and waits for both.
    void AwaitExchange(FRecordedClient& Client);
    /// The server's port at another host.
    std::string GetAddressAt(const std::string& Host) const;

    std::optional<FRecordedServer> Server;
    std::deque<FRecordedClient> Clients;
    std::deque<FRelay> Relays;

private:
    int32 Exchanges = 0;
};
}
