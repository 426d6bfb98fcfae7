#pragma once

#include "Dtls/Identity.h"

#include <Troupe/Internal/Bytes.h>

#include <array>

namespace Troupe
{
/// What a server's sessions share: its identity, and the cookies by which a client shows that it receives at its
/// address. A session's callback data is that address, as a pointer to an FBytesView.
class FServerContext
{
public:
    /// Throws FError if OpenSSL finds the identity too weak.
    explicit FServerContext(const FIdentity& Identity);
    FServerContext(const FServerContext&) = delete;
    FServerContext& operator=(const FServerContext&) = delete;

    SSL_CTX& Get() const { return *Context; }
    const std::string& GetFingerprint() const { return Fingerprint; }

private:
    using FCookie = std::array<uint8, 16>;

    static FCookie MakeCookie(SSL* Ssl, int64 Minute);
    static int GenerateCookie(SSL* Ssl, unsigned char* OutCookie, unsigned* OutSize);
    static int VerifyCookie(SSL* Ssl, const unsigned char* Cookie, unsigned Size);

    TOpenSslPtr<SSL_CTX> Context;
    FBytes CookieSecret;
    std::string Fingerprint;
};
}
