#include <Troupe/Transport/Secrets.h>

#include <Troupe/Core/Error.h>

#include <openssl/crypto.h>
#include <openssl/rand.h>

namespace Troupe
{
FBytes RandomBytes(size_t Count)
{
    FBytes Bytes(Count);
    if (Count > 0 && RAND_bytes_ex(nullptr, Bytes.data(), Count, 0) != 1)
    {
        throw FError("the system's random number generator failed");
    }
    return Bytes;
}

bool AreSecretsEqual(FBytesView A, FBytesView B)
{
    return A.size() == B.size() && CRYPTO_memcmp(A.data(), B.data(), A.size()) == 0;
}
}
