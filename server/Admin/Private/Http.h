#pragma once

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Value.h>

namespace Troupe
{
struct FHttpRequest
{
    /// HEAD reads as GET.
    std::string Method;
    /// As it was sent, without the query.
    std::string Path;
    std::string Authorization;
    std::string Body;
    /// Decoded.
    std::vector<std::pair<std::string, std::string>> Query;
};

struct FHttpResponse
{
    static FHttpResponse Json(const FValue& Value, int Status = 200)
    {
        return {Status, "application/json", Value.ToJson() + '\n'};
    }

    static FHttpResponse Error(int Status, const std::string& Cause)
    {
        return Json(FValue::Object({{"error", Cause}}), Status);
    }

    int Status = 200;
    std::string ContentType;
    std::string Body;
    std::vector<std::pair<std::string, std::string>> Headers;
};

/// Ends a request with that status.
class FHttpError : public FError
{
public:
    FHttpError(int InStatus, const std::string& Cause) : FError(Cause), Status(InStatus) {}

    int Status;
};
}
