#pragma once

#include <Troupe/Protocol/Messages.h>
#include <Troupe/Protocol/Stream.h>
#include <Troupe/Testing/TestSession.h>

#include <algorithm>

namespace Troupe
{
enum class ETo
{
    Server,
    Client,
};

inline void Inject(FTestClient& Client, ETo To, FBytesView Message)
{
    To == ETo::Server ? Client.InjectToServer(Message) : Client.InjectToClient(Message);
}

/// From now on each packet is replaced by what `Edit` makes of it, or is lost if that returns false.
inline void Tamper(FTestClient& Client, ETo To, std::function<bool(FPacket&)> Edit)
{
    const FDeliveryScript Script = [&Client, To, Edit = std::move(Edit)](FBytesView Message)
    {
        FMessageCodec Codec;
        if (FPacket Packet = *Codec.DecodePacket(Message); Edit(Packet))
        {
            Inject(Client, To, Codec.Encode(Packet));
        }
        return FDelivery{.Copies = 0};
    };
    To == ETo::Server ? Client.SetScriptToServer(Script) : Client.SetScriptToClient(Script);
}

/// An `Edit` that swaps names in the welcome. A name may straddle two chunks, so it loses every packet until it has
/// seen them all, and then changes the repeats.
class FNameSwapper
{
public:
    using FPairs = std::vector<std::pair<std::string, std::string>>;

    explicit FNameSwapper(FPairs InPairs = {}) : Pairs(std::move(InPairs)) {}

    bool operator()(FPacket& Packet)
    {
        Chunks.assign(Packet.Chunks.begin(), Packet.Chunks.end());
        Packet.Chunks = Chunks;
        const bool bWasWhole = !Welcome.empty();
        for (FChunk& Chunk : Chunks)
        {
            if (!bWasWhole)
            {
                Stream.Accept(Chunk.Index, Chunk.Data);
                Pieces.try_emplace(Chunk.Index, Chunk.Data.begin(), Chunk.Data.end());
            }
            else if (Chunk.Lane == ELane::Calls && Pieces.contains(Chunk.Index))
            {
                Chunk.Data = Pieces[Chunk.Index];
            }
        }
        if (!bWasWhole && Stream.Pop(Welcome, SIZE_MAX, ""))
        {
            Swap();
        }
        return bWasWhole;
    }

    /// As the server sent it.
    FWelcome GetWelcome() const { return std::get<FWelcome>(FMessageCodec::DecodeStreamMessage(Welcome).value()); }

private:
    void Swap()
    {
        std::string Original;
        for (const auto& [Index, Piece] : Pieces)
        {
            Original.append(Piece.begin(), Piece.end());
        }
        std::string Swapped = Original;
        for (const auto& [One, Other] : Pairs)
        {
            for (const auto& [From, To] : {std::pair(One, Other), std::pair(Other, One)})
            {
                if (const size_t At = Original.find(From); At != std::string::npos)
                {
                    Swapped.replace(At, To.size(), To);
                }
            }
        }
        const char* Next = Swapped.data();
        for (auto& [Index, Piece] : Pieces)
        {
            std::copy_n(std::exchange(Next, Next + Piece.size()), Piece.size(), Piece.begin());
        }
    }

    FPairs Pairs;
    FStreamReceiver Stream;
    FBytes Welcome;
    std::map<uint32, FBytes> Pieces;
    std::vector<FChunk> Chunks;
};
}
