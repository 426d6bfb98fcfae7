#pragma once

#include "OpenSsl.h"

#include <string>
#include <string_view>
#include <vector>

namespace Troupe
{
/// Keys and certificates in a file. Whatever is missing or damaged is an FError that names the file.
class FPemFile
{
public:
    /// `Role` is what errors call the file, such as "CA file".
    FPemFile(std::string_view Role, const std::string& Path);

    /// At least one, in the file's order.
    std::vector<TOpenSslPtr<X509>> ParseCertificates() const;
    /// Never prompts: an encrypted key is an error.
    TOpenSslPtr<EVP_PKEY> ParsePrivateKey() const;
    TOpenSslPtr<EVP_PKEY> ParsePublicKey() const;

    const std::string& GetText() const { return Text; }
    /// `Problem` follows the file's name, as in "holds no key".
    [[noreturn]] void Refuse(std::string_view Problem) const;

private:
    TOpenSslPtr<BIO> OpenText() const;

    std::string Name;
    std::string Text;
};

std::string CertificateToPem(const X509& Certificate);
std::string PrivateKeyToPem(const EVP_PKEY& Key);
std::string PublicKeyToPem(const EVP_PKEY& Key);
}
