#pragma once

#include "OpenSsl.h"

#include <Troupe/Internal/Bytes.h>

#include <array>

namespace Troupe
{
/// The cache lines of a session that OpenSSL uses to open a record, and to seal one.
///
/// They lie in a dozen blocks that it reaches one through another, so with a cold cache most of a record's time is
/// spent waiting for them. Its structures are opaque, and this goes by where version 3.0 keeps things on a 64-bit
/// machine. The addresses are only ever prefetched: with another layout, nothing is lost but the gain.
struct FFootprint
{
    /// The first of each page come first, since finding a page takes longer than reading it. Spare entries repeat one.
    using FLines = std::array<const void*, 64>;

    FFootprint() = default;
    /// `Ssl` has finished its handshake. `Owner` is what its caller uses along with it.
    FFootprint(const SSL& Ssl, FBytesView Owner);

    FLines ToOpen{};
    FLines ToSeal{};
};
}
