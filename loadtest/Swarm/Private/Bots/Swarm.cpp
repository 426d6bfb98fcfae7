#include "Bots/Swarm.h"

#include <Troupe/Transport/UdpClient.h>

namespace Troupe
{
namespace
{
std::unique_ptr<IClientTransport> ConnectBot(const FClientSettings& Settings)
{
    return ConnectUdp({Settings.Connect, Settings.Fingerprint, Settings.CaFile, Settings.bInsecure, Settings.Link});
}

template <class T>
T AddUp(const std::vector<T>& Parts)
{
    T Sum;
    for (const T& Part : Parts)
    {
        Sum += Part;
    }
    return Sum;
}
}

FSwarm::FSwarm(const FSwarmSettings& Settings) : Maker(Settings, ConnectBot)
{
    for (int32 Index = 0; Index < Settings.Threads; ++Index)
    {
        Threads.emplace_back(Maker,
                             FSquadSettings{.MaxPending = std::max(1, FSquadSettings().MaxPending / Settings.Threads),
                                            .Seed = static_cast<int32>(Settings.Seed * Settings.Threads + Index)});
    }
}

void FSwarm::Grow(int32 Extra, double JoinsPerSecond)
{
    Count += Extra;
    ForEachSquad(
        [&](FSquad& Squad, size_t Index)
        { Squad.Grow(GetShare(Count, Index) - GetShare(Count - Extra, Index), GetShareOfRate(JoinsPerSecond)); });
}

void FSwarm::Resize(int32 InCount, double JoinsPerSecond)
{
    Count = InCount;
    ForEachSquad([&](FSquad& Squad, size_t Index)
                 { Squad.Resize(GetShare(Count, Index), GetShareOfRate(JoinsPerSecond)); });
}

void FSwarm::Burst(int32 Extra)
{
    Count += Extra;
    ForEachSquad([&](FSquad& Squad, size_t Index)
                 { Squad.Burst(GetShare(Count, Index) - GetShare(Count - Extra, Index)); });
}

void FSwarm::SetChurn(double PerSecond)
{
    ForEachSquad([&](FSquad& Squad, size_t) { Squad.SetChurn(GetShareOfRate(PerSecond)); });
}

FCensus FSwarm::TakeCensus()
{
    std::vector<FCensus> Parts(Threads.size());
    ForEachSquad([&](const FSquad& Squad, size_t Index) { Parts[Index] = Squad.TakeCensus(); });
    return AddUp(Parts);
}

std::pair<FBotTotals, FCensus> FSwarm::TakeTotals(bool bSettle)
{
    std::vector<FBotTotals> Totals(Threads.size());
    std::vector<FCensus> Censuses(Threads.size());
    ForEachSquad(
        [&](FSquad& Squad, size_t Index)
        {
            if (bSettle)
            {
                Squad.Settle();
            }
            Totals[Index] = Squad.TakeTotals();
            Censuses[Index] = Squad.TakeCensus();
        });
    return {AddUp(Totals), AddUp(Censuses)};
}

void FSwarm::ForEachSquad(const std::function<void(FSquad&, size_t)>& Order)
{
    std::vector<std::future<void>> Results;
    Results.reserve(Threads.size());
    for (size_t Index = 0; Index < Threads.size(); ++Index)
    {
        Results.push_back(Threads[Index].Give([&Order, Index](FSquad& Squad) { Order(Squad, Index); }));
    }
    // None may throw while another still uses the order.
    std::ranges::for_each(Results, &std::future<void>::wait);
    std::ranges::for_each(Results, &std::future<void>::get);
}

/// A squad without bots takes no part.
double FSwarm::GetShareOfRate(double PerSecond) const
{
    return PerSecond / std::clamp<size_t>(Count, 1, Threads.size());
}

int32 FSwarm::GetShare(int32 Bots, size_t Squad) const
{
    return static_cast<int32>((Bots + Threads.size() - 1 - Squad) / Threads.size());
}
}
