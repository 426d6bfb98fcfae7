#include <Troupe/Transport/LinkSimulator.h>

#include <Troupe/Core/Error.h>

#include <algorithm>
#include <string>
#include <tuple>

namespace Troupe
{
namespace
{
/// SplitMix64. The standard's distributions differ between libraries, and its good engines take kilobytes per link.
uint64 NextRandom(uint64& State)
{
    uint64 Bits = State += 0x9E3779B97F4A7C15;
    Bits = (Bits ^ (Bits >> 30)) * 0xBF58476D1CE4E5B9;
    Bits = (Bits ^ (Bits >> 27)) * 0x94D049BB133111EB;
    return Bits ^ (Bits >> 31);
}

/// Delays are summed as integers: a sum of products would round differently where the compiler fuses them.
FDuration FromMilliseconds(double Milliseconds)
{
    return FDuration(static_cast<int64>(Milliseconds * 1e6));
}

void RequireRange(const char* Name, double Value, int64 Least, int64 Most)
{
    const bool bInRange = Value >= static_cast<double>(Least) && Value <= static_cast<double>(Most);
    if (!bInRange)
    {
        throw FError(std::string("a simulated link's ") + Name + " must be from " + std::to_string(Least) + " to " +
                     std::to_string(Most));
    }
}
}

void ValidateLinkSettings(const FLinkSettings& Settings)
{
    constexpr int64 HourMs = 3'600'000;
    RequireRange("RoundTripMs", Settings.RoundTripMs, 0, HourMs);
    RequireRange("JitterMs", Settings.JitterMs, 0, HourMs);
    RequireRange("LossPercent", Settings.LossPercent, 0, 100);
    RequireRange("DuplicatePercent", Settings.DuplicatePercent, 0, 100);
    RequireRange("ReorderPercent", Settings.ReorderPercent, 0, 100);
    RequireRange("ReorderMs", Settings.ReorderMs, 0, HourMs);
    RequireRange("QueueMs", Settings.QueueMs, 0, HourMs);
    if (Settings.BytesPerSecond != 0)
    {
        RequireRange("BytesPerSecond", Settings.BytesPerSecond, 1, 1'000'000'000'000);
    }
}

FLinkSimulator::FLinkSimulator(const FLinkSettings& InSettings, uint64 InStream)
    : Settings(InSettings), Stream(InStream)
{
    ValidateLinkSettings(Settings);
    Reseed();
}

void FLinkSimulator::SetSettings(const FLinkSettings& NewSettings)
{
    ValidateLinkSettings(NewSettings);
    const bool bNewSeed = NewSettings.Seed != Settings.Seed;
    Settings = NewSettings;
    if (bNewSeed)
    {
        Reseed();
    }
}

void FLinkSimulator::Send(FTime Now, FBytesView Datagram, FDuration ExtraDelay)
{
    FTime Departure = Now;
    if (Settings.BytesPerSecond > 0)
    {
        const FTime Start = std::max(Now, BottleneckFreeAt);
        if (Start - Now > FromMilliseconds(Settings.QueueMs))
        {
            return;
        }
        Departure = Start + FromMilliseconds(1000 * static_cast<double>(Datagram.size()) / Settings.BytesPerSecond);
        BottleneckFreeAt = Departure;
    }
    if (DrawChance(Settings.LossPercent))
    {
        return;
    }
    Schedule(Departure + ExtraDelay + DrawDelay(), Datagram);
    if (DrawChance(Settings.DuplicatePercent))
    {
        Schedule(Departure + ExtraDelay + DrawDelay(), Datagram);
    }
}

void FLinkSimulator::Schedule(FTime Arrival, FBytesView Datagram)
{
    if (InFlight.size() == MaxInFlight)
    {
        return;
    }
    FBytes Buffer;
    if (!SpareBuffers.empty())
    {
        Buffer = std::move(SpareBuffers.back());
        SpareBuffers.pop_back();
    }
    Buffer.assign(Datagram.begin(), Datagram.end());
    InFlight.push_back({Arrival, NextOrder++, std::move(Buffer)});
    std::ranges::push_heap(InFlight, IsLater);
}

bool FLinkSimulator::Receive(FTime Now, FBytes& OutDatagram)
{
    if (InFlight.empty() || InFlight.front().Arrival > Now)
    {
        return false;
    }
    std::ranges::pop_heap(InFlight, IsLater);
    OutDatagram.swap(InFlight.back().Datagram);
    SpareBuffers.push_back(std::move(InFlight.back().Datagram));
    InFlight.pop_back();
    return true;
}

void FLinkSimulator::Expedite(FTime Now)
{
    for (FInFlight& Entry : InFlight)
    {
        Entry.Arrival = std::min(Entry.Arrival, Now);
    }
    std::ranges::make_heap(InFlight, IsLater);
    BottleneckFreeAt = FTime::min();
}

void FLinkSimulator::Clear()
{
    InFlight.clear();
    BottleneckFreeAt = FTime::min();
}

bool FLinkSimulator::IsLater(const FInFlight& A, const FInFlight& B)
{
    return std::tie(A.Arrival, A.Order) > std::tie(B.Arrival, B.Order);
}

void FLinkSimulator::Reseed()
{
    uint64 Mixer = Settings.Seed;
    Mixer = NextRandom(Mixer) + Stream;
    RandomState = NextRandom(Mixer);
}

double FLinkSimulator::DrawFraction()
{
    return static_cast<double>(NextRandom(RandomState) >> 11) * 0x1p-53;
}

bool FLinkSimulator::DrawChance(double Percent)
{
    return DrawFraction() < Percent / 100;
}

FDuration FLinkSimulator::DrawDelay()
{
    FDuration Delay = FromMilliseconds(Settings.RoundTripMs / 2) + FromMilliseconds(Settings.JitterMs * DrawFraction());
    if (DrawChance(Settings.ReorderPercent))
    {
        Delay += FromMilliseconds(Settings.ReorderMs * DrawFraction());
    }
    return Delay;
}
}
