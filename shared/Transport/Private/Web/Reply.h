#pragma once

#include "Web/OriginPolicy.h"
#include "Web/Request.h"

#include <Troupe/Transport/WebSocketServer.h>

namespace Troupe
{
/// An HTTP response, as it is sent. Every one but an upgrade is the last thing on its connection.
struct FWebReply
{
    static FWebReply To(const FWebRequest& Request, const FWebSocketSettings& Settings, const FOriginPolicy& Origins);
    /// `Headers` are whole lines.
    static FWebReply Error(http_status Status, const std::string& Reason, const std::string& Headers = {});

    http_status Status = HTTP_STATUS_OK;
    std::string Head;
    std::string Body;
};
}
