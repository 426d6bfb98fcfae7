#include "Simulation.h"

#include <cstdio>
#include <cstdlib>

int main(int ArgumentCount, char** Arguments)
{
    const uint64 First = ArgumentCount == 3 ? std::strtoull(Arguments[1], nullptr, 10) : 0;
    const uint64 Count = ArgumentCount == 3 ? std::strtoull(Arguments[2], nullptr, 10) : 0;
    if (Count == 0)
    {
        std::fputs("Usage: troupe-simulation FIRST_SEED COUNT\n", stderr);
        return 2;
    }

    uint64 Failures = 0;
    FOutcome Total;
    for (uint64 Seed = First; Seed < First + Count; ++Seed)
    {
        FOutcome Outcome = Simulate(Seed);
        if (Outcome.Failure.empty() && Seed % 25 == 0 && Simulate(Seed).Trace != Outcome.Trace)
        {
            Outcome.Failure = "it does not replay exactly";
        }
        if (!Outcome.Failure.empty())
        {
            ++Failures;
            std::printf("seed %lu: %s\n", Seed, Outcome.Failure.c_str());
            std::fflush(stdout);
        }
        Total.Updates += Outcome.Updates;
        Total.Reconnections += Outcome.Reconnections;
    }
    std::printf("%lu of %lu seeds failed (%lu updates, %lu reconnections)\n", Failures, Count, Total.Updates,
                Total.Reconnections);
    return Failures == 0 ? 0 : 1;
}
