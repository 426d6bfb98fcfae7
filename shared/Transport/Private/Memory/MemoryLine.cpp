#include "Memory/MemoryLine.h"

#include <algorithm>
#include <cstring>

namespace Troupe
{
namespace
{
/// The header, nonce and tag of a DTLS record under AES-GCM.
constexpr size_t OverheadBytes = 37;

/// Follows the message, which so keeps its buffer's alignment.
struct FTrailer
{
    FPeerId Peer;
    uint32 Port;
    EFrameKind Kind;
};
static_assert(sizeof(FTrailer) <= OverheadBytes);

class FEncodedFrame
{
public:
    explicit FEncodedFrame(const FFrame& Frame) : MessageBytes(Frame.Message.size())
    {
        const FTrailer Trailer{Frame.Peer, Frame.Port, Frame.Kind};
        std::ranges::copy(Frame.Message, Bytes.begin());
        std::memset(&Bytes[MessageBytes], 0, OverheadBytes);
        std::memcpy(&Bytes[MessageBytes], &Trailer, sizeof Trailer);
    }

    FBytesView GetMessage() const { return {Bytes.data(), MessageBytes}; }
    FBytesView GetDatagram() const { return {Bytes.data(), MessageBytes + OverheadBytes}; }

private:
    size_t MessageBytes;
    alignas(8) std::array<uint8, MaxMessageBytes + OverheadBytes> Bytes;
};
}

size_t FFrame::GetWireBytes() const
{
    return Message.size() + OverheadBytes;
}

FMemoryLine::FMemoryLine(std::shared_ptr<const FTime> InClock, uint32 InIndex)
    : Clock(std::move(InClock)), Index(InIndex)
{
    Get(ELinkDirection::ToServer).Link = FLinkSimulator({}, 2 * uint64{Index});
    Get(ELinkDirection::ToClient).Link = FLinkSimulator({}, 2 * uint64{Index} + 1);
}

void FMemoryLine::Transmit(ELinkDirection Direction, const FFrame& Frame)
{
    const FEncodedFrame Encoded(Frame);
    const std::shared_ptr<FLinkScript> Script = Get(Direction).Script;
    const bool bScripted = Script && Frame.Kind == EFrameKind::Message;
    const FMessageFate Fate = bScripted ? (*Script)(Encoded.GetMessage()) : FMessageFate::Deliver();
    if (Fate.bDrop || bBlackout || bMoved)
    {
        return;
    }
    FLinkSimulator& Link = Get(Direction).Link;
    Link.Send(*Clock, Encoded.GetDatagram(), Fate.ExtraDelay);
    if (Fate.RepeatAfter)
    {
        Link.Send(*Clock, Encoded.GetDatagram(), Fate.ExtraDelay + *Fate.RepeatAfter);
    }
}

void FMemoryLine::Inject(ELinkDirection Direction, FBytesView Message)
{
    // No real transport delivers an oversized message. One that belongs to nobody is dropped and counted likewise.
    const FFrame Frame =
        Message.size() <= MaxMessageBytes ? FFrame{EFrameKind::Message, Port, Peer, Message} : FFrame{};
    Get(Direction).Link.Schedule(*Clock, FEncodedFrame(Frame).GetDatagram());
}

std::optional<FFrame> FMemoryLine::Receive(ELinkDirection Direction)
{
    FBytes& Datagram = Get(Direction).Received;
    if (!Get(Direction).Link.Receive(*Clock, Datagram))
    {
        return std::nullopt;
    }
    const size_t MessageBytes = Datagram.size() - OverheadBytes;
    FTrailer Trailer{};
    std::memcpy(&Trailer, &Datagram[MessageBytes], sizeof Trailer);
    return FFrame{Trailer.Kind, Trailer.Port, Trailer.Peer, {Datagram.data(), MessageBytes}};
}
}
