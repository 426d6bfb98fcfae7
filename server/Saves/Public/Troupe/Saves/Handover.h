#pragma once

#include <Troupe/Internal/Bytes.h>
#include <Troupe/World/WorldTypes.h>

#include <map>
#include <string>

namespace Troupe
{
/// A whole server between two ticks, for the binary that takes its place. schemas/Handover.fbs says what each field
/// means.
struct FHandover
{
    static constexpr uint32 FormatVersion = 1;

    struct FPlayer
    {
        FActorId Controller{};
        std::string Name;
        std::string Address;
        FBytes ResumeToken;
        double SecondsSinceJoin = 0;
        int32 PlayerId = 0;
        std::string SaveKey;
        FBytes Kept;
    };

    FBytes World;
    FBytes Kept;
    std::vector<FPlayer> Players;
    uint64 FirstEpoch = 0;
    uint64 LastEpoch = 0;
    uint64 Reloads = 0;
    std::map<std::string, std::string> Blueprints;
    std::string Lease;
    int64 LeaseEnd = 0;
    bool bDraining = false;

    FBytes Encode() const;
    /// Throws FError if it is damaged, or of a newer format.
    static FHandover Decode(FBytesView Bytes);
};
}
