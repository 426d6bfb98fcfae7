#pragma once

#include <Troupe/Internal/Bytes.h>

#include <functional>
#include <string>
#include <system_error>

namespace Troupe
{
/// Unpredictable bytes, fit for keys and tokens.
FBytes RandomBytes(size_t Count);
uint64 RandomWord();

/// Takes as long wherever the two differ, so that timing gives away nothing but their lengths.
bool AreSecretsEqual(FBytesView A, FBytesView B);

/// Makes the file and its folder, unless it is there. It appears whole, and only its owner can read it.
std::error_code EnsureSecretFile(const std::string& Path, const std::function<std::string()>& MakeText);
}
