#pragma once

#include <Troupe/Core/Types.h>

#include <string>
#include <string_view>

namespace Troupe
{
/// An address as a user writes it.
struct FHostAndPort
{
    /// HOST:PORT or [IPV6]:PORT. Throws FError.
    static FHostAndPort Parse(std::string_view Text);
    std::string ToString() const;

    std::string Host;
    uint16 Port = 0;
};
}
