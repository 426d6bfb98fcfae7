#pragma once

#include <Troupe/Core/LinkSettings.h>
#include <Troupe/Internal/Bytes.h>
#include <Troupe/Internal/Time.h>

#include <vector>

namespace Troupe
{
/// Throws FError naming the first setting that is out of range.
void ValidateLinkSettings(const FLinkSettings& Settings);

/// One direction of a bad network. It has no clock and no socket, and the same calls give the same faults on every
/// platform.
class FLinkSimulator
{
public:
    /// A datagram sent while this many are in flight is lost.
    static constexpr size_t MaxInFlight = 65536;

    /// Links that share a seed and differ in `Stream` suffer unrelated faults. Throws FError for bad settings.
    explicit FLinkSimulator(const FLinkSettings& Settings = {}, uint64 Stream = 0);

    /// Applies to datagrams sent from now on. The random sequence starts afresh only if the seed differs.
    void SetSettings(const FLinkSettings& NewSettings);
    const FLinkSettings& GetSettings() const { return Settings; }

    void Send(FTime Now, FBytesView Datagram, FDuration ExtraDelay = {});
    /// Makes a datagram arrive at the given time, untouched by any fault.
    void Schedule(FTime Arrival, FBytesView Datagram);
    /// Takes the earliest datagram that has arrived, if any. Reusing `OutDatagram` saves an allocation each time.
    bool Receive(FTime Now, FBytes& OutDatagram);

    /// Makes everything that is still on its way arrive now, in the order it was sent.
    void Expedite(FTime Now);
    /// Loses everything in flight.
    void Clear();
    size_t CountInFlight() const { return InFlight.size(); }

private:
    struct FInFlight
    {
        FTime Arrival;
        uint64 Order = 0;
        FBytes Datagram;
    };

    static bool IsLater(const FInFlight& A, const FInFlight& B);

    void Reseed();
    double DrawFraction();
    bool DrawChance(double Percent);
    FDuration DrawDelay();

    FLinkSettings Settings;
    uint64 Stream = 0;
    uint64 RandomState = 0;
    uint64 NextOrder = 0;
    FTime BottleneckFreeAt = FTime::min();
    /// A heap, earliest first.
    std::vector<FInFlight> InFlight;
    std::vector<FBytes> SpareBuffers;
};
}
