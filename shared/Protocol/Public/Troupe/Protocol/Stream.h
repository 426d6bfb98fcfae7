#pragma once

#include <Troupe/Internal/Bytes.h>
#include <Troupe/Internal/Time.h>

#include <map>
#include <optional>

// A reliable, ordered stream of messages, cut into numbered chunks.

namespace Troupe
{
/// How far a sender may run ahead of the first chunk that is missing. It bounds what a receiver has to keep.
inline constexpr uint32 StreamWindow = 256;
inline constexpr size_t MaxChunkBytes = 860;

class FStreamSender
{
public:
    /// Returns where the message ends, for comparing with GetDelivered.
    uint64 Push(FBytesView Message);

    struct FOutgoing
    {
        uint32 Index = 0;
        /// Valid until the chunk is acknowledged.
        FBytesView Data;
    };
    /// The oldest chunk that has been unacknowledged since `ResendBefore`, or else a new one. Nothing if it would not
    /// fit `Room`.
    std::optional<FOutgoing> TakeChunk(FTime Now, FTime ResendBefore, size_t Room);
    /// How much TakeChunk would give, with room enough.
    size_t GetBytesDue(FTime ResendBefore) const;
    void Acknowledge(uint32 Index);

    /// The receiver has everything before this offset.
    uint64 GetDelivered() const { return Delivered; }
    size_t GetBacklog() const { return Pushed - Delivered; }

private:
    struct FChunkInFlight
    {
        FBytes Data;
        FTime SentAt;
        bool bAcknowledged = false;
    };

    uint64 Pushed = 0;
    uint64 Delivered = 0;
    /// What is not yet in a chunk lies in `Uncut` from `UncutStart` on.
    FBytes Uncut;
    size_t UncutStart = 0;
    uint32 FirstIndex = 0;
    std::vector<FChunkInFlight> InFlight;
};

class FStreamReceiver
{
public:
    /// Ignores a chunk that it already has. Throws FError for one that no honest sender sends.
    void Accept(uint32 Index, FBytesView Data);
    /// False if the next message is not whole yet. Throws FError as soon as it is known to be over `MaxBytes`, which is
    /// the setting of that name.
    bool Pop(FBytes& OutMessage, size_t MaxBytes, const char* Setting);

    /// What has arrived in order and has not been popped.
    size_t GetBacklog() const { return Buffer.size() - Start; }

private:
    FBytes Buffer;
    size_t Start = 0;
    uint32 NextIndex = 0;
    std::map<uint32, FBytes> Early;
};
}
