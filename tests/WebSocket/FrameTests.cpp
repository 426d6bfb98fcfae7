#include "PortFixture.h"

namespace Troupe
{
namespace
{
class WebSockets : public FWebPortTest
{
};

TEST_F(WebSockets, MessagesOfEverySizePassBothWays)
{
    Listen();
    FRawClient& Client = Join();
    const FPeerId Peer = Server->Opened.front();
    EXPECT_TRUE(IsStream(Peer));
    EXPECT_TRUE(Mentions(Server->Addresses.front(), "127.0.0.1:"));
    Server->AfterMessage = [&](FPeerId From, FBytesView Message) { Server->Say(From, AsText(Message)); };

    for (const size_t Size : {size_t{1}, size_t{125}, size_t{126}, MaxMessageBytes})
    {
        const FRawFrame Frame{.Payload = std::string(Size, '\xFF')};
        Client.Write(Frame.Encode());
        EXPECT_EQ(AwaitFrame(Client), Frame);
    }

    EXPECT_EQ(GetStats().BytesSent, 3 + 127 + 130 + 1154U);
    EXPECT_EQ(GetStats().BytesReceived, GetStats().BytesSent + 4 * 4);
    EXPECT_EQ(GetStats().WebSockets, 1U);
}

TEST_F(WebSockets, FragmentsAreJoinedAndPingsAnswered)
{
    Listen();
    FRawClient& Client = Join();

    Client.Write(FRawFrame{2, "one "}.Encode() + FRawFrame{FRawFrame::Ping, "?"}.Encode() +
                 FRawFrame{FRawFrame::Last, "message"}.Encode() + FRawFrame::MakeClose(1001).Encode());

    EXPECT_EQ(AwaitFrame(Client).Kind, FRawFrame::Close);
    Await([&] { return !Server->Closed.empty(); });
    EXPECT_EQ(Server->Messages.at(Server->Closed.front()), FTexts{"one message"});
    EXPECT_EQ(GetStats().WebSocketsDropped, 0U);

    FRawClient& Pinger = Join();
    Pinger.Write(FRawFrame{FRawFrame::Ping, "?"}.Encode());
    EXPECT_EQ(AwaitFrame(Pinger), (FRawFrame{FRawFrame::Pong, "?"}));
}

TEST_F(WebSockets, ABadFrameClosesThatConnectionOnly)
{
    using namespace std::string_literals;
    const std::string Half(MaxMessageBytes / 2 + 1, 'x');
    const std::pair<std::string, FRawFrame> Cases[] = {
        {FRawFrame{.Payload = std::string(MaxMessageBytes + 1, 'x')}.Encode(), FRawFrame::MakeClose(1009)},
        {FRawFrame{2, Half}.Encode() + FRawFrame{FRawFrame::Last, Half}.Encode(), FRawFrame::MakeClose(1009)},
        {"\x82\xFF\0\0\1\0\0\0\0\0mask and the start of a terabyte"s, FRawFrame::MakeClose(1009)},
        {FRawFrame{FRawFrame::Text, "hello"}.Encode(), FRawFrame::MakeClose(1003)},
        {FRawFrame().Encode(), FRawFrame::MakeClose(1003)},
        {"\x82\x08unmasked", FRawFrame::MakeClose(1002)},
        {FRawFrame{FRawFrame::Binary | 0x40, "compressed"}.Encode(), FRawFrame::MakeClose(1002)},
        {FRawFrame{FRawFrame::Last | 3, "unknown"}.Encode(), FRawFrame::MakeClose(1002)},
        {FRawFrame{FRawFrame::Last, "continues nothing"}.Encode(), FRawFrame::MakeClose(1002)},
        {FRawFrame{FRawFrame::Ping, Half}.Encode(), FRawFrame{FRawFrame::Close}},
    };
    Listen();
    FRawClient& Bystander = Join();

    for (const auto& [Bytes, Farewell] : Cases)
    {
        FRawClient& Client = Join();
        Client.Write(Bytes + FRawFrame{.Payload = "too late"}.Encode());
        EXPECT_EQ(AwaitFrame(Client), Farewell) << testing::PrintToString(Bytes);
        EXPECT_EQ(AwaitEnd(Client), "");
        EXPECT_EQ(Server->Closed.size(), Server->Opened.size() - 1);
    }

    EXPECT_TRUE(Server->Messages.empty());
    EXPECT_EQ(GetStats().WebSocketsDropped, std::size(Cases));
    Server->Say(Server->Opened.front(), "unharmed");
    EXPECT_EQ(AwaitFrame(Bystander).Payload, "unharmed");
}

TEST_F(WebSockets, WhatAnyThreadSentComesBeforeTheClose)
{
    Listen({.Threads = 2, .HandshakeTimeoutSeconds = 120});
    FRawClient& Client = Join();
    const FPeerId Peer = Server->Opened.front();
    IServerTransport& Transport = *Server->Transport;

    // More than the kernel takes, and the client talks on, which would reset a socket that had been closed.
    for (int32 Count = 0; Count < 200; ++Count)
    {
        Transport.Send(1, Peer, AsBytes(std::string(1000, 'x')));
    }
    Transport.Send(0, Peer, AsBytes("goodbye"));
    Transport.Close(Peer);
    Transport.Flush(0);
    for (int32 Count = 0; Count < 200; ++Count)
    {
        Client.Write(FRawFrame{.Payload = "chatter"}.Encode());
        ASSERT_EQ(AwaitFrame(Client).Payload.size(), 1000U);
    }

    EXPECT_EQ(AwaitFrame(Client).Payload, "goodbye");
    EXPECT_EQ(AwaitFrame(Client), FRawFrame::MakeClose(1000));
    EXPECT_TRUE(Server->Messages.empty());
    EXPECT_TRUE(Server->Closed.empty());
}

TEST_F(WebSockets, AStoppingServerFinishesWhatItWasSaying)
{
    Listen();
    FRawClient& Client = Join();

    Server->Say(Server->Opened.front(), "goodbye");
    Server.reset();

    RepeatUntil([&] { return !Client.Read(); });
    EXPECT_EQ(Client.TakeFrame(), FRawFrame{.Payload = "goodbye"});
    EXPECT_EQ(Client.TakeFrame(), FRawFrame::MakeClose(1001));
}

TEST_F(WebSockets, TheKernelHidesNoBacklog)
{
    Listen();
    FRawClient& Client = Join();
    const FPeerId Peer = Server->Opened.front();

    size_t Sent = 0;
    for (int32 Tick = 0; Tick < 300; ++Tick, std::this_thread::sleep_for(std::chrono::milliseconds(1)))
    {
        if (!Server->Transport->IsBackedUp(Peer))
        {
            Server->Say(Peer, std::string(1000, 'x'));
            Sent += 1004;
        }
    }

    // Most of it is in the client's own buffer, of 16 KiB.
    EXPECT_LT(Sent, 24'000U);
    Await([&] { return Client.Read(), Client.Received.size() == Sent && !Server->Transport->IsBackedUp(Peer); });
}

TEST_F(WebSockets, AClientThatPingsAndNeverReadsIsDropped)
{
    Listen({.HandshakeTimeoutSeconds = 120, .MaxUnsentBytes = 10'000});
    const FRawClient& Client = Join();
    const std::string Ping = FRawFrame{FRawFrame::Ping, std::string(125, 'x')}.Encode();

    Await([&] { return Client.Write(Ping + Ping + Ping + Ping), !Server->Closed.empty(); });

    EXPECT_EQ(GetStats().WebSocketsDropped, 1U);
}

TEST_F(WebSockets, AFloodWaitsForTheTickAndLosesNothing)
{
    constexpr size_t Count = 1000;
    Listen();
    const FRawClient& Client = Join();
    FTexts Texts;
    std::string Flood;
    while (Texts.size() < Count)
    {
        Flood += FRawFrame{.Payload = Texts.emplace_back(std::to_string(1'000'000'000 + Texts.size()))}.Encode();
    }
    const FTexts& Heard = Server->Messages[Server->Opened.front()];

    Client.Write(Flood);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    Server->Poll();

    EXPECT_LE(Heard.size(), 64 + 4096 / 16);
    Await([&] { return Heard.size() == Count; });
    EXPECT_EQ(Heard, Texts);
}
}
}
