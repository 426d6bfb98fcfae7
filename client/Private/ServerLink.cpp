#include "ServerLink.h"

#include "Scratch.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/Bits.h>
#include <Troupe/Protocol/Manifest.h>

namespace Troupe
{
namespace
{
using namespace std::chrono_literals;

constexpr FDuration HelloInterval = 100ms;
constexpr FDuration ReopenDelay = 250ms;
/// A join that is being answered gets this much longer: a large manifest can be slow to arrive.
constexpr FDuration WelcomeAllowance = 60s;
/// Paces a large reliable call, which would otherwise leave as one burst.
constexpr int32 MaxChunkPacketsPerFlush = 16;
constexpr size_t MaxUnreliableBacklog = 64 * 1024;
/// A goodbye is never acknowledged, so it is said more than once.
constexpr int32 GoodbyeCopies = 3;

/// Apart from what decoding uses, since a packet may be sent while one is being read.
struct FSendScratch
{
    FMessageCodec Codec;
    std::vector<FCall> Calls;
    std::vector<FChunk> Chunks;
};
}

FServerLink::FServerLink(const FClientSettings& InSettings, std::unique_ptr<IClientTransport> InTransport,
                         IReceiver& InReceiver, FClientStats& InStats)
    : Settings(InSettings), Transport(std::move(InTransport)), Receiver(InReceiver), Stats(InStats),
      GiveUpAt(Transport->Now() + FromSeconds(Settings.TimeoutSeconds))
{
    constexpr size_t RoomForToken = 48;
    if (TScratch<FSendScratch>()->Codec.Encode(MakeHello()).size() + RoomForToken > MaxMessageBytes)
    {
        throw FError("the name and the ticket are too long: together they have to fit about 1,000 bytes");
    }
    Open();
}

void FServerLink::Open()
{
    Session = {};
    ReopenAt.reset();
    HeardAt = Transport->Now();
    Transport->Open();
}

void FServerLink::Reopen()
{
    try
    {
        if (const FWhereabouts::FTarget Wanted = Whereabouts.GetTarget(); Wanted != Target)
        {
            Transport->Redirect(Wanted.Address, Wanted.Fingerprint);
            Target = Wanted;
        }
    }
    catch (const FError& Error)
    {
        return LoseLink(Printable(Error.what()));
    }
    Open();
}

void FServerLink::Receive()
{
    if (HasEnded())
    {
        return;
    }
    try
    {
        Transport->Poll(*this);
    }
    catch (const FError& Error)
    {
        End(EClientState::Failed, Error.what());
    }
    Session.Channel.Settle([](const FSentPacket& /*Packet*/) {});
    KeepTime();
}

void FServerLink::Prefetch(int32 Lead) const
{
    Transport->Prefetch(Lead);
    if (Lead == 1)
    {
        Session.Channel.PrefetchRecords();
    }
}

void FServerLink::OnOpened()
{
    Session = {.bOpen = true};
    bNewSession = true;
    NextHelloAt = HeardAt = Transport->Now();
}

void FServerLink::OnClosed(std::string_view Why, bool bFinal)
{
    // A goodbye has already said what comes next.
    if (ReopenAt && !bFinal)
    {
        return;
    }
    // Another server may have taken the address of one that the client was referred to.
    if (bFinal && Target.Address.empty())
    {
        End(Settings.ReplayFile.empty() ? EClientState::Failed : EClientState::Left, std::string(Why));
        return;
    }
    LoseLink(std::string(Why));
}

void FServerLink::OnMessage(FBytesView Message)
{
    const TScratch<FMessageCodec> Codec;
    const FPacket* Packet = Codec->DecodePacket(Message);
    if (Packet == nullptr || HasEnded() || Session.bDismissed)
    {
        Stats.MessagesMalformed += Packet == nullptr ? 1 : 0;
        return;
    }
    HeardAt = Transport->Now();
    if (Packet->Goodbye)
    {
        return HearGoodbye(*Packet->Goodbye);
    }
    if (Packet->EpochTick > Session.EpochTick)
    {
        Session = {.bOpen = Session.bOpen, .EpochTick = Packet->EpochTick};
    }
    if (Packet->Sequence == 0 || Packet->Tick < Session.EpochTick || !Session.Channel.IsNew(Packet->Sequence))
    {
        return;
    }
    try
    {
        Accept(*Packet);
    }
    catch (const std::exception& Error) // A mirror's constructor is game code, and may throw anything.
    {
        End(EClientState::Failed, "cannot follow the server: " + Printable(Error.what()));
    }
}

void FServerLink::HearGoodbye(const FGoodbye& Goodbye)
{
    const std::string Why = Printable(Goodbye.Reason);
    Session.bOpen = false;
    Session.bDismissed = true;
    switch (Goodbye.Farewell)
    {
    case EFarewell::Referred: return MoveOn(Why, Whereabouts.Follow(Goodbye.Referral));
    case EFarewell::Stopping: return End(EClientState::Left, Why);
    case EFarewell::Unavailable:
        return State == EClientState::Connecting ? End(EClientState::Failed, "refused: " + Why) : LoseLink(Why);
    case EFarewell::Refused:
        // Its own ticket may do where the pass did not, and its resume token where the ticket did not.
        return !std::exchange(Whereabouts.Pass, {}).empty() ? MoveOn(Why, true)
               : Whereabouts.HasFallenBack()                ? LoseLink("refused: " + Why)
                                                            : End(EClientState::Failed, "refused: " + Why);
    default: return End(EClientState::Failed, "kicked: " + Why);
    }
}

void FServerLink::Accept(const FPacket& Packet)
{
    Session.bAnswered = true;
    Session.Channel.Receive(Packet, HeardAt);

    // State from an earlier tick is neither used nor acknowledged, so nothing late can undo what came after it. Packets
    // of one tick are about different mirrors, and may come in any order.
    const bool bUsable = Session.bWelcomed && Packet.Tick >= Session.NewestTick;
    Session.NewestTick = std::max(Session.NewestTick, Packet.Tick);
    Session.PausedTicks = std::max(Session.PausedTicks, Packet.PausedTicks);
    if (bUsable || !Packet.HasState())
    {
        Session.Channel.Acknowledge(Packet);
    }
    else
    {
        ++Session.Overtaken;
    }
    if (bUsable)
    {
        ServerTick = Packet.Tick;
        Receiver.OnPacket(Packet);
        Session.InputTimer.NoteAnswer(Packet.Ack, HeardAt);
    }
    else
    {
        Stats.PacketsStale += Session.bWelcomed ? 1 : 0;
        Stats.CallsDropped += Packet.Calls.size();
    }
    if (!Packet.Chunks.empty())
    {
        ReadStreams();
    }
    if (Session.Channel.IsAckOverdue() && !HasEnded())
    {
        SendPackets();
    }
}

void FServerLink::ReadStreams()
{
    FBytes StreamMessage;
    for (const ELane Lane : {ELane::Calls, ELane::Bulk})
    {
        while (!HasEnded() &&
               Session.Channel.GetReceiver(Lane).Pop(StreamMessage, Settings.MaxUpdateBytes, "MaxUpdateBytes"))
        {
            const std::optional<FStreamMessage> Message = FMessageCodec::DecodeStreamMessage(StreamMessage);
            if (!Message || std::holds_alternative<FWelcome>(*Message) == Session.bWelcomed)
            {
                ThrowMalformed("a reliable message is malformed or out of place");
            }
            if (const auto* Welcome = std::get_if<FWelcome>(&*Message))
            {
                Receiver.OnReset();
                if (HasEnded())
                {
                    return;
                }
                constexpr size_t MaxTokenBytes = 32;
                Epoch = Welcome->Epoch;
                const FBytesView Token =
                    Welcome->ResumeToken.first(std::min(Welcome->ResumeToken.size(), MaxTokenBytes));
                ResumeToken.assign(Token.begin(), Token.end());
                MapName = Welcome->Level;
                ServerTick = Session.NewestTick;
                const bool bMoved = Whereabouts.NoteWelcome();
                if (std::exchange(bNewSession, false) && State != EClientState::Connecting)
                {
                    ++(bMoved ? Stats.ServerChanges : Stats.Reconnections);
                }
                Session.bWelcomed = true;
                State = EClientState::Joined;
                Reason.clear();
                Receiver.OnWelcome(*Welcome);
            }
            else if (const auto* Call = std::get_if<FCall>(&*Message))
            {
                Receiver.OnCall(*Call);
            }
            else
            {
                Receiver.OnState(std::get<FState>(*Message));
            }
        }
    }
}

void FServerLink::KeepTime()
{
    const FTime Now = Transport->Now();
    if (HasEnded() || !Settings.ReplayFile.empty())
    {
        return;
    }
    if (!ReopenAt && (Now - HeardAt >= FromSeconds(Settings.TimeoutSeconds) || Session.Channel.IsExhausted()))
    {
        LoseLink(DescribeSilence());
    }
    if (State != EClientState::Joined && Now >= GiveUpAt + (Session.bOpen ? WelcomeAllowance : FDuration()))
    {
        const std::string Why = DescribeSilence();
        End(EClientState::Failed, (State == EClientState::Connecting ? "cannot connect: " : "connection lost: ") + Why);
    }
    else if (ReopenAt && Now >= *ReopenAt)
    {
        Reopen();
    }
}

std::string FServerLink::DescribeSilence() const
{
    const std::string& Address = Target.Address.empty() ? Settings.Connect : Target.Address;
    return Reason.empty() || Whereabouts.WasSent() ? "no answer from " + Printable(Address) : Reason;
}

void FServerLink::MoveOn(std::string Why, bool bAtOnce)
{
    const FTime Now = Transport->Now();
    if (State == EClientState::Joined)
    {
        State = EClientState::Reconnecting;
        GiveUpAt = Now + FromSeconds(std::max(Settings.ReconnectSeconds, Settings.TimeoutSeconds));
    }
    Reason = std::move(Why);
    ReopenAt = Now + (bAtOnce ? FDuration() : ReopenDelay);
}

void FServerLink::LoseLink(std::string Why)
{
    if (State == EClientState::Joined)
    {
        State = EClientState::Reconnecting;
        GiveUpAt = Transport->Now() + FromSeconds(Settings.ReconnectSeconds);
    }
    else
    {
        Whereabouts.NoteFailure();
    }
    Session.bOpen = false;
    Reason = std::move(Why);
    ReopenAt = Transport->Now() + ReopenDelay;
}

void FServerLink::Disconnect()
{
    if (Session.bOpen && Session.bAnswered)
    {
        SendPackets();
    }
    End(EClientState::Left, "disconnected");
}

void FServerLink::End(EClientState FinalState, std::string Why)
{
    if (HasEnded())
    {
        return;
    }
    State = FinalState;
    Reason = std::move(Why);
    for (int32 Copy = 0; Session.bOpen && Copy < GoodbyeCopies; ++Copy)
    {
        SendAlone({.Goodbye = FGoodbye{}});
    }
    Session.bOpen = false;
    Transport->Close();
}

bool FServerLink::QueueCall(const FCall& Call, bool bReliable, size_t MaxCallBytes)
{
    const TScratch<FSendScratch> Scratch;
    const FBytesView Bytes = bReliable ? Scratch->Codec.Encode(Call) : Call.Arguments;
    if (Bytes.size() > (bReliable ? MaxCallBytes : PacketCost::Room - PacketCost::Call))
    {
        throw FError(
            "the call takes " + std::to_string(Bytes.size()) + " bytes, " +
            (bReliable ? "which is over the server's MaxCallBytes" : "and an Unreliable RPC has to fit one packet"));
    }
    if (State != EClientState::Joined || !Session.bWelcomed || !Settings.ReplayFile.empty())
    {
        return false;
    }
    if (bReliable)
    {
        FStreamSender& Stream = Session.Channel.GetSender(ELane::Calls);
        Stream.Push(Bytes);
        if (Stream.GetBacklog() > static_cast<size_t>(Settings.MaxSendQueueBytes))
        {
            End(EClientState::Failed, "reliable RPCs outran the link (MaxSendQueueBytes)");
        }
        return !HasEnded();
    }
    if (Session.UnreliableCalls.GetBytes() > MaxUnreliableBacklog)
    {
        return false;
    }
    Session.UnreliableCalls.Push(Call);
    return true;
}

FPacket FServerLink::MakeHello() const
{
    const std::string_view Ticket = Whereabouts.Pass.empty() ? Settings.Ticket : std::string_view();
    return {.Hello = FHello{ProtocolVersion, Settings.Name, Ticket, Epoch, ResumeToken, Whereabouts.Pass,
                            Whereabouts.WasSent()}};
}

void FServerLink::SendAlone(const FPacket& Packet)
{
    Transport->Send(TScratch<FSendScratch>()->Codec.Encode(Packet));
}

void FServerLink::Flush()
{
    if (Session.bOpen && Session.bAnswered)
    {
        SendPackets();
    }
    else if (Session.bOpen && Transport->Now() >= NextHelloAt)
    {
        SendAlone(MakeHello());
        NextHelloAt = Transport->Now() + HelloInterval;
    }
}

void FServerLink::SendPackets()
{
    const FTime Now = Transport->Now();
    FChannel& Channel = Session.Channel;
    const TScratch<FSendScratch> Scratch;
    auto& [Codec, Calls, Chunks] = *Scratch;
    Session.UnreliableCalls.GetCalls(Calls);
    std::span<const FCall> Waiting = Calls;
    for (int32 Count = 0; !Waiting.empty() || Channel.IsPacketDue(Now) ||
                          (Count < MaxChunkPacketsPerFlush && Channel.GetChunkBytesDue(Now) > 0);
         ++Count)
    {
        size_t Room = PacketCost::Room;
        size_t Taken = 0;
        for (; Taken < Waiting.size() && PacketCost::Call + Waiting[Taken].Arguments.size() <= Room; ++Taken)
        {
            Room -= PacketCost::Call + Waiting[Taken].Arguments.size();
        }
        Channel.BeginPacket();
        Chunks.clear();
        Channel.AddChunks(Now, Room, Chunks);
        FPacket Packet{
            .Tick = Session.EpochTick, .Calls = Waiting.first(Taken), .Chunks = Chunks, .Overtaken = Session.Overtaken};
        Transport->Send(Channel.Seal(Packet, Codec, Now));
        if (Taken > 0 || !Chunks.empty())
        {
            Session.InputTimer.NoteSent(Packet.Sequence, Now);
        }
        Waiting = Waiting.subspan(Taken);
    }
    Session.UnreliableCalls.Clear();
}
}
