#include "Web/Reply.h"

#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <openssl/sha.h>

#include <array>

namespace Troupe
{
namespace
{
FWebReply MakeReply(http_status Status, const std::string& Headers, std::string Body = {})
{
    return {Status, absl::StrCat("HTTP/1.1 ", Status, " ", http_status_str(Status), "\r\n", Headers, "\r\n"),
            std::move(Body)};
}

FWebReply MakeLastReply(http_status Status, const FWebFile& File, std::string Headers = {})
{
    for (const auto& [Name, Value] : File.Headers)
    {
        Headers.append(Name).append(": ").append(Value).append("\r\n");
    }
    absl::StrAppend(&Headers, "Content-Type: ", std::string(File.ContentType), "\r\nContent-Length: ", File.Body.size(),
                    "\r\nConnection: close\r\n");
    return MakeReply(Status, Headers, std::string(File.Body));
}

/// RFC 6455, section 4.2.2.
std::string MakeAcceptKey(const std::string& Key)
{
    const std::string Text = Key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    std::array<uint8, SHA_DIGEST_LENGTH> Digest{};
    SHA1(reinterpret_cast<const uint8*>(Text.data()), Text.size(), Digest.data());
    return absl::Base64Escape({reinterpret_cast<const char*>(Digest.data()), Digest.size()});
}

FWebReply ReplyToUpgrade(const FWebRequest& Request, const FOriginPolicy& Origins)
{
    constexpr size_t KeyBytes = 16;

    if (Request.Method != "GET" || !Request.bUpgrade ||
        !absl::EqualsIgnoreCase(Request.GetHeader("Upgrade"), "websocket") ||
        Request.GetHeader("Sec-WebSocket-Version") != "13")
    {
        return FWebReply::Error(HTTP_STATUS_UPGRADE_REQUIRED, "this path takes only a WebSocket of version 13",
                                "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n");
    }
    const std::string Key = Request.GetHeader("Sec-WebSocket-Key");
    if (std::string Decoded; !absl::Base64Unescape(Key, &Decoded) || Decoded.size() != KeyBytes)
    {
        return FWebReply::Error(HTTP_STATUS_BAD_REQUEST, "Sec-WebSocket-Key is not 16 bytes in Base64");
    }
    if (!Origins.Allows(Request.GetHeader("Origin"), Request.GetHeader("Host")))
    {
        return FWebReply::Error(HTTP_STATUS_FORBIDDEN, "this page's origin may not connect (add it to --ws-origins)");
    }
    return MakeReply(HTTP_STATUS_SWITCHING_PROTOCOLS,
                     "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: " + MakeAcceptKey(Key) +
                         "\r\n");
}

FWebReply Route(const FWebRequest& Request, const FWebSocketSettings& Settings, const FOriginPolicy& Origins)
{
    const std::string Path = Request.Target.substr(0, Request.Target.find('?'));
    if (Request.Method != "GET" && Request.Method != "HEAD")
    {
        return FWebReply::Error(HTTP_STATUS_METHOD_NOT_ALLOWED, "this port takes only GET and HEAD",
                                "Allow: GET, HEAD\r\n");
    }
    if (Path == "/ws")
    {
        return ReplyToUpgrade(Request, Origins);
    }
    const std::optional<FWebFile> File = Settings.FindFile ? Settings.FindFile(Path) : std::nullopt;
    return File ? MakeLastReply(HTTP_STATUS_OK, *File)
                : FWebReply::Error(HTTP_STATUS_NOT_FOUND, "there is no such file; the WebSocket is at /ws");
}
}

FWebReply FWebReply::To(const FWebRequest& Request, const FWebSocketSettings& Settings, const FOriginPolicy& Origins)
{
    FWebReply Reply = Route(Request, Settings, Origins);
    if (Request.Method == "HEAD")
    {
        Reply.Body.clear();
    }
    return Reply;
}

FWebReply FWebReply::Error(http_status Status, const std::string& Reason, const std::string& Headers)
{
    return MakeLastReply(Status, {"text/plain; charset=utf-8", Reason + '\n'}, Headers);
}
}
