#include "Dtls/Fingerprint.h"

#include "OpenSsl.h"
#include "Quote.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/ascii.h>

#include <algorithm>

namespace Troupe
{
FFingerprint FFingerprint::Of(const X509& Certificate)
{
    FFingerprint Fingerprint;
    RequireOpenSsl(X509_digest(&Certificate, EVP_sha256(), Fingerprint.Digest.data(), nullptr) == 1);
    return Fingerprint;
}

FFingerprint FFingerprint::Parse(std::string_view Text)
{
    std::string Digits(Text);
    std::erase_if(Digits, [](char C) { return C == ':' || absl::ascii_isspace(C); });
    FFingerprint Fingerprint;
    if (Digits.size() != 2 * Fingerprint.Digest.size() || !std::ranges::all_of(Digits, absl::ascii_isxdigit))
    {
        throw FError("the fingerprint " + Quote(Text) + " is not the 64 hexadecimal digits of a SHA-256");
    }
    std::ranges::copy(absl::HexStringToBytes(Digits), Fingerprint.Digest.begin());
    return Fingerprint;
}

std::string FFingerprint::ToString() const
{
    std::array<char, 3 * sizeof Digest> Text{};
    RequireOpenSsl(OPENSSL_buf2hexstr_ex(Text.data(), Text.size(), nullptr, Digest.data(), Digest.size(), ':') == 1);
    return Text.data();
}
}
