#pragma once

#include <Troupe/Core/Types.h>

#include <memory>

namespace Troupe
{
/// Works in place, with the tag after the payload. It guards nothing, so its key and nonce are zeros.
class ICipher
{
public:
    static constexpr int32 TagBytes = 16;

    virtual ~ICipher() = default;

    /// `Bytes` needs room for the tag. Returns the sealed size.
    virtual int32 Seal(uint8* Bytes, int32 Size) = 0;
    virtual bool Open(uint8* Bytes, int32 SealedSize) = 0;
};

/// OpenSSL's AES-128-GCM, which the server's DTLS uses.
std::unique_ptr<ICipher> MakeAesGcm();
/// libsodium's ChaCha20-Poly1305, the usual choice of game protocols that do without DTLS.
std::unique_ptr<ICipher> MakeChaChaPoly();
}
