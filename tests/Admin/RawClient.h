#pragma once

#include <Troupe/Transport/HostAndPort.h>

#include <gtest/gtest.h>

#include <netinet/in.h>
#include <unistd.h>

namespace Troupe::Testing
{
/// A TCP connection to a port on loopback, for saying what no HTTP library would.
class FRawClient
{
public:
    explicit FRawClient(uint16 Port, std::string_view Bytes = {})
    {
        const sockaddr_in Address{.sin_family = AF_INET, .sin_port = htons(Port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(Socket, reinterpret_cast<const sockaddr*>(&Address), sizeof Address), 0);
        Send(Bytes);
    }
    FRawClient(const FRawClient&) = delete;
    ~FRawClient() { close(Socket); }

    bool Send(std::string_view Bytes) const { return send(Socket, Bytes.data(), Bytes.size(), MSG_NOSIGNAL) >= 0; }

    /// Until the server hangs up.
    std::string ReadAll() const
    {
        std::string Text;
        char Buffer[4096];
        for (ssize_t Count = 0; (Count = recv(Socket, Buffer, sizeof Buffer, 0)) > 0;)
        {
            Text.append(Buffer, Count);
        }
        return Text;
    }

private:
    const int Socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};
}
