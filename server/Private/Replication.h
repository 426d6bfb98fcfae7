#pragma once

#include "Replicator.h"
#include "ServerCalls.h"

namespace Troupe
{
/// Throws FError for a class that cannot replicate.
FManifest MakeManifest(const FServerSettings& Settings);

/// All that depends on what the classes replicate. When a Blueprint changes that, this is made anew.
struct FReplication
{
    FReplication(UWorld& World, const FServerSettings& Settings, FServerStats& Stats, IServerTransport& Transport);

    /// Does it fit the classes as they are now?
    bool IsCurrent(const FServerSettings& Settings) const;

    const FManifest Manifest;
    const FBindings Bindings{Manifest};
    FReplicator Replicator;
    FServerCalls Calls;
};
}
