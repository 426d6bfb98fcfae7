#include "Dtls/Identity.h"

#include "Pem.h"
#include "Quote.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Transport/Secrets.h>

#include <openssl/x509v3.h>

#include <filesystem>
#include <span>

namespace Troupe
{
namespace
{
/// Key and certificate share a file, so that one atomic step publishes both.
constexpr const char* KeptFileName = "certificate.pem";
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
    const auto MakePem = []
    {
        const FIdentity Fresh = Generate();
        return CertificateToPem(*Fresh.Chain.front()) + PrivateKeyToPem(*Fresh.Key);
    };
    if (const std::error_code Error = EnsureSecretFile(Path, MakePem))
    {
        throw FError("cannot keep a certificate in " + Quote(Directory) + ": " + Error.message());
    }
    return Load(Path, Path);
}

void FIdentity::Install(SSL_CTX& Context) const
{
    bool bUsable =
        SSL_CTX_use_certificate(&Context, Chain.front().get()) == 1 && SSL_CTX_use_PrivateKey(&Context, Key.get()) == 1;
    for (const auto& Issuer : std::span(Chain).subspan(1))
    {
        bUsable = bUsable && SSL_CTX_add1_chain_cert(&Context, Issuer.get()) == 1;
    }
    if (!bUsable)
    {
        throw FError("cannot use the certificate: " + TakeOpenSslError());
    }
}
}
