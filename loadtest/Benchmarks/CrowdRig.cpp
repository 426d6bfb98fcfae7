#include "CrowdRig.h"

#include "CrowdMode.h"

#include <Troupe/Internal/Registry.h>

namespace Troupe
{
using Internal::FWorldAccess;

FCrowdRig::FCrowdRig(int32 Population)
    : Manifest(FManifest::FromClasses(Internal::GetAllClasses(), Settings.Values.MaxNesting)), SentCounts(Population)
{
    SetClassDefault("CrowdMode.Population=" + std::to_string(Population));
    FWorldAccess::StartGame(*World, ACrowdMode::StaticClass());
    for (int32 Index = 0; Index < Population; ++Index)
    {
        FString Refusal;
        APlayerController& Player = *FWorldAccess::Login(*World, FString::Printf("Bot%d", Index), "", false, Refusal);
        FWorldAccess::PostLogin(Player);
        Ordered.push_back(&Connections.emplace_back(static_cast<FPeerId>(Index), Player, Settings, Now()));
    }
}

void FCrowdRig::Play()
{
    ++Tick;
    for (size_t Index = 0; Index < Connections.size(); ++Index)
    {
        std::array<uint32, 4>& Counts = SentCounts[Index];
        Connections[Index].Channel.Receive({.Ack = {Counts[Tick % 4], UINT32_MAX}}, Now());
        Counts[Tick % 4] = Counts[(Tick + 3) % 4];
    }
    FWorldAccess::Tick(*World, 1 / Settings.TickRate);
}

void FCrowdRig::UpdateRelevancy()
{
    for (FConnection& Connection : Connections)
    {
        Connection.ViewLocation = Connection.Controller->GetPawn()->GetActorLocation();
    }
    SortByPlace(Ordered, Actors.GetGrid());
    Relevancy.Update(Ordered, Ordered, Tick);
    Relevancy.ReportAdded(Actors);
    Actors.CaptureTheRest();
}

void FCrowdRig::Gather()
{
    Gatherer.BeginTick({Tick, Now()});
    Gatherer.Serve(Ordered);
    Gatherer.EndTick();
    std::ranges::for_each(Gatherer.GetOutcomes().Removed, [this](FActorIndex Actor) { Actors.RemoveMirror(Actor); });
    Actors.EndTick();
}

void FCrowdRig::Send(int32 /*Thread*/, FPeerId Peer, FBytesView Message)
{
    ++SentCounts[static_cast<size_t>(Peer)][Tick % 4];
    if (Peer == FPeerId{0})
    {
        Packets.emplace_back(Message.begin(), Message.end());
    }
}
}
