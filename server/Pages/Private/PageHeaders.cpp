#include <Troupe/Pages/Pages.h>

#include <array>
#include <string>

namespace Troupe
{
namespace
{
using FHeaders = std::array<std::pair<std::string_view, std::string_view>, 5>;

FHeaders MakeHeaders(std::string_view Policy)
{
    return {{{"Content-Security-Policy", Policy},
             {"X-Content-Type-Options", "nosniff"},
             {"Referrer-Policy", "no-referrer"},
             {"Cross-Origin-Resource-Policy", "same-origin"},
             {"Cache-Control", "no-cache"}}};
}
}

std::span<const std::pair<std::string_view, std::string_view>> GetPageHeaders(bool bAnySocket)
{
    static const std::string Strict =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; connect-src 'self'";
    static const std::string Roaming = Strict + " ws: wss:";
    static const std::array Headers{MakeHeaders(Strict), MakeHeaders(Roaming)};
    return Headers.at(bAnySocket ? 1 : 0);
}
}
