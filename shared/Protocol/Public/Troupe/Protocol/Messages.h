#pragma once

#include <Troupe/Internal/Bytes.h>
#include <Troupe/World/WorldTypes.h>

#include <memory>
#include <optional>
#include <string_view>
#include <variant>

// The messages of schemas/, as plain structs. They own nothing: a decoded one points into the bytes that it came from.

namespace Troupe
{
struct FAck
{
    uint32 Latest = 0;
    uint32 Earlier = 0;
};

/// Where a mirror sits within one connection.
using FSlot = uint16;

/// Laid out as on the wire, like FRemoval.
struct FSpawn
{
    uint32 ActorLow = 0;
    uint32 ActorHigh = 0;
    FSlot Slot = 0;
    uint16 Class = 0;

    static FSpawn Make(FActorId Actor, FSlot Slot, uint16 Class)
    {
        return {static_cast<uint32>(Actor), static_cast<uint32>(static_cast<uint64>(Actor) >> 32), Slot, Class};
    }
    FActorId GetActor() const { return FActorId{uint64{ActorHigh} << 32 | ActorLow}; }
};

struct FRemoval
{
    FSlot Slot = 0;
    uint8 bDestroyed = 0;
    uint8 Padding = 0;
};

struct FCall
{
    FActorId Actor{};
    uint32 Component = 0;
    uint16 Function = 0;
    FBytesView Arguments;
};

enum class ELane : uint8
{
    /// The welcome, reliable RPCs, and state that has to keep its place among them.
    Calls,
    /// Updates too large for a packet, which would hold the RPCs up. From the server alone.
    Bulk,
};

struct FChunk
{
    ELane Lane = ELane::Calls;
    uint32 Index = 0;
    FBytesView Data;
};

struct FCheck
{
    static constexpr size_t MaxSums = 32;

    FSlot Slot = 0;
    uint32 Component = 0;
    uint16 FirstProperty = 0;
    std::span<const uint16> Sums;
};

struct FHello
{
    uint32 Version = 0;
    std::string_view Name;
    std::string_view Ticket;
    uint64 Epoch = 0;
    FBytesView ResumeToken;
    FBytesView Pass;
    bool bReferred = false;
};

enum class EFarewell : uint8
{
    Left,
    Refused,
    Kicked,
    Stopping,
    Referred,
    Unavailable,
};

struct FReferral
{
    std::string_view Address;
    std::string_view Fingerprint;
    std::string_view WebSocketUrl;
    FBytesView Pass;
};

struct FGoodbye
{
    EFarewell Farewell = EFarewell::Left;
    std::string_view Reason;
    FReferral Referral;
};

struct FPacket
{
    uint32 Sequence = 0;
    FAck Ack;
    uint32 Tick = 0;
    FBytesView Deltas;
    std::span<const FSpawn> Spawns;
    FBytesView SpawnStates;
    std::span<const FRemoval> Removals;
    std::span<const FCall> Calls;
    std::optional<FCheck> Check;
    std::span<const FChunk> Chunks;
    std::optional<FHello> Hello;
    std::optional<FGoodbye> Goodbye;
    uint16 Overtaken = 0;
    uint32 EpochTick = 0;
    uint32 PausedTicks = 0;

    bool HasState() const { return !Deltas.empty() || !Spawns.empty() || !Removals.empty(); }
};

/// Upper bounds on what the parts of a packet take beside their data, for filling one without building it.
namespace PacketCost
{
inline constexpr size_t Empty = 124;
inline constexpr size_t Call = 52;
inline constexpr size_t Chunk = 40;
inline constexpr size_t Check = 44 + 2 * FCheck::MaxSums;
inline constexpr size_t Room = MaxMessageBytes - Empty;
}

struct FWelcome
{
    uint64 Epoch = 0;
    FBytesView ResumeToken;
    FActorId Controller{};
    FBytesView Manifest;
    std::string_view Level;
    double TimeOrigin = 0;
};

struct FState
{
    uint32 Tick = 0;
    uint32 Baseline = 0;
    FSpawn Mirror;
    FBytesView Bits;
};

using FStreamMessage = std::variant<FWelcome, FCall, FState>;

/// Encodes and decodes, reusing its memory: what it returns is valid until the next call of the same name.
class FMessageCodec
{
public:
    FMessageCodec();
    FMessageCodec(FMessageCodec&&) noexcept;
    ~FMessageCodec();

    FBytesView Encode(const FPacket& Packet);
    FBytesView Encode(const FStreamMessage& Message);

    /// The bytes are aligned to 8. Null, or nothing, if they fail verification.
    const FPacket* DecodePacket(FBytesView Bytes);
    static std::optional<FStreamMessage> DecodeStreamMessage(FBytesView Bytes);

private:
    struct FImpl;
    std::unique_ptr<FImpl> Impl;
};
}
