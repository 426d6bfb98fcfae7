#include "Replicator.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/WorldAccess.h>

namespace Troupe
{
using Internal::FWorldAccess;
using Internal::RunGameCode;

FReplicator::FReplicator(UWorld& World, const FManifest& InManifest, const FBindings& InBindings,
                         const FServerSettings& InSettings, FServerStats& InStats, IServerTransport& InTransport)
    : Manifest(InManifest), Bindings(InBindings), Settings(InSettings), Stats(InStats), Transport(InTransport),
      Actors(World, Bindings, Manifest, Settings, Stats), Team(Settings.Threads),
      ArgumentCapture(Bindings, Settings.Values)
{
    for (int32 Thread = 0; Thread < Settings.Threads; ++Thread)
    {
        Workers.emplace_back(*this, Thread);
    }
}

FReplicator::FWorker::FWorker(const FReplicator& Owner, int32 Thread)
    : Relevancy(Owner.Actors, Owner.Settings),
      Gatherer(Owner.Actors, Owner.Manifest, Owner.Settings, Owner.Transport, Thread)
{
}

void FReplicator::Replicate(std::span<FConnection* const> Connections, uint32 Tick, FStopwatch& Watch,
                            FTickSample& OutSample)
{
    const FTime Now = Transport.Now();
    TakeCalls();
    Actors.Refresh(Tick);
    OutSample.CaptureSeconds = Watch.Lap();
    UpdateRelevancy(Connections, Tick);
    OutSample.RelevancySeconds = Watch.Lap();
    if (Actors.CaptureTheRest())
    {
        AskRules(Tick);
    }
    OutSample.CaptureSeconds += Watch.Lap();
    Send(Tick, Now);
    CountOutcomes();
    Actors.EndTick();
    OutSample.SendSeconds = Watch.Lap();
}

void FReplicator::QueueCall(AActor& Actor, UObject& Target, const UFunction& Function, void* const* Arguments)
{
    const auto* Component = Cast<UActorComponent>(&Target);
    const uint32 ComponentId = Component != nullptr ? FWorldAccess::GetNetId(*Component) : 0;
    const FClassBinding& Class = *Bindings.Find(Target.GetClass());
    const FFunctionBinding* Binding = Class.Find(Function);
    if (!IsValid(&Target))
    {
        ++Stats.CallsOnDeadTarget;
        return;
    }
    if (!Actor.bReplicates || (Component != nullptr && ComponentId == 0) || Binding == nullptr)
    {
        ++Stats.CallsOnIrrelevantTarget;
        return;
    }
    const bool bToOwner = Function.HasAnyFunctionFlags(EFunctionFlags::Client);
    const APlayerController* Owner = FWorldAccess::GetOwningPlayer(Actor);
    if (bToOwner && Owner == nullptr)
    {
        ++Stats.CallsOnUnownedTarget;
        return;
    }

    try
    {
        ArgumentBits.Reset();
        WriteArguments(ArgumentBits, *Binding->Net->Parameters, ArgumentCapture.CaptureArguments(*Binding, Arguments));
        const bool bReliable = Binding->Net->IsReliable();
        const FCall Header{Actor.GetActorId(), ComponentId, Class.GetIndex(*Binding)};
        FBytesView Bytes = ArgumentBits.GetBytes();
        if (Bytes.size() > (bReliable ? Settings.MaxUpdateBytes : FPacketWriter::MaxCallBytes))
        {
            throw FError("its arguments take " + std::to_string(Bytes.size()) + " bytes, " +
                         (bReliable ? "which is over MaxUpdateBytes" : "and an Unreliable RPC has to fit one packet"));
        }
        Bytes = bReliable ? Codec.Encode(FCall{Header.Actor, Header.Component, Header.Function, Bytes}) : Bytes;
        QueuedCalls.push_back({Actors.Enlist(Actor), bToOwner ? Owner->GetActorId() : FActorId{}, bReliable, Header,
                               FBytes(Bytes.begin(), Bytes.end())});
    }
    catch (const FError& Error)
    {
        ++Stats.ValuesOverLimit;
        Log(ELogLevel::Error, Class.Net->Name + "::" + Binding->Net->Name + " was not sent: " + Error.what());
    }
}

void FReplicator::TakeCalls()
{
    std::swap(Calls, QueuedCalls);
    for (uint32 Index = 0; Index < Calls.size(); ++Index)
    {
        Actors.AddCall(Calls[Index].Actor, Index);
        if (Actors[Calls[Index].Actor].State.FindPart(Calls[Index].Header.Component) == nullptr)
        {
            Actors.ForceCapture(Calls[Index].Actor);
        }
    }
}

/// Everything about relevancy that runs game code, and so belongs on the game thread.
void FReplicator::FindView(FConnection& Connection)
{
    // A controller that was just destroyed keeps its last view for the connection's last tick.
    const APlayerController* Viewer = Connection.Controller.Get();
    if (Viewer == nullptr)
    {
        std::erase_if(Connection.CustomRelevant,
                      [&](FActorIndex Index) { return Actors[Index].Reach != EReach::Custom; });
        return;
    }
    FVector Location;
    FRotator Rotation;
    RunGameCode(*Viewer, "GetPlayerViewPoint", [&] { Viewer->GetPlayerViewPoint(Location, Rotation); });
    Connection.ViewLocation = FGrid::Confine(Location);

    const AActor* ViewTarget = Viewer->GetPawn() != nullptr ? static_cast<const AActor*>(Viewer->GetPawn()) : Viewer;
    Connection.ActorHints = {Viewer, Viewer->GetPawn()};
    Connection.AnchorHint = Internal::FObjects::GetAnchor(*Viewer);
    Connection.PawnHint = ViewTarget->GetActorId();
    Connection.CustomRelevant.clear();
    for (const FActorIndex Index : Actors.GetCustomRelevant())
    {
        const AActor& Actor = *Actors[Index].Object;
        bool bRelevant = false;
        RunGameCode(Actor, "IsNetRelevantFor",
                    [&] { bRelevant = Actor.IsNetRelevantFor(Viewer, ViewTarget, Location); });
        if (bRelevant)
        {
            Connection.CustomRelevant.push_back(Index);
        }
    }
}

void FReplicator::UpdateRelevancy(std::span<FConnection* const> Connections, uint32 Tick)
{
    Ordered.assign(Connections.begin(), Connections.end());
    Pipeline(
        Ordered.size(), [this](size_t Index) { Ordered[Index]->PrefetchView(); }, [this](size_t Index)
        { Ordered[Index]->PrefetchPlayer(); }, [this](size_t Index) { FindView(*Ordered[Index]); });
    SortByPlace(Ordered, Actors.GetGrid());
    Shares.Split(Ordered);
    Team.Run([this, Tick](int32 Thread) { Workers[Thread].Relevancy.Update(Shares.GetOwn(Thread), Ordered, Tick); });
    std::ranges::for_each(Workers, [this](FWorker& Worker) { Worker.Relevancy.ReportAdded(Actors); });
}

void FReplicator::AskRules(uint32 Tick)
{
    for (FConnection* Connection : Ordered)
    {
        FMirrorTable& Mirrors = Connection->Mirrors;
        for (size_t Index = 0; Index < Mirrors.GetTags().size(); ++Index)
        {
            const FMirrorTag Tag = Mirrors.GetTags()[Index];
            if (Tag.Standing == EStanding::Relevant &&
                (Actors.GetSummaries()[Tag.Actor].AudienceUsed & Audience::Rules) != 0 &&
                Actors.GetDetail(Tag.Actor).CapturedTick == Tick)
            {
                const FActorRecord& Record = Actors[Tag.Actor];
                const APlayerController* Viewer = Connection->Controller.Get();
                const FAudience Granted = Viewer != nullptr ? Record.State.AskRules(*Record.Object, Viewer) : 0;
                const auto Slot = static_cast<FSlot>(Index);
                Mirrors.SetVisible(Slot, (Mirrors.Get(Slot).Key.Visible & ~Audience::Rules) | Granted, false, Tick);
            }
        }
    }
}

void FReplicator::Send(uint32 Tick, FTime Now)
{
    const FSendingTick Sending{Tick, Now, std::min(SendShare, MaxSendShare), Calls};
    Team.Run(
        [&](int32 Thread)
        {
            FGatherer& Gatherer = Workers[Thread].Gatherer;
            Gatherer.BeginTick(Sending);
            Shares.Take(Thread, [&](std::span<FConnection* const> Piece) { Gatherer.Serve(Piece); });
            Gatherer.EndTick();
            Transport.Flush(Thread);
        });
}

void FReplicator::CountOutcomes()
{
    for (size_t Index = 0; Index < Calls.size(); ++Index)
    {
        const auto HasDelivered = [&](const FWorker& Worker) -> bool
        { return Worker.Gatherer.GetOutcomes().CallsDelivered[Index]; };
        Stats.CallsOnIrrelevantTarget += std::ranges::none_of(Workers, HasDelivered) ? 1 : 0;
        Actors.ClearCalls(Calls[Index].Actor);
    }
    Calls.clear();

    for (FWorker& Worker : Workers)
    {
        const FSendOutcomes& Outcomes = Worker.Gatherer.GetOutcomes();
        std::ranges::for_each(Outcomes.Removed, [this](FActorIndex Actor) { Actors.RemoveMirror(Actor); });
        Stats.MirrorsOverLimit += std::exchange(Worker.Relevancy.MirrorsOverLimit, 0);
        Stats.PacketsDelivered += Outcomes.Counts.PacketsDelivered;
        Stats.PacketsLost += Outcomes.Counts.PacketsLost;
        Stats.CallsOverBudget += Outcomes.Counts.CallsOverBudget;
        Stats.SendsWithheld += Outcomes.Counts.SendsWithheld;
        Stats.UpdatesDeferred += Outcomes.Counts.UpdatesDeferred;
        for (const FActorIndex Actor : Outcomes.TooLarge)
        {
            if (FActorRecord& Record = Actors[Actor]; !std::exchange(Record.bReportedTooLarge, true))
            {
                ++Stats.ValuesOverLimit;
                Log(ELogLevel::Error, "actor " + std::to_string(static_cast<uint64>(Record.Id)) +
                                          " is not being sent: its update is over MaxUpdateBytes, mostly for " +
                                          Record.State.DescribeLargestProperty());
            }
        }
    }
}

void FReplicator::Forget(const FConnection& Connection)
{
    for (const FMirrorTag Tag : Connection.Mirrors.GetTags())
    {
        if (Tag.Standing != EStanding::Free)
        {
            Actors.RemoveMirror(Tag.Actor);
        }
    }
}

std::vector<FPropertyTraffic> FReplicator::GetTraffic() const
{
    std::vector<FPropertyTraffic> Traffic;
    for (const FNetClass& Class : Manifest.GetClasses())
    {
        for (size_t Property = 0; Property < Class.State->Members.size(); ++Property)
        {
            uint64 Bits = 0;
            for (const FWorker& Worker : Workers)
            {
                Bits += Worker.Gatherer.GetCache().GetBitsSent(Class, Property);
            }
            if (Bits > 0)
            {
                Traffic.push_back({Class.Name, Class.State->Members[Property].Name, (Bits + 7) / 8});
            }
        }
    }
    std::ranges::sort(Traffic, {}, [](const FPropertyTraffic& Entry)
                      { return std::tuple(~Entry.Bytes, Entry.Class, Entry.Property); });
    return Traffic;
}
}
