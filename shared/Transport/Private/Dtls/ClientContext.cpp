#include "Dtls/ClientContext.h"

#include "Pem.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>

#include <map>
#include <mutex>

namespace Troupe
{
FClientContext::FClientContext(std::string InHost, const std::string& Fingerprint, const std::string& CaFile)
    : Host(std::move(InHost)), bHasAuthorities(!CaFile.empty()), Context(Share(CaFile))
{
    if (!Fingerprint.empty())
    {
        Expected = FFingerprint::Parse(Fingerprint);
    }
}

std::unique_ptr<FDtlsSession> FClientContext::MakeSession()
{
    Refusal.clear();
    auto Session = std::make_unique<FDtlsSession>(*Context, this);
    if (bHasAuthorities)
    {
        // OpenSSL tells a name from an address by itself.
        RequireOpenSsl(SSL_set1_host(&Session->GetSsl(), Host.c_str()) == 1);
        SSL_set_hostflags(&Session->GetSsl(), X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    }
    return Session;
}

/// Thousands of bots want the same context. The key is the file's text, so that a replaced file takes effect.
std::shared_ptr<SSL_CTX> FClientContext::Share(const std::string& CaFile)
{
    static std::mutex Mutex;
    static std::map<std::optional<std::string>, std::weak_ptr<SSL_CTX>> Contexts;

    const auto File = CaFile.empty() ? std::nullopt : std::optional(FPemFile("CA file", CaFile));
    const std::scoped_lock Lock(Mutex);
    std::erase_if(Contexts, [](const auto& Entry) { return Entry.second.expired(); });
    std::weak_ptr<SSL_CTX>& Known = Contexts[File ? std::optional(File->GetText()) : std::nullopt];
    if (std::shared_ptr<SSL_CTX> Shared = Known.lock())
    {
        return Shared;
    }

    std::shared_ptr<SSL_CTX> Made = MakeDtlsContext(DTLS_client_method());
    SSL_CTX_set_verify(Made.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_cert_verify_callback(Made.get(), VerifyServer, nullptr);
    if (File)
    {
        for (const auto& Authority : File->ParseCertificates())
        {
            RequireOpenSsl(X509_STORE_add_cert(SSL_CTX_get_cert_store(Made.get()), Authority.get()) == 1);
        }
    }
    Known = Made;
    return Made;
}

int FClientContext::VerifyServer(X509_STORE_CTX* Store, void*)
{
    const auto* Ssl = static_cast<SSL*>(X509_STORE_CTX_get_ex_data(Store, SSL_get_ex_data_X509_STORE_CTX_idx()));
    FClientContext& Self = *static_cast<FClientContext*>(SSL_get_app_data(Ssl));
    Self.Refusal = Self.FindFault(*Store);
    if (!Self.Refusal.empty())
    {
        X509_STORE_CTX_set_error(Store, X509_V_ERR_CERT_REJECTED);
    }
    return Self.Refusal.empty();
}

std::string FClientContext::FindFault(X509_STORE_CTX& Store) const
{
    if (Expected)
    {
        const FFingerprint Actual = FFingerprint::Of(*X509_STORE_CTX_get0_cert(&Store));
        if (Actual != *Expected)
        {
            return "its fingerprint is " + Actual.ToString() + ", not the one given";
        }
    }
    if (bHasAuthorities && X509_verify_cert(&Store) != 1)
    {
        return X509_verify_cert_error_string(X509_STORE_CTX_get_error(&Store));
    }
    return {};
}
}
