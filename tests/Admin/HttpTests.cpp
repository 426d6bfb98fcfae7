#include "../Core/ErrorOf.h"
#include "HttpClient.h"
#include "HttpServer.h"
#include "RawClient.h"

#include <gmock/gmock.h>

#include <deque>
#include <future>

namespace Troupe::Testing
{
namespace
{
using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class Http : public testing::Test
{
protected:
    static FHttpResponse Echo(const FHttpRequest& Request)
    {
        if (Request.Path == "/throw")
        {
            throw FError("it broke");
        }
        const std::string Padding(Request.Path == "/large" ? 32 << 20 : 0, ' ');
        return {200, "text/plain", Padding + Request.Method + ' ' + Request.Path + ' ' + Request.Body};
    }

    uint16 GetPort() const { return Server->GetAddress().Port; }
    std::string Say(const std::string& Request) const { return FRawClient(GetPort(), Request).ReadAll(); }

    std::optional<FHttpServer> Server{std::in_place, FHostAndPort{"127.0.0.1", 0}, Echo};
};
}

TEST_F(Http, TakesRequestsAsCurlMakesThem)
{
    EXPECT_THAT(Say("POST /a?b=c HTTP/1.1\r\n\r\n"), EndsWith("\r\n\r\nPOST /a "));
    EXPECT_THAT(Say("POST /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n"), EndsWith("/a {}"));
    EXPECT_THAT(Say("POST /a HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 9000\r\n"
                    "Expect: 100-continue\r\n\r\n" +
                    std::string(9000, 'x')),
                EndsWith("xxx"));
    EXPECT_THAT(Say("HEAD /a HTTP/1.0\r\n\r\n"), testing::AllOf(StartsWith("HTTP/1.1 200"), EndsWith("\r\n\r\n")));
    EXPECT_THAT(Say("GET /a HTTP/1.1\r\nAccept-Encoding: br, gzip\r\nRange: bytes=900-\r\n\r\n"), EndsWith("GET /a "));
}

TEST_F(Http, SendsALargeResponseWhole)
{
    EXPECT_TRUE(Say("GET /large HTTP/1.1\r\n\r\n").ends_with(" GET /large "));
}

TEST_F(Http, RefusesWhatIsTooLongOrMalformedAndGoesOn)
{
    const std::string Megabyte(1 << 20, 'x');
    std::string ManyHeaders;
    while (ManyHeaders.size() < Megabyte.size())
    {
        ManyHeaders += "A: b\r\n";
    }
    EXPECT_THAT(Say("POST / HTTP/1.1\r\nContent-Length: 1048576\r\n\r\n" + Megabyte), HasSubstr("over 64 KiB"));
    for (const std::string& Request :
         {"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n100000\r\n" + Megabyte + "\r\n0\r\n\r\n",
          "GET / HTTP/1.1\r\n" + ManyHeaders + "\r\n", "GET /" + Megabyte.substr(0, 9000) + " HTTP/1.1\r\n\r\n",
          std::string("\x16\x03\x01 hello\r\n\r\n")})
    {
        EXPECT_THAT(Say(Request), testing::AllOf(StartsWith("HTTP/1.1 4"), HasSubstr(R"({"error":)")));
    }
    EXPECT_THAT(Say("GET /" + Megabyte.substr(0, 8000) + " HTTP/1.1\r\n\r\n"), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(Say("GET / HTTP/1.1\r\nrAnge: bytes=" + std::string(8000, '0') + "-\r\n\r\n"),
                StartsWith("HTTP/1.1 4"));
    EXPECT_THAT(Say("GET /throw HTTP/1.1\r\n\r\n"), testing::AllOf(StartsWith("HTTP/1.1 500"), HasSubstr("it broke")));
}

TEST_F(Http, IdleClientsMakeRoomForNewOnes)
{
    std::deque<FRawClient> Idle;
    for (size_t Index = 0; Index < 2 * FHttpServer::MaxReading; ++Index)
    {
        Idle.emplace_back(GetPort(), "GET / HTTP/1.1\r\n");
    }

    EXPECT_THAT(Say("GET /new HTTP/1.1\r\n\r\n"), EndsWith("GET /new "));
    EXPECT_THAT(Idle.front().ReadAll(), StartsWith("HTTP/1.1 400"));
    Idle.back().Send("\r\n");
    EXPECT_THAT(Idle.back().ReadAll(), StartsWith("HTTP/1.1 200"));
}

TEST_F(Http, EndsThoughClientsNeitherFinishNorRead)
{
    const FRawClient Unfinished(GetPort(), "GET / HTTP/1.1\r\n");
    const FRawClient Deaf(GetPort(), "GET /large HTTP/1.1\r\n\r\n");
    Say("GET / HTTP/1.1\r\n\r\n");
    const FHostAndPort Address = Server->GetAddress();

    Server.reset();

    EXPECT_LT(Deaf.ReadAll().size(), size_t{32} << 20);
    EXPECT_NO_THROW(Server.emplace(Address, Echo)) << "a restart gets the same port";
}

TEST_F(Http, ASecondServerCannotShareThePort)
{
    EXPECT_THAT(ErrorOf([&] { FHttpServer(Server->GetAddress(), Echo); }), HasSubstr("in use"));
}

TEST_F(Http, AFetchGivesUpOnAServerThatDoesNotAnswer)
{
    std::promise<void> Release;
    const FHttpServer Mute({"127.0.0.1", 0},
                           [Released = Release.get_future().share()](const FHttpRequest& Request)
                           {
                               Released.wait();
                               return Echo(Request);
                           });

    EXPECT_THAT(ErrorOf([&] { Fetch(Mute.GetAddress(), {"GET", "/"}, 50ms); }), HasSubstr("no answer"));
    Release.set_value();
}
}
