#pragma once

#include "Http.h"

#include <functional>

namespace Troupe
{
/// Finds the handler for a request.
class FRouter
{
public:
    /// `Part` is what the * of the pattern stood for.
    using FHandler = std::function<FHttpResponse(const FHttpRequest& Request, const std::string& Part)>;

    /// One segment of the pattern may be *.
    void Add(std::string Method, std::string Pattern, FHandler Handler);

    bool HasPath(const std::string& Path) const;
    /// The handler's response, or a 404 or 405.
    FHttpResponse Route(const FHttpRequest& Request) const;

private:
    struct FRoute
    {
        std::string Method;
        std::string Pattern;
        FHandler Handler;
    };

    std::vector<FRoute> Routes;
};
}
