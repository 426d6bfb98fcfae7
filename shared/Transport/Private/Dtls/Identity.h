#pragma once

#include "OpenSsl.h"

#include <string>
#include <vector>

namespace Troupe
{
/// What a server proves itself with. Every function throws FError, naming the file at fault.
struct FIdentity
{
    /// Self-signed, on P-256, and never expiring: clients pin it by its fingerprint.
    static FIdentity Generate();
    /// `KeyFile` may be the same file.
    static FIdentity Load(const std::string& CertificateFile, const std::string& KeyFile);
    /// The one kept in the directory, which the first call makes. Servers that start at once get the same one.
    static FIdentity LoadOrCreate(const std::string& Directory);

    /// Has the context present it to clients.
    void Install(SSL_CTX& Context) const;

    /// The server's own certificate comes first.
    std::vector<TOpenSslPtr<X509>> Chain;
    TOpenSslPtr<EVP_PKEY> Key;
};
}
