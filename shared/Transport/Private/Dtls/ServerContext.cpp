#include "Dtls/ServerContext.h"

#include "Dtls/Fingerprint.h"
#include "Dtls/Session.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Transport/Secrets.h>

#include <openssl/hmac.h>

#include <algorithm>
#include <bit>
#include <chrono>

namespace Troupe
{
namespace
{
int64 GetCurrentMinute()
{
    return std::chrono::floor<std::chrono::minutes>(std::chrono::steady_clock::now().time_since_epoch()).count();
}
}

FServerContext::FServerContext(const FIdentity& Identity)
    : Context(MakeDtlsContext(DTLS_server_method())), CookieSecret(RandomBytes(32)),
      Fingerprint(FFingerprint::Of(*Identity.Chain.front()).ToString())
{
    Identity.Install(*Context);

    // Clients send no certificate, and this caps what a handshake fragment can make OpenSSL allocate.
    SSL_CTX_set_max_cert_list(Context.get(), MaxDatagramBytes);
    SSL_CTX_set_app_data(Context.get(), this);
    SSL_CTX_set_cookie_generate_cb(Context.get(), GenerateCookie);
    SSL_CTX_set_cookie_verify_cb(Context.get(), VerifyCookie);
}

FServerContext::FCookie FServerContext::MakeCookie(SSL* Ssl, int64 Minute)
{
    const FBytes& Secret = static_cast<FServerContext*>(SSL_CTX_get_app_data(SSL_get_SSL_CTX(Ssl)))->CookieSecret;
    const FBytesView Address = *static_cast<const FBytesView*>(SSL_get_app_data(Ssl));
    FBytes Text(Address.size() + sizeof Minute);
    std::ranges::copy(std::bit_cast<std::array<uint8, sizeof Minute>>(Minute),
                      std::ranges::copy(Address, Text.begin()).out);

    std::array<uint8, EVP_MAX_MD_SIZE> Digest{};
    RequireOpenSsl(HMAC(EVP_sha256(), Secret.data(), static_cast<int>(Secret.size()), Text.data(), Text.size(),
                        Digest.data(), nullptr) != nullptr);
    FCookie Cookie;
    std::copy_n(Digest.begin(), Cookie.size(), Cookie.begin());
    return Cookie;
}

int FServerContext::GenerateCookie(SSL* Ssl, unsigned char* OutCookie, unsigned* OutSize)
{
    std::ranges::copy(MakeCookie(Ssl, GetCurrentMinute()), OutCookie);
    *OutSize = sizeof(FCookie);
    return 1;
}

int FServerContext::VerifyCookie(SSL* Ssl, const unsigned char* Cookie, unsigned Size)
{
    const int64 Minute = GetCurrentMinute();
    return AreSecretsEqual({Cookie, Size}, MakeCookie(Ssl, Minute)) ||
           AreSecretsEqual({Cookie, Size}, MakeCookie(Ssl, Minute - 1));
}
}
