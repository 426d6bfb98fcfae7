#pragma once

#include <Troupe/Internal/Bytes.h>

#include <http_parser.h>

#include <string>

namespace Troupe
{
/// The head of an HTTP request. Nothing here takes a body.
struct FWebRequest
{
    /// Whatever the name's case. The values of a repeated header are joined by commas.
    std::string GetHeader(std::string_view Name) const;

    std::string_view Method;
    std::string Target;
    std::vector<std::pair<std::string, std::string>> Headers;
    /// It is HTTP/1.1, and has both `Connection: upgrade` and `Upgrade`.
    bool bUpgrade = false;
};

/// Reads one request from bytes that may be cut anywhere.
class FRequestReader
{
public:
    static constexpr size_t MaxBytes = 16 << 10;

    enum class EProgress : uint8
    {
        Unfinished,
        Whole,
        Malformed,
        TooLarge,
    };

    FRequestReader();
    FRequestReader(const FRequestReader&) = delete;

    /// Leaves in `Bytes` what follows the request. Call it only while that is Unfinished.
    EProgress Read(FBytesView& Bytes);
    const FWebRequest& GetRequest() const { return Request; }

private:
    static int OnTarget(http_parser* Parser, const char* Text, size_t Size);
    static int OnName(http_parser* Parser, const char* Text, size_t Size);
    static int OnValue(http_parser* Parser, const char* Text, size_t Size);
    static int OnEndOfHead(http_parser* Parser);

    http_parser State{};
    FWebRequest Request;
    size_t BytesRead = 0;
    bool bInName = false;
    bool bWhole = false;
};
}
