#include "Replication.h"

#include <Troupe/Internal/Registry.h>

namespace Troupe
{
FManifest MakeManifest(const FServerSettings& Settings)
{
    FManifest Manifest = FManifest::FromClasses(Internal::GetAllClasses(), Settings.Values.MaxNesting);
    Manifest.Game = Settings.GameName;
    Manifest.TickRate = Settings.TickRate;
    Manifest.History = static_cast<uint16>(Settings.HistoryLength);
    Manifest.MaxCallBytes = Settings.MaxCallBytes;
    // What every client would refuse is better found now.
    FManifest::Decode(Manifest.Encode(), Settings.Values.MaxNesting);
    return Manifest;
}

FReplication::FReplication(UWorld& World, const FServerSettings& Settings, FServerStats& Stats,
                           IServerTransport& Transport)
    : Manifest(MakeManifest(Settings)), Replicator(World, Manifest, Bindings, Settings, Stats, Transport),
      Calls(World, Bindings, Settings, Stats)
{
    Replicator.GetTeam().StartTiming(Transport);
}

bool FReplication::IsCurrent(const FServerSettings& Settings) const
{
    if (MakeManifest(Settings).Encode() != Manifest.Encode())
    {
        return false;
    }
    // Two types can be the same on the wire, such as pointers to different classes.
    const FBindings Current(Manifest);
    const auto HaveSameTypes = [](const auto& Left, const auto& Right)
    { return std::ranges::equal(Left, Right, {}, &FBinding::Local, &FBinding::Local); };
    const auto HaveSameParameters = [&](const FFunctionBinding& Left, const FFunctionBinding& Right)
    { return HaveSameTypes(Left.Parameters, Right.Parameters); };
    return std::ranges::all_of(Manifest.GetClasses(),
                               [&](const FNetClass& Class)
                               {
                                   return HaveSameTypes(Bindings[Class.Index].Properties,
                                                        Current[Class.Index].Properties) &&
                                          std::ranges::equal(Bindings[Class.Index].Functions,
                                                             Current[Class.Index].Functions, HaveSameParameters);
                               });
}
}
