#include <Troupe/Transport/Secrets.h>

#include <Troupe/Core/Error.h>

#include <openssl/crypto.h>
#include <openssl/rand.h>

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace Troupe
{
namespace
{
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

FBytes RandomBytes(size_t Count)
{
    FBytes Bytes(Count);
    if (Count > 0 && RAND_bytes_ex(nullptr, Bytes.data(), Count, 0) != 1)
    {
        throw FError("the system's random number generator failed");
    }
    return Bytes;
}

uint64 RandomWord()
{
    uint64 Word = 0;
    std::memcpy(&Word, RandomBytes(sizeof Word).data(), sizeof Word);
    return Word;
}

bool AreSecretsEqual(FBytesView A, FBytesView B)
{
    return A.size() == B.size() && CRYPTO_memcmp(A.data(), B.data(), A.size()) == 0;
}

std::error_code EnsureSecretFile(const std::string& Path, const std::function<std::string()>& MakeText)
{
    std::error_code Error;
    std::filesystem::create_directories(std::filesystem::path(Path).parent_path(), Error);
    if (!Error && !std::filesystem::exists(Path, Error) && !Error)
    {
        Error = PublishUnlessPresent(Path, MakeText());
    }
    return Error;
}
}
