#pragma once

#include "SimActors.h"

#include <vector>

// What an actor holds, read straight from its members. None of it goes through reflection or the codecs under test.

/// Exact in everything but `Stepped`, which is rounded as its Quantize says.
uint64 Digest(const FSimValues& Values);

/// A secret is this mark, and then a number and its complement, by which one that a chunk cut in two is told apart.
inline constexpr uint32 SecretMark = 0xC35EA9D7;
FString MakeSecret(uint16 Number);
/// The four bytes behind the mark, or 0 for an empty string.
uint32 ReadSecret(const FString& Secret);

inline bool IsWholeSecret(uint32 Secret)
{
    return ((Secret ^ Secret >> 16) & 0xFFFF) == 0xFFFF;
}

struct FSnapshot
{
    enum ESecret : uint8
    {
        Owner,
        Others,
        Driver,
        Team,
        /// Then each component's, which are for the owner.
        NumOfActor,
    };

    /// Of all that everyone sees, the components included.
    uint64 Public = 0;
    /// Target, the actor of Part, then Friends.
    std::vector<FActorId> References;
    FName PartName;
    uint32 Label = 0;
    std::vector<uint32> Secrets;

    /// These are for the server's actors alone.
    int32 TeamNumber = 0;
    FActorId OwningPlayer{};
    FActorId DrivingPlayer{};

    explicit FSnapshot(const ASimActor& Actor);
    bool operator==(const FSnapshot&) const = default;

    bool IsSecretFor(size_t Secret, FActorId Player, int32 PlayerNumber) const;
};

const APlayerController* FindOwningPlayer(const AActor& Actor);
