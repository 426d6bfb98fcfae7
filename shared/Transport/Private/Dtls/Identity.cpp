#include "Dtls/Identity.h"

#include "Pem.h"
#include "Quote.h"

#include <Troupe/Core/Error.h>

#include <openssl/x509v3.h>

#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace Troupe
{
namespace
{
/// Key and certificate share a file, so that one atomic step publishes both.
constexpr const char* KeptFileName = "certificate.pem";

std::error_code GetLastError()
{
    return {errno, std::generic_category()};
}

std::error_code WriteDurably(int File, std::string_view Text)
{
    while (!Text.empty())
    {
        const ssize_t Written = write(File, Text.data(), Text.size());
        if (Written < 0)
        {
            return GetLastError();
        }
        Text.remove_prefix(static_cast<size_t>(Written));
    }
    return fsync(File) == 0 ? std::error_code() : GetLastError();
}

/// The file appears whole, with mode 0600. If somebody else's appears first, theirs stays: hence link, not rename.
std::error_code PublishUnlessPresent(const std::string& Path, std::string_view Text)
{
    std::string Draft = Path + ".XXXXXX";
    const int File = mkostemp(Draft.data(), O_CLOEXEC);
    if (File < 0)
    {
        return GetLastError();
    }
    std::error_code Error = WriteDurably(File, Text);
    if (!Error && link(Draft.c_str(), Path.c_str()) != 0 && errno != EEXIST)
    {
        Error = GetLastError();
    }
    close(File);
    unlink(Draft.c_str());
    return Error;
}
}

FIdentity FIdentity::Generate()
{
    FIdentity Identity;
    Identity.Key = Own(EVP_EC_gen("P-256"));
    X509* Certificate = Identity.Chain.emplace_back(Own(X509_new())).get();
    X509_NAME* Name = X509_get_subject_name(Certificate);
    const auto* CommonName = reinterpret_cast<const unsigned char*>("Troupe server");
    const auto Hosts = Own(X509V3_EXT_conf_nid({}, {}, NID_subject_alt_name, "DNS:localhost,IP:127.0.0.1,IP:::1"));

    // The validity asks nothing of a client's clock. Its end is RFC 5280's spelling of "never".
    RequireOpenSsl(X509_set_version(Certificate, X509_VERSION_3) &&
                   ASN1_INTEGER_set(X509_get_serialNumber(Certificate), 1) &&
                   X509_NAME_add_entry_by_NID(Name, NID_commonName, MBSTRING_ASC, CommonName, -1, -1, 0) &&
                   X509_set_issuer_name(Certificate, Name) &&
                   ASN1_TIME_set_string_X509(X509_getm_notBefore(Certificate), "20000101000000Z") &&
                   ASN1_TIME_set_string_X509(X509_getm_notAfter(Certificate), "99991231235959Z") &&
                   X509_add_ext(Certificate, Hosts.get(), -1) && X509_set_pubkey(Certificate, Identity.Key.get()) &&
                   X509_sign(Certificate, Identity.Key.get(), EVP_sha256()));
    return Identity;
}

FIdentity FIdentity::Load(const std::string& CertificateFile, const std::string& KeyFile)
{
    FIdentity Identity;
    Identity.Chain = FPemFile("certificate file", CertificateFile).ParseCertificates();
    const FPemFile KeyPem(KeyFile == CertificateFile ? "certificate file" : "key file", KeyFile);
    Identity.Key = KeyPem.ParsePrivateKey();
    if (!EVP_PKEY_is_a(Identity.Key.get(), "EC") && !EVP_PKEY_is_a(Identity.Key.get(), "RSA"))
    {
        KeyPem.Refuse("must hold an ECDSA or RSA key");
    }
    if (X509_check_private_key(Identity.Chain.front().get(), Identity.Key.get()) != 1)
    {
        KeyPem.Refuse("holds a key that does not match the certificate");
    }
    return Identity;
}

FIdentity FIdentity::LoadOrCreate(const std::string& Directory)
{
    const std::string Path = std::filesystem::path(Directory) / KeptFileName;
    std::error_code Error;
    std::filesystem::create_directories(Directory, Error);
    if (!Error && !std::filesystem::exists(Path, Error) && !Error)
    {
        const FIdentity Fresh = Generate();
        Error = PublishUnlessPresent(Path, CertificateToPem(*Fresh.Chain.front()) + PrivateKeyToPem(*Fresh.Key));
    }
    if (Error)
    {
        throw FError("cannot keep a certificate in " + Quote(Directory) + ": " + Error.message());
    }
    return Load(Path, Path);
}
}
