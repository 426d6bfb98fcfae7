#include "Ciphers.h"

#include <Troupe/Core/Error.h>

#include <openssl/evp.h>
#include <sodium.h>

#include <algorithm>
#include <array>

namespace Troupe
{
namespace
{
constexpr std::array<uint8, 32> Zeros{};

class FAesGcm final : public ICipher
{
public:
    FAesGcm() { EVP_CipherInit(Context.get(), EVP_aes_128_gcm(), Zeros.data(), nullptr, 1); }

    int32 Seal(uint8* Bytes, int32 Size) override
    {
        Transform(Bytes, Size, true);
        int Ignored = 0;
        EVP_CipherFinal_ex(Context.get(), Bytes + Size, &Ignored);
        EVP_CIPHER_CTX_ctrl(Context.get(), EVP_CTRL_AEAD_GET_TAG, TagBytes, Bytes + Size);
        return Size + TagBytes;
    }

    bool Open(uint8* Bytes, int32 SealedSize) override
    {
        const int32 Size = std::max(0, SealedSize - TagBytes);
        Transform(Bytes, Size, false);
        EVP_CIPHER_CTX_ctrl(Context.get(), EVP_CTRL_AEAD_SET_TAG, TagBytes, Bytes + Size);
        int Ignored = 0;
        return EVP_CipherFinal_ex(Context.get(), Bytes + Size, &Ignored) == 1;
    }

private:
    void Transform(uint8* Bytes, int Size, bool bEncrypt)
    {
        EVP_CipherInit_ex(Context.get(), nullptr, nullptr, nullptr, Zeros.data(), bEncrypt);
        EVP_CipherUpdate(Context.get(), Bytes, &Size, Bytes, Size);
    }

    std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> Context{EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free};
};

class FChaChaPoly final : public ICipher
{
public:
    FChaChaPoly()
    {
        if (sodium_init() < 0)
        {
            throw FError("cannot start libsodium");
        }
    }

    int32 Seal(uint8* Bytes, int32 Size) override
    {
        crypto_aead_chacha20poly1305_ietf_encrypt(Bytes, nullptr, Bytes, Size, nullptr, 0, nullptr, Zeros.data(),
                                                  Zeros.data());
        return Size + TagBytes;
    }

    bool Open(uint8* Bytes, int32 SealedSize) override
    {
        return crypto_aead_chacha20poly1305_ietf_decrypt(Bytes, nullptr, nullptr, Bytes, SealedSize, nullptr, 0,
                                                         Zeros.data(), Zeros.data()) == 0;
    }
};
}

std::unique_ptr<ICipher> MakeAesGcm()
{
    return std::make_unique<FAesGcm>();
}

std::unique_ptr<ICipher> MakeChaChaPoly()
{
    return std::make_unique<FChaChaPoly>();
}
}
