#pragma once

#include <Troupe/Core/Error.h>
#include <Troupe/Transport/HostAndPort.h>
#include <Troupe/Transport/Transport.h>

#include <arpa/inet.h>
#include <unistd.h>

#include <optional>

// A browser's end of the connection, written from RFC 6455 and not with the server's library.

namespace Troupe
{
/// With the key of the RFC's example. `Headers` are whole lines.
inline std::string MakeUpgradeRequest(const std::string& Headers = {})
{
    return "GET /ws HTTP/1.1\r\nHost: game.test\r\nConnection: keep-alive, Upgrade\r\nupgrade: WebSocket\r\n"
           "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
           Headers + "\r\n";
}

struct FRawFrame
{
    static constexpr uint8 Last = 0x80;
    static constexpr uint8 Text = Last | 1;
    static constexpr uint8 Binary = Last | 2;
    static constexpr uint8 Close = Last | 8;
    static constexpr uint8 Ping = Last | 9;
    static constexpr uint8 Pong = Last | 10;

    static FRawFrame MakeClose(int32 Code) { return {Close, {static_cast<char>(Code >> 8), static_cast<char>(Code)}}; }

    /// Masked, as a client sends it. The payload must be under 64 KiB.
    std::string Encode() const
    {
        const std::string Mask = "mask";
        std::string Bytes{static_cast<char>(Kind), static_cast<char>(0x80 | std::min<size_t>(Payload.size(), 126))};
        if (Payload.size() >= 126)
        {
            Bytes += {static_cast<char>(Payload.size() >> 8), static_cast<char>(Payload.size())};
        }
        Bytes += Mask;
        for (size_t Index = 0; Index < Payload.size(); ++Index)
        {
            Bytes += static_cast<char>(Payload[Index] ^ Mask[Index % 4]);
        }
        return Bytes;
    }

    bool operator==(const FRawFrame&) const = default;

    /// The frame's first byte.
    uint8 Kind = Binary;
    std::string Payload;
};

/// A TCP connection on IPv4's loopback. Writing blocks, and reading does not.
class FRawClient
{
public:
    explicit FRawClient(const std::string& Address, const std::string& From = "127.0.0.1")
    {
        // Small, so that a client that does not read is soon felt.
        const int BufferBytes = 8192;
        setsockopt(Handle, SOL_SOCKET, SO_RCVBUF, &BufferBytes, sizeof BufferBytes);
        const sockaddr_in Own{AF_INET, 0, {inet_addr(From.c_str())}};
        const sockaddr_in Server{AF_INET, htons(FHostAndPort::Parse(Address).Port), {htonl(INADDR_LOOPBACK)}};
        if (bind(Handle, reinterpret_cast<const sockaddr*>(&Own), sizeof Own) != 0 ||
            connect(Handle, reinterpret_cast<const sockaddr*>(&Server), sizeof Server) != 0)
        {
            throw FError("cannot connect to " + Address);
        }
    }

    ~FRawClient() { close(Handle); }
    FRawClient(const FRawClient&) = delete;

    void Write(const std::string& Bytes) const { send(Handle, Bytes.data(), Bytes.size(), MSG_NOSIGNAL); }
    void EndWriting() const { shutdown(Handle, SHUT_WR); }

    /// Adds what has arrived to Received. False once the server has hung up.
    bool Read()
    {
        char Buffer[4096];
        ssize_t Size = 0;
        while ((Size = recv(Handle, Buffer, sizeof Buffer, MSG_DONTWAIT)) > 0)
        {
            Received.append(Buffer, static_cast<size_t>(Size));
        }
        return Size < 0 && errno == EAGAIN;
    }

    /// Takes the head of an HTTP response out of Received, if it is all there.
    std::optional<std::string> TakeHead()
    {
        const size_t End = Received.find("\r\n\r\n");
        return End == std::string::npos ? std::nullopt : std::optional(Take(End + 4));
    }

    std::optional<FRawFrame> TakeFrame()
    {
        const auto GetByte = [&](size_t Index) -> size_t
        { return Index < Received.size() ? static_cast<uint8>(Received[Index]) : 0; };
        const size_t HeaderSize = GetByte(1) == 126 ? 4 : 2;
        const size_t Size = HeaderSize == 4 ? GetByte(2) << 8 | GetByte(3) : GetByte(1);
        if (Received.size() < HeaderSize + Size)
        {
            return std::nullopt;
        }
        return FRawFrame{static_cast<uint8>(Take(HeaderSize).front()), Take(Size)};
    }

    std::string Received;

private:
    std::string Take(size_t Size)
    {
        std::string Taken = Received.substr(0, Size);
        Received.erase(0, Size);
        return Taken;
    }

    const int Handle = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

/// Lets an FClient play as a browser does.
class FBrowserTransport final : public IClientTransport
{
public:
    explicit FBrowserTransport(std::string InAddress) : Address(std::move(InAddress)) {}

    FTime Now() const override { return std::chrono::steady_clock::now(); }
    void Close() override { Socket.reset(); }
    FTransportStats GetStats() const override { return {}; }

    void Open() override
    {
        Socket.emplace(Address).Write(MakeUpgradeRequest());
        bOpen = false;
    }

    void Poll(IListener& Listener) override
    {
        const bool bEnded = Socket && !Socket->Read();
        if (Socket && !bOpen && Socket->TakeHead())
        {
            bOpen = true;
            Listener.OnOpened();
        }
        for (std::optional<FRawFrame> Frame; Socket && bOpen && (Frame = Socket->TakeFrame());)
        {
            if (Frame->Kind == FRawFrame::Binary)
            {
                Listener.OnMessage(FBytes(Frame->Payload.begin(), Frame->Payload.end()));
            }
        }
        if (Socket && bEnded)
        {
            Close();
            Listener.OnClosed("the server hung up", false);
        }
    }

    void Send(FBytesView Message) override
    {
        if (Socket && bOpen)
        {
            Socket->Write(FRawFrame{.Payload = {Message.begin(), Message.end()}}.Encode());
        }
    }

    std::optional<FRawClient> Socket;

private:
    const std::string Address;
    bool bOpen = false;
};
}
