#include "PortFixture.h"

#include "Dtls/Identity.h"
#include "Web/OriginPolicy.h"
#include "Web/Request.h"

#include <filesystem>

namespace Troupe
{
namespace
{
class WebPort : public FWebPortTest
{
protected:
    std::string Ask(const std::string& Request)
    {
        FRawClient& Client = Connect();
        Client.Write(Request);
        Client.EndWriting();
        return AwaitEnd(Client);
    }
};

TEST_F(WebPort, AFileComesWholeWithItsHeaders)
{
    Page.resize(300'000, 'x');
    Listen();
    const std::string Head = "HTTP/1.1 200 OK\r\nX-Test: yes\r\nContent-Type: text/html\r\nContent-Length: 300000\r\n"
                             "Connection: close\r\n\r\n";

    EXPECT_TRUE(Ask("GET /?name=Ada HTTP/1.1\r\n\r\n") == Head + Page);
    EXPECT_EQ(Ask("HEAD / HTTP/1.0\r\n\r\n"), Head);
    EXPECT_TRUE(Mentions(Ask("GET /favicon.ico HTTP/1.1\r\n\r\n"), "HTTP/1.1 404"));
    EXPECT_EQ(GetStats().WebRequestsRefused, 0U);
}

TEST_F(WebPort, TheUpgradeAnswersTheKey)
{
    Listen();
    FRawClient& Client = Connect();

    Client.Write(MakeUpgradeRequest("Sec-WebSocket-Extensions: permessage-deflate\r\n"));

    EXPECT_EQ(AwaitHead(Client), "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                 "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n");
}

TEST_F(WebPort, ABadRequestIsToldWhyAndCounted)
{
    const auto UpgradeWith = [](const std::string& Old, const std::string& New)
    {
        std::string Request = MakeUpgradeRequest();
        return Request.replace(Request.find(Old), Old.size(), New);
    };
    const std::pair<std::string, std::string> Cases[] = {
        {"\x16\x03\x01 a TLS hello", "400 Bad Request"},
        {"POST / HTTP/1.1\r\nContent-Length: 9000000000\r\n\r\nbody", "405 Method Not Allowed"},
        {"GET /" + std::string(100'000, 'a'), "over 16 KiB"},
        {"GET / HTTP/1.1\r\nCookie: " + std::string(17'000, 'a') + "\r\n\r\n", "over 16 KiB"},
        {"GET /ws HTTP/1.1\r\n\r\n", "426 Upgrade Required"},
        {UpgradeWith("Version: 13", "Version: 8"), "Sec-WebSocket-Version: 13"},
        {UpgradeWith("HTTP/1.1", "HTTP/1.0"), "426 Upgrade Required"},
        {UpgradeWith("dGhl", ""), "Sec-WebSocket-Key is not"},
        {MakeUpgradeRequest("Origin: https://elsewhere.test\r\n"), "--ws-origins"},
    };
    Listen();

    for (const auto& [Request, Answer] : Cases)
    {
        EXPECT_TRUE(Mentions(Ask(Request), Answer));
    }

    EXPECT_EQ(GetStats().WebRequestsRefused, std::size(Cases));
    EXPECT_TRUE(Server->Opened.empty());
}

TEST_F(WebPort, ARequestThatTricklesIsCutOffButASessionHasNoDeadline)
{
    Listen({.HandshakeTimeoutSeconds = 1});
    FRawClient& Player = Join();
    FRawClient& Trickler = Connect();

    Trickler.Write("GET /");
    Await([&] { return Trickler.Write("a"), !Trickler.Read(); });

    EXPECT_EQ(Trickler.Received, "");
    EXPECT_EQ(GetStats().WebRequestsRefused, 1U);
    Server->Say(Server->Opened.front(), "still here");
    EXPECT_EQ(AwaitFrame(Player).Payload, "still here");
}

TEST_F(WebPort, AHostThatFillsTheLobbyGivesWayToAnother)
{
    Listen({.MaxPendingHandshakes = 3, .HandshakeTimeoutSeconds = 120});
    FRawClient& Oldest = Connect();
    Connect();
    FRawClient& Newest = Connect();

    AwaitEnd(Connect());
    EXPECT_TRUE(Oldest.Read());
    Join("127.0.0.2");

    AwaitEnd(Oldest);
    EXPECT_TRUE(Newest.Read());
    EXPECT_EQ(GetStats().HandshakesRefused, 2U);
}

TEST_F(WebPort, SessionsThatTheTickHasYetToHearOfAreLimited)
{
    Listen({.MaxPendingHandshakes = 2, .HandshakeTimeoutSeconds = 120});
    for (int32 Count = 0; Count < 3; ++Count)
    {
        FRawClient& Client = Connect();
        Client.Write(MakeUpgradeRequest());
        RepeatUntil([&] { return !Client.Read() || !Client.Received.empty(); });
        EXPECT_EQ(Client.Received.empty(), Count == 2);
    }
    EXPECT_EQ(GetStats().HandshakesRefused, 1U);
}

TEST_F(WebPort, WithACertificateItSpeaksOnlyTls)
{
    const std::string Folder = testing::TempDir() + "troupe-wss-" + std::to_string(getpid());
    FIdentity::LoadOrCreate(Folder);
    const std::string Pem = Folder + "/certificate.pem";
    Listen({.CertificateFile = Pem, .HandshakeTimeoutSeconds = 120});
    const auto Context = Own(SSL_CTX_new(TLS_client_method()));
    SSL_CTX_load_verify_file(Context.get(), Pem.c_str());
    SSL_CTX_set_verify(Context.get(), SSL_VERIFY_PEER, nullptr);
    std::filesystem::remove_all(Folder);
    const std::unique_ptr<BIO, void (*)(BIO*)> Tls(BIO_new_ssl_connect(Context.get()), BIO_free_all);
    BIO_set_conn_hostname(Tls.get(), Server->Transport->GetAddress().c_str());

    const std::string Request = MakeUpgradeRequest() + FRawFrame{.Payload = "sealed"}.Encode();
    ASSERT_GT(BIO_write(Tls.get(), Request.data(), static_cast<int>(Request.size())), 0) << TakeOpenSslError();
    Await([&] { return !Server->Messages.empty(); });
    EXPECT_EQ(Server->Messages.at(Server->Opened.front()), FTexts{"sealed"});
    Server->Say(Server->Opened.front(), "and back");
    std::string Answer;
    for (char Byte = 0; !Answer.ends_with("and back") && BIO_read(Tls.get(), &Byte, 1) == 1;)
    {
        Answer += Byte;
    }
    EXPECT_TRUE(Mentions(Answer, "\r\n\r\n\x82\x08"
                                 "and back"));

    EXPECT_FALSE(Mentions(Ask("GET / HTTP/1.1\r\n\r\n"), Page));
    EXPECT_EQ(GetStats().WebRequestsRefused, 1U);
}

TEST_F(WebPort, UnderTlsConnectionsAreAcceptedAtAPace)
{
    const std::string Folder = testing::TempDir() + "troupe-pace-" + std::to_string(getpid());
    FIdentity::LoadOrCreate(Folder);
    Listen({.CertificateFile = Folder + "/certificate.pem", .HandshakeTimeoutSeconds = 120});
    std::filesystem::remove_all(Folder);
    const FTime Start = Server->Transport->Now();

    for (int32 Count = 0; Count < 51; ++Count)
    {
        Connect().Write("GET / HTTP/1.1\r\n\r\n");
    }
    Await([&] { return GetStats().WebRequestsRefused == 51; });

    EXPECT_GE(ToSeconds(Server->Transport->Now() - Start), 50.0 / 250);
}

TEST_F(WebPort, APortInUseIsAnError)
{
    Listen();
    const std::string Address = Server->Transport->GetAddress();
    EXPECT_TRUE(
        FailsWith("TCP " + Address + ": Address already in use", [&] { ListenWebSocket({.Listen = Address}); }));
}

TEST(WebRequests, MayBeCutAnywhere)
{
    const std::string Text = "GET /ws?a HTTP/1.1\r\nEmpty:\r\nTwice: 1 \r\ntwice: 2\r\n\r\nframes";
    for (size_t Cut = 1; Cut < Text.find("frames"); ++Cut)
    {
        FRequestReader Reader;
        FBytesView First = AsBytes(Text).first(Cut);
        FBytesView Second = AsBytes(Text).subspan(Cut);
        ASSERT_EQ(Reader.Read(First), FRequestReader::EProgress::Unfinished) << Cut;
        ASSERT_EQ(Reader.Read(Second), FRequestReader::EProgress::Whole) << Cut;
        EXPECT_EQ(Reader.GetRequest().Target, "/ws?a");
        EXPECT_EQ(Reader.GetRequest().GetHeader("TWICE"), "1,2");
        EXPECT_EQ(std::string(Second.begin(), Second.end()), "frames");
    }
}

TEST(WebOrigins, OnlyOwnLocalAndListedPagesMayConnect)
{
    const FOriginPolicy Public("https://Portal.test, http://b.test:8080", false);
    for (const char* Origin : {"", "https://game.test:7778", "http://localhost:5173", "http://127.0.0.1",
                               "http://[::1]:1", "https://portal.test", "http://b.test:8080"})
    {
        EXPECT_TRUE(Public.Allows(Origin, "game.test:7778")) << Origin;
    }
    for (const char* Origin : {"null", "https://game.test", "http://localhost.evil.test", "http://127.0.0.1.evil.test",
                               "http://portal.test", "https://portal.test.evil.test"})
    {
        EXPECT_FALSE(Public.Allows(Origin, "game.test:7778")) << Origin;
    }
    EXPECT_FALSE(Public.Allows("null", ""));
    EXPECT_FALSE(FOriginPolicy("", true).Allows("http://rebound.test:7778", "rebound.test:7778"));
    EXPECT_TRUE(FOriginPolicy("", true).Allows("http://127.0.0.2:7778", "127.0.0.2:7778"));
    EXPECT_FALSE(FOriginPolicy("", true).Allows("http://128.0.0.1:7778", "128.0.0.1:7778"));
    EXPECT_FALSE(FOriginPolicy("", true).Allows("http://[::2]:7778", "[::2]:7778"));
    EXPECT_TRUE(FOriginPolicy("*", true).Allows("null", "localhost"));
    EXPECT_TRUE(FailsWith("\"portal.test\" is no origin", [] { CheckOrigins("portal.test"); }));
    EXPECT_TRUE(FailsWith("is no origin", [] { CheckOrigins("https://portal.test/"); }));
}
}
}
