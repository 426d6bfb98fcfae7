#include "Memory/MemoryLine.h"
#include "MessageSize.h"

namespace Troupe
{
namespace
{
constexpr FDuration HelloInterval = std::chrono::milliseconds(100);

class FMemoryClientTransport final : public IClientTransport
{
public:
    FMemoryClientTransport(std::shared_ptr<const FMemoryNetworkState> InNetwork, std::shared_ptr<FMemoryLine> InLine)
        : Network(std::move(InNetwork)), Line(std::move(InLine))
    {
    }

    ~FMemoryClientTransport() override { Line->Phase = EPhase::Closed; }

    FTime Now() const override { return *Network->Clock; }

    void Open() override
    {
        Line->Phase = EPhase::Opening;
        Line->Port += 1;
        Line->Peer = {};
        Line->bMoved = false;
        SayHello();
    }

    void Poll(IListener& Listener) override
    {
        for (size_t Left = Line->Get(ELinkDirection::ToClient).Link.CountInFlight(); Left > 0; --Left)
        {
            const std::optional<FFrame> Frame = Line->Receive(ELinkDirection::ToClient);
            if (!Frame)
            {
                break;
            }
            Stats.DatagramsReceived += 1;
            Stats.BytesReceived += Frame->GetWireBytes();
            Deliver(*Frame, Listener);
        }

        if (Line->Phase == EPhase::Opening && !Network->bListening && !Line->bBlackout)
        {
            Line->Phase = EPhase::Closed;
            Stats.HandshakesFailed += 1;
            Listener.OnClosed("nothing is listening at " + std::string(MemoryServerAddress), false);
        }
        else if (Line->Phase == EPhase::Opening && Now() >= NextHello)
        {
            SayHello();
        }
    }

    void Send(FBytesView Message) override
    {
        RequireSendable(Message);
        if (Line->Phase == EPhase::Open)
        {
            Transmit(EFrameKind::Message, Message);
        }
    }

    void Close() override
    {
        if (Line->Phase == EPhase::Open)
        {
            Transmit(EFrameKind::Goodbye, {});
            Line->Get(ELinkDirection::ToServer).Link.Expedite(Now());
        }
        Line->Phase = EPhase::Closed;
    }

    FTransportStats GetStats() const override { return Stats; }

private:
    using EPhase = FMemoryLine::EPhase;

    void Deliver(const FFrame& Frame, IListener& Listener)
    {
        const bool bOurs = Frame.Port == Line->Port && Frame.Peer == Line->Peer;
        if (bOurs && Line->Phase == EPhase::Opening && Frame.Kind == EFrameKind::Welcome)
        {
            Line->Phase = EPhase::Open;
            Listener.OnOpened();
        }
        else if (bOurs && Line->Phase == EPhase::Open && Frame.Kind == EFrameKind::Message)
        {
            Listener.OnMessage(Frame.Message);
        }
        else if (bOurs && Line->Phase == EPhase::Open && Frame.Kind == EFrameKind::Goodbye)
        {
            Line->Phase = EPhase::Closed;
            Listener.OnClosed("the server closed the session", false);
        }
        else
        {
            Stats.DatagramsDropped += 1;
        }
    }

    void SayHello()
    {
        NextHello = Now() + HelloInterval;
        Transmit(EFrameKind::Hello, {});
    }

    void Transmit(EFrameKind Kind, FBytesView Message)
    {
        const FFrame Frame{Kind, Line->Port, Line->Peer, Message};
        Stats.DatagramsSent += 1;
        Stats.BytesSent += Frame.GetWireBytes();
        Line->Transmit(ELinkDirection::ToServer, Frame);
    }

    std::shared_ptr<const FMemoryNetworkState> Network;
    std::shared_ptr<FMemoryLine> Line;
    FTime NextHello;
    FTransportStats Stats;
};
}

std::unique_ptr<IClientTransport> MakeMemoryClient(std::shared_ptr<const FMemoryNetworkState> Network,
                                                   std::shared_ptr<FMemoryLine> Line)
{
    return std::make_unique<FMemoryClientTransport>(std::move(Network), std::move(Line));
}
}
