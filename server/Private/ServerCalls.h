#pragma once

#include "Connection.h"

namespace Troupe
{
/// Runs the RPCs that clients call, on the game thread.
class FServerCalls
{
public:
    FServerCalls(UWorld& InWorld, const FBindings& InBindings, const FServerSettings& InSettings, FServerStats& InStats)
        : World(InWorld), Bindings(InBindings), Settings(InSettings), Stats(InStats), Apply(InBindings, InWorld)
    {
    }

    /// Runs what has arrived, as far as the rate limit allows.
    void Run(std::span<FConnection* const> Connections);

private:
    void Run(FConnection& Connection);
    void RunReliable(FConnection& Connection);
    void RunOne(FConnection& Connection, const FCall& Call, bool bReliable);
    bool Decode(const FFunctionBinding& Function, FBytesView Bytes);

    UWorld& World;
    const FBindings& Bindings;
    const FServerSettings& Settings;
    FServerStats& Stats;
    FApply Apply;

    FBytes Message;
    std::vector<FCall> Calls;
    std::vector<FNetValue> Fields;
    FApply::FArguments Arguments;
};
}
