#include "Doorway.h"

#include <utility>

namespace Troupe
{
namespace
{
constexpr FDuration GoodbyeLinger = std::chrono::seconds(2);
constexpr size_t MaxReasonBytes = 512;
}

void FDoorway::OnOpened(FPeerId Peer, std::string_view Address)
{
    if (Arriving.size() >= static_cast<size_t>(Settings.MaxPendingHandshakes))
    {
        ++Stats.HandshakesRefused;
        // Turning the newcomer away would let one host's idle sessions lock everybody out.
        const FPeerId Loser = Silent.FindOneToGiveWay().value_or(Peer);
        Transport.Close(Loser);
        if (Loser == Peer)
        {
            return;
        }
        OnClosed(Loser);
    }
    Silent.Add(Peer, Address);
    Arriving[Peer] = {Transport.Now() + FromSeconds(Settings.TimeoutSeconds), {Peer, std::string(Address), ++Arrivals}};
}

void FDoorway::OnPacket(FPeerId Peer, const FPacket& Packet)
{
    if (const auto Found = Leaving.find(Peer); Found != Leaving.end())
    {
        Found->second.bHeard = true;
    }
    const auto Found = Arriving.find(Peer);
    if (Found != Arriving.end() && Packet.Goodbye)
    {
        Transport.Close(Peer);
        OnClosed(Peer);
    }
    else if (Found != Arriving.end() && Packet.Hello && !std::exchange(Found->second.bSaidHello, true))
    {
        FApplicant& Applicant = Found->second.Applicant;
        Applicant.Version = Packet.Hello->Version;
        Applicant.Name = Packet.Hello->Name;
        Applicant.Ticket = Packet.Hello->Ticket;
        Applicant.Epoch = Packet.Hello->Epoch;
        Applicant.ResumeToken.assign(Packet.Hello->ResumeToken.begin(), Packet.Hello->ResumeToken.end());
        Applicant.Pass.assign(Packet.Hello->Pass.begin(), Packet.Hello->Pass.end());
        Applicant.bReferred = Packet.Hello->bReferred;
        Silent.Remove(Peer);
        Queue.push_back(Peer);
    }
}

void FDoorway::OnClosed(FPeerId Peer)
{
    Arriving.erase(Peer);
    Silent.Remove(Peer);
    Leaving.erase(Peer);
    std::erase(Queue, Peer);
}

std::optional<FApplicant> FDoorway::TakeApplicant()
{
    if (Queue.empty())
    {
        return std::nullopt;
    }
    FApplicant Applicant = std::move(Arriving.extract(Queue.front()).mapped().Applicant);
    Queue.pop_front();
    return Applicant;
}

void FDoorway::Dismiss(FPeerId Peer, EFarewell Farewell, std::string_view Reason, const FReferral& Referral)
{
    const FBytesView Goodbye =
        Codec.Encode(FPacket{.Goodbye = FGoodbye{Farewell, Reason.substr(0, MaxReasonBytes), Referral}});
    Transport.Send(0, Peer, Goodbye);
    if (Leaving.size() >= static_cast<size_t>(Settings.MaxPendingHandshakes))
    {
        Transport.Close(Peer);
        return;
    }
    Leaving[Peer] = {Transport.Now() + GoodbyeLinger, FBytes(Goodbye.begin(), Goodbye.end())};
}

void FDoorway::Tick()
{
    const FTime Now = Transport.Now();
    std::vector<FPeerId> Overdue;
    for (const auto& [Peer, Visitor] : Arriving)
    {
        if (Now >= Visitor.Deadline && !Visitor.bSaidHello)
        {
            ++Stats.HandshakesFailed;
            Overdue.push_back(Peer);
        }
    }
    for (auto& [Peer, Visitor] : Leaving)
    {
        if (std::exchange(Visitor.bHeard, false))
        {
            Transport.Send(0, Peer, Visitor.Goodbye);
        }
        if (Now >= Visitor.Deadline)
        {
            Overdue.push_back(Peer);
        }
    }
    for (const FPeerId Peer : Overdue)
    {
        Transport.Close(Peer);
        OnClosed(Peer);
    }
}

void FDoorway::DropArriving()
{
    while (!Arriving.empty())
    {
        const FPeerId Peer = Arriving.begin()->first;
        Transport.Close(Peer);
        OnClosed(Peer);
    }
}

void FDoorway::CloseAll()
{
    for (const auto& Entry : std::exchange(Arriving, {}))
    {
        Silent.Remove(Entry.first);
        Dismiss(Entry.first, EFarewell::Stopping, "the server is stopping");
    }
    for (const auto& [Peer, Visitor] : Leaving)
    {
        Transport.Send(0, Peer, Visitor.Goodbye);
        Transport.Send(0, Peer, Visitor.Goodbye);
    }
}
}
