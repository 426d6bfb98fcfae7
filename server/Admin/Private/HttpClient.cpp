#include "HttpClient.h"

#include <httplib.h>

#include <future>

namespace Troupe
{
FHttpResponse Fetch(const FHostAndPort& Address, const FHttpRequest& Request, FDuration Timeout)
{
    httplib::Client Client(Address.Host, Address.Port);
    Client.set_connection_timeout(Timeout);
    Client.set_read_timeout(Timeout);

    httplib::Request Native;
    Native.method = Request.Method;
    Native.path = Request.Path;
    Native.body = Request.Body;
    Native.set_header("Content-Type", "application/json");
    if (!Request.Authorization.empty())
    {
        Native.set_header("Authorization", Request.Authorization);
    }

    // The library's time-outs start anew with each byte, so the whole is timed from outside.
    std::future<httplib::Result> Pending = std::async(std::launch::async, [&] { return Client.send(Native); });
    for (FDuration Wait = Timeout; Pending.wait_for(Wait) == std::future_status::timeout;
         Wait = std::chrono::milliseconds(10))
    {
        Client.stop();
    }

    const httplib::Result Result = Pending.get();
    if (!Result)
    {
        throw FError((Result.error() == httplib::Error::Connection ? "cannot connect to " : "no answer from ") +
                     Address.ToString());
    }
    return {Result->status, Result->get_header_value("Content-Type"), Result->body};
}
}
