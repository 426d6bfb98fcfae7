#pragma once

#include <Troupe/Client/ClientSettings.h>

#include <string_view>

namespace Troupe::C
{
/// What troupe_set_option sets. The names are those of troupe-client's flags.
struct FOptions
{
    /// Throws FRefusal, and changes nothing, for an unknown name or a bad value.
    void Set(std::string_view Name, std::string_view Value);
    FClientSettings GetSettings() const;

    FClientSettings Client{.bTypedMirrors = false};
    FLinkSettings Link;
    /// Enough for the spawns of as many mirrors as a client can have.
    int64 MaxEventBytes = 32 << 20;
};
}
