#include "Sessions.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/WorldAccess.h>

// The part of FSessions that takes the players from one binary to the next.

namespace Troupe
{
void FSessions::HandOver(FHandover& Out) const
{
    Out.FirstEpoch = FirstEpoch;
    Out.LastEpoch = Epoch;
    for (const FPlayerInfo& Info : DescribePlayers())
    {
        const FPlayer& Player = Players.at(Info.Id);
        if (const APlayerController* Controller = Player.Controller.Get())
        {
            Out.Players.push_back({Info.Id, Info.Name, Info.Address, Player.CanResume() ? Player.ResumeToken : FBytes(),
                                   Info.SecondsSinceJoin,
                                   Controller->PlayerState != nullptr ? Controller->PlayerState->GetPlayerId() : 0});
        }
    }
}

void FSessions::TakeOver(const FHandover& Handover)
{
    FirstEpoch = Handover.FirstEpoch;
    Epoch = Handover.LastEpoch + 1;
    const FTime Now = Transport.Now();
    for (const FHandover::FPlayer& Each : Handover.Players)
    {
        auto* Controller = Cast<APlayerController>(World.FindActor(Each.Controller));
        if (Controller == nullptr)
        {
            throw FError("this build would lose the controller of " + Each.Name);
        }
        Internal::FWorldAccess::Readmit(*Controller, Each.Name, Each.PlayerId);
        // A client that has missed the end of its link first waits that out.
        Players[Each.Controller] = {
            .Controller = Controller,
            .Name = Each.Name,
            .ResumeToken = Each.ResumeToken,
            .JoinedAt = Now - FromSeconds(Each.SecondsSinceJoin),
            .JoinNumber = ++LastJoinNumber,
            .Address = Each.Address,
            .ResumeDeadline = Now + FromSeconds(Settings.TimeoutSeconds +
                                                std::max(Settings.ResumeGraceSeconds, Settings.TimeoutSeconds)),
            .bLoggingOut = Each.ResumeToken.empty()};
        Absent.push_back(Each.Controller);
    }
}

void FSessions::ReportLinksLost()
{
    for (const auto& Entry : Players)
    {
        if (APlayerController* Controller = Entry.second.Controller.Get())
        {
            Internal::FWorldAccess::SetConnected(*Controller, false);
        }
    }
}

void FSessions::DropLinks()
{
    for (FConnection* Link : Connections)
    {
        Transport.Close(Link->Peer);
        Link->bClosed = true;
    }
    for (const FAdmitted& Admitted : std::exchange(Waiting, {}))
    {
        Transport.Close(Admitted.Applicant.Peer);
    }
    Doorway.DropArriving();
    Transport.Flush(0);
}
}
