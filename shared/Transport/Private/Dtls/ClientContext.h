#pragma once

#include "Dtls/Fingerprint.h"
#include "Dtls/Session.h"

#include <memory>
#include <optional>

namespace Troupe
{
/// Makes one client's sessions, and decides whether their server is the right one. With neither a fingerprint nor a CA
/// file, any server is.
class FClientContext
{
public:
    /// Throws FError for a malformed fingerprint or CA file.
    FClientContext(std::string Host, const std::string& Fingerprint, const std::string& CaFile);
    FClientContext(const FClientContext&) = delete;
    FClientContext& operator=(const FClientContext&) = delete;

    std::unique_ptr<FDtlsSession> MakeSession();
    bool ChecksServer() const { return Expected || bHasAuthorities; }
    /// Why the latest session turned its server's certificate down. Empty if it did not.
    const std::string& GetRefusal() const { return Refusal; }

private:
    static std::shared_ptr<SSL_CTX> Share(const std::string& CaFile);
    static int VerifyServer(X509_STORE_CTX* Store, void*);

    std::string FindFault(X509_STORE_CTX& Store) const;

    std::string Host;
    std::optional<FFingerprint> Expected;
    bool bHasAuthorities = false;
    std::shared_ptr<SSL_CTX> Context;
    std::string Refusal;
};
}
