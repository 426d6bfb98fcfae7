#pragma once

#include <Troupe/Internal/Bytes.h>

namespace Troupe
{
/// Unpredictable bytes, fit for keys and tokens.
FBytes RandomBytes(size_t Count);

/// Takes as long wherever the two differ, so that timing gives away nothing but their lengths.
bool AreSecretsEqual(FBytesView A, FBytesView B);
}
