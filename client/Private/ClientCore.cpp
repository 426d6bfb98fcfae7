#include "ClientCore.h"

#include "Scratch.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
using Internal::FWorldAccess;

FClientCore::FClientCore(const FClientSettings& InSettings, std::unique_ptr<IClientTransport> Transport)
    : Settings(InSettings), Link(Settings, std::move(Transport), *this, Stats), TickedAt(Link.GetTransport().Now())
{
}

FClientCore::~FClientCore()
{
    Link.Disconnect();
    if (World != nullptr)
    {
        FWorldAccess::EndPlay(*World);
    }
}

UWorld& FClientCore::GetWorld()
{
    if (World == nullptr)
    {
        World = FWorldAccess::Create(NM_Client, this);
    }
    return *World;
}

void FClientCore::Prefetch(int32 Lead) const
{
    if (Lead > 2)
    {
        PrefetchObject(*this);
        return;
    }
    Link.Prefetch(Lead);
    if (Mirrors != nullptr)
    {
        Mirrors->Prefetch(Lead);
    }
    if (World != nullptr && Lead == 2)
    {
        PrefetchObject(*World);
    }
}

void FClientCore::Receive()
{
    // First, so that OnReps read the right time.
    const double FrameSeconds = Clock.Advance(Link.GetTransport().Now());
    Link.Receive();
    Clock.NoteNewestTick(Link.GetServerTick(), Link.GetPausedTicks(), Link.GetTransport().Now());
    // An answer that waited out a long frame says little about the link.
    if (const std::optional<FDuration> RoundTrip = Link.TakeShortestRoundTrip();
        RoundTrip && FrameSeconds < ToSeconds(KeepAliveInterval))
    {
        Clock.NoteRoundTrip(ToSeconds(*RoundTrip));
    }
}

void FClientCore::Tick()
{
    const FTranslationScope Language(Settings.Translations);
    Receive();
    if (World != nullptr)
    {
        const FTime Now = Link.GetTransport().Now();
        FWorldAccess::Tick(*World, ToSeconds(Now - std::exchange(TickedAt, Now)));
        FWorldAccess::CollectGarbage(*World);
    }
    if (Typed != nullptr)
    {
        Mirrors->GetView().EndFrame();
    }
    if (bAutoFlush)
    {
        Link.Flush();
    }
}

void FClientCore::OnReset()
{
    const auto Reason = Link.HasTravelled() ? EEndPlayReason::LevelTransition : EEndPlayReason::RemovedFromWorld;
    for (size_t Slot = 0; Mirrors != nullptr && Slot < Mirrors->GetSlotCount(); ++Slot)
    {
        Remove(static_cast<FSlot>(Slot), Reason);
    }
    Typed.reset();
}

void FClientCore::OnWelcome(const FWelcome& Welcome)
{
    Mirrors = std::make_unique<FMirrorSet>(Welcome.Manifest, Settings, Clock, Stats);
    Mirrors->SetController(Welcome.Controller);
    if (Meter != nullptr)
    {
        Mirrors->SetMeter(*Meter);
    }
    Clock.Start(Welcome.TimeOrigin, Mirrors->GetManifest().TickRate, Link.GetServerTick(), Link.GetPausedTicks(),
                Link.GetTransport().Now());
    Controller = Welcome.Controller;
    Observer->OnJoined(Mirrors->GetManifest());
    if (Settings.bTypedMirrors)
    {
        TickedAt = Link.GetTransport().Now();
        FWorldAccess::SetLocalPlayer(GetWorld(), Controller);
        Typed = std::make_unique<FTypedMirrors>(GetWorld(), *Mirrors);
    }
}

template <class T>
void FClientCore::ReadState(const T& Message)
{
    const TScratch<std::vector<FMirrorEvent>> Scratch;
    std::vector<FMirrorEvent>& Events = *Scratch;
    Events.clear();
    Mirrors->Read(Message, Typed != nullptr || Observer->WantsNews() ? &Events : nullptr);
    if (Typed != nullptr)
    {
        Typed->Update(Events);
    }
    for (const FMirrorEvent& Event : Events)
    {
        const FMirrorState& Mirror = *Mirrors->Find(Event.Slot);
        if (Event.News.bSpawned)
        {
            Observer->OnSpawn(Mirror);
        }
        else if (!Event.News.Changed.empty())
        {
            Observer->OnChange(Mirror, Event.News);
        }
    }
}

void FClientCore::OnPacket(const FPacket& Packet)
{
    ReadState(Packet);
    if (Packet.Check)
    {
        Verify(*Packet.Check, Packet.Tick);
    }
    for (const FCall& Call : Packet.Calls)
    {
        OnCall(Call);
    }
    for (const FRemoval& Removal : Packet.Removals)
    {
        Remove(Removal.Slot, Removal.bDestroyed != 0 ? EEndPlayReason::Destroyed : EEndPlayReason::RemovedFromWorld);
    }
}

void FClientCore::OnState(const FState& State)
{
    ReadState(State);
}

void FClientCore::Verify(const FCheck& Check, uint32 Tick)
{
    ++Stats.MirrorChecks;
    if (const std::optional<std::string> Mismatch = Mirrors->FindMismatch(Check, Tick))
    {
        ++Stats.MirrorMismatches;
        Observer->OnMismatch("mirror mismatch at tick " + std::to_string(Tick) + ": " + *Mismatch);
    }
}

