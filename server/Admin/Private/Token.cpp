#include "Token.h"

#include <Troupe/Admin/AdminPort.h>
#include <Troupe/Core/Error.h>
#include <Troupe/Transport/Secrets.h>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace Troupe
{
namespace
{
constexpr size_t RandomTokenBytes = 32;
constexpr size_t MaxTokenBytes = 1024;

std::string MakeTokenLine()
{
    const FBytes Bytes = RandomBytes(RandomTokenBytes);
    return absl::BytesToHexString(std::string(Bytes.begin(), Bytes.end())) + '\n';
}

FBytesView ViewBytes(absl::string_view Text)
{
    return {reinterpret_cast<const uint8*>(Text.data()), Text.size()};
}
}

std::string CheckAdminToken(std::string_view Text)
{
    const absl::string_view Token = absl::StripAsciiWhitespace({Text.data(), Text.size()});
    // Those of RFC 6750. The library would decode a % in a header.
    const auto IsAllowed = [](char Letter)
    { return absl::ascii_isalnum(Letter) || absl::StrContains("-._~+/=", Letter); };
    if (Token.empty() || Token.size() > MaxTokenBytes || !std::ranges::all_of(Token, IsAllowed))
    {
        throw FError("a token is 1 to 1,024 ASCII letters, digits and any of -._~+/=");
    }
    return std::string(Token);
}

std::string KeepToken(const std::string& Path)
{
    try
    {
        if (const std::error_code Error = EnsureSecretFile(Path, MakeTokenLine))
        {
            throw FError(Error.message());
        }
        std::string Text(2 * MaxTokenBytes, '\0');
        std::ifstream File(Path);
        if (!File.read(Text.data(), static_cast<std::streamsize>(Text.size())) && !File.eof())
        {
            throw FError(std::strerror(errno));
        }
        Text.resize(File.gcount());
        return CheckAdminToken(std::string(absl::StripPrefix(Text, "\xef\xbb\xbf")));
    }
    catch (const FError& Error)
    {
        throw FError("cannot keep the admin token in " + Path + ": " + Error.what());
    }
}

bool BearsToken(std::string_view Authorization, const std::string& Token)
{
    constexpr absl::string_view Scheme = "Bearer ";
    const absl::string_view Header(Authorization.data(), Authorization.size());
    return absl::StartsWithIgnoreCase(Header, Scheme) &&
           AreSecretsEqual(ViewBytes(absl::StripAsciiWhitespace(Header.substr(Scheme.size()))), ViewBytes(Token));
}
}
