#include "HttpServer.h"

#include "HttpStream.h"

#include <Troupe/Internal/Log.h>

#include <future>
#include <list>

namespace Troupe
{
namespace
{
/// How long responses that are under way get at the end.
constexpr FDuration ClosingGrace = std::chrono::milliseconds(250);
constexpr FDuration AcceptBackOff = std::chrono::milliseconds(20);

/// Turns off what the library would do before anyone has seen a token: unpacking, forms, ranges, slow compression, and
/// matching the path against a regular expression.
void Simplify(httplib::Request& Request)
{
    for (const char* Header : {"Accept-Encoding", "Content-Encoding", "Content-Type"})
    {
        Request.headers.erase(Header);
    }
    Request.ranges.clear();
    Request.path = "/";
    // Or it would wait for the body of `curl -X POST` until the client hung up.
    if (!Request.has_header("Content-Length") && !Request.has_header("Transfer-Encoding"))
    {
        Request.set_header("Content-Length", "0");
    }
}

void Fill(httplib::Response& Out, const FHttpResponse& Response)
{
    Out.status = Response.Status;
    Out.set_content(Response.Body, Response.ContentType);
    std::ranges::for_each(Response.Headers, [&](const auto& Header) { Out.headers.erase(Header.first); });
    Out.headers.insert(Response.Headers.begin(), Response.Headers.end());
}

void ExplainRefusal(const httplib::Request& /*Request*/, httplib::Response& Out)
{
    if (Out.body.empty())
    {
        Fill(Out,
             FHttpResponse::Error(Out.status, Out.status == 413 ? "the body is over 64 KiB"
                                                                : "the request is malformed, too long or too slow"));
    }
}
}

/// The library binds, parses and formats. Accepting is done here, because its pool of threads can be held by a few
/// idle clients, and cannot be stopped while they stay.
class FHttpServer::FImpl : private httplib::Server
{
public:
    FImpl(FHostAndPort InAddress, FHandler InHandler) : Address(std::move(InAddress)), Handle(std::move(InHandler))
    {
        const Handler Answer = [this](const httplib::Request& In, httplib::Response& Out) { Fill(Out, Respond(In)); };
        Get("/", Answer).Post("/", Answer).Put("/", Answer).Patch("/", Answer).Delete("/", Answer).Options("/", Answer);
        set_error_handler(Handler(ExplainRefusal));
        set_default_headers({{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}});
        set_payload_max_length(MaxBodyBytes);
        Listen();
        Acceptor = std::jthread([this](const std::stop_token& Stop) { Accept(Stop); });
    }

    ~FImpl() override
    {
        Acceptor.request_stop();
        shutdown(svr_sock_, SHUT_RDWR);
        Acceptor.join();

        const FTime Deadline = Now() + ClosingGrace;
        std::ranges::for_each(Visits, [](const FVisit& Visit) { shutdown(Visit.Socket, SHUT_RD); });
        std::ranges::for_each(Visits, [Deadline](const FVisit& Visit) { Visit.EndsBy(Deadline); });
        Visits.clear();
        close(svr_sock_);
    }

    FHostAndPort Address;

private:
    /// A connection, and the thread that serves it. The socket outlives the thread, so its number is never stale.
    struct FVisit
    {
        explicit FVisit(int InSocket) : Socket(InSocket) {}
        FVisit(const FVisit&) = delete;
        ~FVisit()
        {
            shutdown(Socket, SHUT_RDWR);
            EndsBy(FTime::max());
            close(Socket);
        }

        bool EndsBy(FTime Deadline) const
        {
            return !Done.valid() || Done.wait_until(Deadline) == std::future_status::ready;
        }

        const int Socket;
        std::future<void> Done;
    };

    void Listen()
    {
        bool bResolved = false;
        set_socket_options(
            [&bResolved](int Socket)
            {
                // In place of the library's SO_REUSEPORT, with which a second server would share the port.
                const int On = 1;
                setsockopt(Socket, SOL_SOCKET, SO_REUSEADDR, &On, sizeof On);
                bResolved = true;
            });
        const int Port = Address.Port == 0 ? bind_to_any_port(Address.Host)
                                           : (bind_to_port(Address.Host, Address.Port) ? Address.Port : -1);
        // The library's backlog is 5.
        if (Port < 0 || ::listen(svr_sock_, SOMAXCONN) != 0)
        {
            const std::string Cause = bResolved ? std::strerror(errno) : "this machine has no such address";
            throw FError("cannot listen on TCP " + Address.ToString() + ": " + Cause);
        }
        Address.Port = static_cast<uint16>(Port);
    }

    void Accept(const std::stop_token& Stop)
    {
        while (!Stop.stop_requested())
        {
            const int Socket = accept4(svr_sock_, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK);
            Visits.remove_if([](const FVisit& Visit) { return Visit.EndsBy({}); });
            if (Socket >= 0)
            {
                Admit(Socket);
            }
            else if (!Stop.stop_requested())
            {
                std::this_thread::sleep_for(AcceptBackOff);
            }
        }
    }

    void Admit(int Socket)
    {
        if (Visits.size() >= MaxConnections)
        {
            close(Socket);
            return;
        }
        if (Visits.size() >= MaxReading)
        {
            shutdown(std::prev(Visits.end(), MaxReading)->Socket, SHUT_RD);
        }
        FVisit& Visit = Visits.emplace_back(Socket);
        try
        {
            Visit.Done = std::async(std::launch::async, [this, Socket] { Serve(Socket); });
        }
        catch (const std::system_error& Error)
        {
            Visits.pop_back();
            Log(ELogLevel::Warning, std::string("the admin port cannot start a thread: ") + Error.what());
        }
    }

    void Serve(int Socket)
    {
        FHttpStream Stream(Socket);
        bool bClosed = false;
        process_request(Stream, true, bClosed, Simplify);
        Stream.Finish();
    }

    FHttpResponse Respond(const httplib::Request& Request) const
    {
        try
        {
            return Handle({Request.method == "HEAD" ? "GET" : Request.method,
                           Request.target.substr(0, Request.target.find('?')),
                           Request.get_header_value("Authorization"),
                           Request.body,
                           {Request.params.begin(), Request.params.end()}});
        }
        catch (const FHttpError& Error)
        {
            return FHttpResponse::Error(Error.Status, Error.what());
        }
        catch (const std::exception& Error)
        {
            return FHttpResponse::Error(500, Error.what());
        }
    }

    const FHandler Handle;
    /// The oldest first. They are the acceptor's while it runs.
    std::list<FVisit> Visits;
    std::jthread Acceptor;
};

FHttpServer::FHttpServer(const FHostAndPort& Address, FHandler Handler)
    : Impl(std::make_unique<FImpl>(Address, std::move(Handler)))
{
}

FHttpServer::~FHttpServer() = default;

const FHostAndPort& FHttpServer::GetAddress() const
{
    return Impl->Address;
}
}