/// A removal is repeated until it is acknowledged, so the slot may well be empty.
void FClientCore::Remove(FSlot Slot, EEndPlayReason::Type Reason)
{
    if (const FMirrorState* Mirror = Mirrors->Find(Slot))
    {
        Observer->OnRemove(*Mirror, Reason);
        if (Typed != nullptr)
        {
            Typed->Remove(Mirror->GetId(), Reason);
        }
        Mirrors->Remove(Slot);
    }
}

void FClientCore::OnCall(const FCall& Call)
{
    const FMirrorState* Mirror = Mirrors->Find(Call.Actor);
    const FMirrorPart* Part = Mirror != nullptr ? Mirror->FindPart(Call.Component) : nullptr;
    if (Part == nullptr)
    {
        ++Stats.CallsDropped;
        return;
    }
    const std::vector<FNetFunction>& Functions = Part->GetClass().Functions;
    if (Call.Function >= Functions.size() || Functions[Call.Function].IsToServer())
    {
        ThrowMalformed("a call names no RPC that a client can run");
    }
    const FNetFunction& Function = Functions[Call.Function];
    Mirrors->MeterCall(*Mirror, Call.Arguments.size());
    std::vector<FNetValue> Arguments;
    ReadArguments(Call.Arguments, *Function.Parameters, Settings.Values, Arguments);

    Stats.CallsDropped += Typed != nullptr && !Typed->Call(*Mirror, *Part, Call.Function, Arguments) ? 1 : 0;
    Observer->OnCall(*Mirror, *Part, Function, Arguments);
}

void FClientCore::SendCall(AActor& Actor, UObject& Target, const UFunction& Function, void* const* Arguments)
{
    const auto* Component = Cast<UActorComponent>(&Target);
    const uint32 ComponentId = Component != nullptr ? FWorldAccess::GetNetId(*Component) : 0;
    const FMirrorState* Mirror = Typed != nullptr && IsValid(&Target) ? Mirrors->Find(Actor.GetActorId()) : nullptr;
    const FMirrorPart* Part =
        Mirror != nullptr && (Component == nullptr || ComponentId != 0) ? Mirror->FindPart(ComponentId) : nullptr;
    const FClassBinding* Class = Part != nullptr ? &Typed->GetBindings()[Part->GetClass().Index] : nullptr;
    const FFunctionBinding* Binding = Class != nullptr ? Class->Find(Function) : nullptr;
    if (Binding == nullptr)
    {
        ++Stats.CallsDropped;
        return;
    }
    try
    {
        Send({Actor.GetActorId(), ComponentId, Class->GetIndex(*Binding)}, *Binding->Net,
             FCapture(Typed->GetBindings(), Settings.Values).CaptureArguments(*Binding, Arguments));
    }
    catch (const FError& Error)
    {
        ++Stats.CallsDropped;
        Log(ELogLevel::Error, Class->Net->Name + "::" + Binding->Net->Name + " was not sent: " + Error.what());
    }
}

bool FClientCore::Call(FActorId Target, std::string_view Path, const std::vector<FValue>& Arguments)
{
    const FMirrorState* Mirror = Mirrors != nullptr ? Mirrors->Find(Target) : nullptr;
    const FMirrorPart* Part = Mirror != nullptr ? Mirror->FindPartByPath(Path) : nullptr;
    if (Part == nullptr)
    {
        ++Stats.CallsDropped;
        return false;
    }
    const FNetClass& Class = Part->GetClass();
    const auto Function = std::ranges::find(Class.Functions, Path, &FNetFunction::Name);
    if (Function == Class.Functions.end() || !Function->IsToServer())
    {
        throw FError(Class.Name + " has no Server RPC named " + std::string(Path));
    }

    const std::vector<FNetMember>& Parameters = Function->Parameters->Members;
    const TScratch<std::vector<FNetValue>> Fields;
    size_t Index = 0;
    try
    {
        if (Arguments.size() != Parameters.size())
        {
            Index = Parameters.size();
            throw FError("it takes " + std::to_string(Parameters.size()) + " arguments, not " +
                         std::to_string(Arguments.size()));
        }
        for (Fields->clear(); Index < Parameters.size(); ++Index)
        {
            Mirrors->GetValues().FromValue(*Parameters[Index].Type, Arguments[Index], *Fields);
        }
        return Send({Target, Part->GetId(), static_cast<uint16>(Function - Class.Functions.begin())}, *Function,
                    *Fields);
    }
    catch (const FError& Error)
    {
        throw FError("cannot call " + Class.Name + "::" + Function->Name + ": " +
                     (Index < Parameters.size() ? Parameters[Index].Name + ": " : "") + Error.what());
    }
}

bool FClientCore::Send(const FCall& Header, const FNetFunction& Function, FNetValues Arguments)
{
    const TScratch<FBitWriter> Bits;
    Bits->Reset();
    WriteArguments(*Bits, *Function.Parameters, Arguments);
    const bool bQueued = Link.QueueCall({Header.Actor, Header.Component, Header.Function, Bits->GetBytes()},
                                        Function.IsReliable(), Mirrors->GetManifest().MaxCallBytes);
    Stats.CallsDropped += bQueued ? 0 : 1;
    return bQueued;
}
}
