#pragma once

#include <algorithm>
#include <cstddef>

namespace Troupe
{
/// How many RPCs one client may still call: a bucket of tokens.
class FRateLimit
{
public:
    explicit FRateLimit(double InBurst) : Burst(InBurst), Tokens(InBurst) {}

    void Refill(double Amount) { Tokens = std::min(Tokens + Amount, Burst); }
    bool CanAfford() const { return Tokens >= 1; }
    /// Decoding takes time too, so each whole KiB counts as another call.
    void Charge(size_t Bytes) { Tokens -= static_cast<double>(1 + (Bytes >> 10)); }

private:
    double Burst;
    double Tokens;
};
}
