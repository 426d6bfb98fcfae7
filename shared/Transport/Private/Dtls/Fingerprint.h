#pragma once

#include <Troupe/Core/Types.h>

#include <openssl/types.h>

#include <array>
#include <string>
#include <string_view>

namespace Troupe
{
/// The SHA-256 of a certificate.
struct FFingerprint
{
    static FFingerprint Of(const X509& Certificate);
    /// Hexadecimal in either case, with or without colons. Throws FError.
    static FFingerprint Parse(std::string_view Text);

    /// As `openssl x509 -fingerprint -sha256` prints it.
    std::string ToString() const;
    bool operator==(const FFingerprint&) const = default;

    std::array<uint8, 32> Digest{};
};
}
