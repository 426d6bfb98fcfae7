#include "Pem.h"

#include "Quote.h"

#include <Troupe/Core/Error.h>

#include <openssl/err.h>
#include <openssl/pem.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace Troupe
{
namespace
{
/// A system's whole bundle of authorities is a twentieth of this.
constexpr size_t MaxFileBytes = size_t{4} << 20;

int RefusePassphrase(char*, int, int, void*)
{
    return -1;
}

template <class TWriter>
std::string WriteToString(TWriter Write)
{
    const auto Bio = Own(BIO_new(BIO_s_mem()));
    RequireOpenSsl(Write(Bio.get()) == 1);
    char* Data = nullptr;
    const auto Size = static_cast<size_t>(BIO_get_mem_data(Bio.get(), &Data));
    return {Data, Size};
}
}

FPemFile::FPemFile(std::string_view Role, const std::string& Path) : Name(std::string(Role) + " " + Quote(Path))
{
    const std::unique_ptr<FILE, int (*)(FILE*)> File(std::fopen(Path.c_str(), "rbe"), std::fclose);
    while (File && !std::feof(File.get()) && !std::ferror(File.get()) && Text.size() <= MaxFileBytes)
    {
        std::array<char, 4096> Chunk;
        Text.append(Chunk.data(), std::fread(Chunk.data(), 1, Chunk.size(), File.get()));
    }
    if (!File || std::ferror(File.get()))
    {
        Refuse("cannot be read: " + std::generic_category().message(errno));
    }
    if (Text.size() > MaxFileBytes)
    {
        Refuse("is too big to be a PEM file");
    }
}

std::vector<TOpenSslPtr<X509>> FPemFile::ParseCertificates() const
{
    std::vector<TOpenSslPtr<X509>> Certificates;
    const auto Bio = OpenText();
    while (X509* Certificate = PEM_read_bio_X509(Bio.get(), nullptr, RefusePassphrase, nullptr))
    {
        Certificates.emplace_back(Certificate);
    }
    if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE)
    {
        Refuse("holds a damaged certificate");
    }
    if (Certificates.empty())
    {
        Refuse("holds no PEM certificate");
    }
    ERR_clear_error();
    return Certificates;
}

TOpenSslPtr<EVP_PKEY> FPemFile::ParsePrivateKey() const
{
    TOpenSslPtr<EVP_PKEY> Key(PEM_read_bio_PrivateKey(OpenText().get(), nullptr, RefusePassphrase, nullptr));
    if (!Key)
    {
        Refuse("holds no intact, unencrypted PEM private key");
    }
    return Key;
}

TOpenSslPtr<EVP_PKEY> FPemFile::ParsePublicKey() const
{
    TOpenSslPtr<EVP_PKEY> Key(PEM_read_bio_PUBKEY(OpenText().get(), nullptr, RefusePassphrase, nullptr));
    if (!Key)
    {
        Refuse("holds no intact PEM public key");
    }
    return Key;
}

void FPemFile::Refuse(std::string_view Problem) const
{
    ERR_clear_error();
    throw FError("the " + Name + " " + std::string(Problem));
}

TOpenSslPtr<BIO> FPemFile::OpenText() const
{
    return Own(BIO_new_mem_buf(Text.data(), static_cast<int>(Text.size())));
}

std::string CertificateToPem(const X509& Certificate)
{
    return WriteToString([&](BIO* Bio) { return PEM_write_bio_X509(Bio, &Certificate); });
}

std::string PrivateKeyToPem(const EVP_PKEY& Key)
{
    return WriteToString([&](BIO* Bio) { return PEM_write_bio_PrivateKey(Bio, &Key, {}, {}, 0, {}, {}); });
}

std::string PublicKeyToPem(const EVP_PKEY& Key)
{
    return WriteToString([&](BIO* Bio) { return PEM_write_bio_PUBKEY(Bio, &Key); });
}
}
