#include <Troupe/Protocol/Stream.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Protocol/Bits.h>

#include <array>

namespace Troupe
{
namespace
{
/// A scrap of room at the end of a packet is not worth a chunk's overhead.
constexpr size_t MinChunkBytes = 64;

/// Drops what lies before `Start`, when that is half or more, so that each byte is moved about once.
void Compact(FBytes& Buffer, size_t& Start)
{
    if (Start * 2 >= Buffer.size())
    {
        Buffer = FBytes(Buffer.begin() + Start, Buffer.end());
        Start = 0;
    }
}
}

uint64 FStreamSender::Push(FBytesView Message)
{
    const auto Size = std::bit_cast<std::array<uint8, 4>>(static_cast<uint32>(Message.size()));
    Uncut.insert(Uncut.end(), Size.begin(), Size.end());
    Uncut.insert(Uncut.end(), Message.begin(), Message.end());
    return Pushed += Size.size() + Message.size();
}

std::optional<FStreamSender::FOutgoing> FStreamSender::TakeChunk(FTime Now, FTime ResendBefore, size_t Room)
{
    auto Chunk = std::ranges::find_if(InFlight, [&](const FChunkInFlight& Each)
                                      { return !Each.bAcknowledged && Each.SentAt <= ResendBefore; });
    if (Chunk == InFlight.end())
    {
        const size_t Waiting = Uncut.size() - UncutStart;
        const size_t Size = std::min({Waiting, Room, MaxChunkBytes});
        if (Size == 0 || Size < std::min(Waiting, MinChunkBytes) || InFlight.size() == StreamWindow)
        {
            return std::nullopt;
        }
        Chunk =
            InFlight.insert(InFlight.end(), {FBytes(Uncut.begin() + UncutStart, Uncut.begin() + UncutStart + Size)});
        UncutStart += Size;
        Compact(Uncut, UncutStart);
    }
    if (Chunk->Data.size() > Room)
    {
        return std::nullopt;
    }
    Chunk->SentAt = Now;
    return FOutgoing{FirstIndex + static_cast<uint32>(Chunk - InFlight.begin()), Chunk->Data};
}

size_t FStreamSender::GetBytesDue(FTime ResendBefore) const
{
    size_t Bytes = std::min(Uncut.size() - UncutStart, (StreamWindow - InFlight.size()) * MaxChunkBytes);
    for (const FChunkInFlight& Chunk : InFlight)
    {
        Bytes += !Chunk.bAcknowledged && Chunk.SentAt <= ResendBefore ? Chunk.Data.size() : 0;
    }
    return Bytes;
}

void FStreamSender::Acknowledge(uint32 Index)
{
    if (Index - FirstIndex >= InFlight.size())
    {
        return;
    }
    InFlight[Index - FirstIndex].bAcknowledged = true;
    auto Chunk = InFlight.begin();
    for (; Chunk != InFlight.end() && Chunk->bAcknowledged; ++Chunk, ++FirstIndex)
    {
        Delivered += Chunk->Data.size();
    }
    InFlight.erase(InFlight.begin(), Chunk);
}

void FStreamReceiver::Accept(uint32 Index, FBytesView Data)
{
    const auto Ahead = static_cast<int32>(Index - NextIndex);
    if (Data.empty() || Data.size() > MaxChunkBytes || Ahead >= static_cast<int32>(StreamWindow))
    {
        ThrowMalformed("a chunk is empty, too large or beyond the window");
    }
    if (Ahead > 0)
    {
        Early.try_emplace(Index, Data.begin(), Data.end());
    }
    if (Ahead != 0)
    {
        return;
    }
    Buffer.insert(Buffer.end(), Data.begin(), Data.end());
    while (const auto Next = Early.extract(++NextIndex))
    {
        Buffer.insert(Buffer.end(), Next.mapped().begin(), Next.mapped().end());
    }
}

bool FStreamReceiver::Pop(FBytes& OutMessage, size_t MaxBytes, const char* Setting)
{
    uint32 Size = 0;
    if (GetBacklog() < sizeof Size)
    {
        return false;
    }
    std::memcpy(&Size, &Buffer[Start], sizeof Size);
    if (Size > MaxBytes)
    {
        throw FError("a message of " + std::to_string(Size) + " bytes is over the limit of " +
                     std::to_string(MaxBytes) + " (" + Setting + ")");
    }
    if (GetBacklog() - sizeof Size < Size)
    {
        return false;
    }
    const auto Message = Buffer.begin() + Start + sizeof Size;
    OutMessage.assign(Message, Message + Size);
    Start += sizeof Size + Size;
    Compact(Buffer, Start);
    return true;
}
}
