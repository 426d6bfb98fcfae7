#include <Troupe/Protocol/Messages.h>

#include "FlatViews.h"

#include <Stream_generated.h>

namespace Troupe
{
namespace
{
using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

static_assert(sizeof(FSpawn) == sizeof(Wire::Spawn) && sizeof(FRemoval) == sizeof(Wire::Removal));

template <class WireStruct, class T>
Offset<flatbuffers::Vector<const WireStruct*>> AddStructs(FlatBufferBuilder& Builder, std::span<const T> Items)
{
    return Items.empty()
               ? 0
               : Builder.CreateVectorOfStructs(reinterpret_cast<const WireStruct*>(Items.data()), Items.size());
}

template <class T, class WireStruct>
void CopyStructs(const flatbuffers::Vector<const WireStruct*>* From, std::vector<T>& OutItems)
{
    OutItems.resize(From != nullptr ? From->size() : 0);
    if (!OutItems.empty())
    {
        std::memcpy(static_cast<void*>(OutItems.data()), From->Data(), OutItems.size() * sizeof(T));
    }
}

Offset<flatbuffers::String> AddText(FlatBufferBuilder& Builder, std::string_view Text)
{
    return Text.empty() ? 0 : Builder.CreateString(Text.data(), Text.size());
}

Offset<Wire::Call> AddCall(FlatBufferBuilder& Builder, const FCall& Call)
{
    return Wire::CreateCall(Builder, static_cast<uint64>(Call.Actor), Call.Component, Call.Function,
                            AddVector(Builder, Call.Arguments));
}

FCall ReadCall(const Wire::Call& Call)
{
    return {FActorId{Call.actor()}, Call.component(), Call.function_index(), View(Call.arguments())};
}

Offset<Wire::Hello> AddHello(FlatBufferBuilder& Builder, const FHello& Hello)
{
    const auto Name = AddText(Builder, Hello.Name);
    const auto Ticket = AddText(Builder, Hello.Ticket);
    const auto Pass = AddVector(Builder, Hello.Pass);
    return Wire::CreateHello(Builder, Hello.Version, Name, Ticket, Hello.Epoch, AddVector(Builder, Hello.ResumeToken),
                             Pass, Hello.bReferred);
}

Offset<Wire::Referral> AddReferral(FlatBufferBuilder& Builder, const FReferral& Referral)
{
    const auto Address = AddText(Builder, Referral.Address);
    const auto Fingerprint = AddText(Builder, Referral.Fingerprint);
    const auto Url = AddText(Builder, Referral.WebSocketUrl);
    return Wire::CreateReferral(Builder, Address, Fingerprint, Url, AddVector(Builder, Referral.Pass));
}

Offset<Wire::Goodbye> AddGoodbye(FlatBufferBuilder& Builder, const FGoodbye& Goodbye)
{
    const auto Referral = Goodbye.Farewell == EFarewell::Referred ? AddReferral(Builder, Goodbye.Referral) : 0;
    return Wire::CreateGoodbye(Builder, static_cast<Wire::Farewell>(Goodbye.Farewell), AddText(Builder, Goodbye.Reason),
                               Referral);
}

Offset<Wire::StreamMessage> AddBody(FlatBufferBuilder& Builder, const FWelcome& Welcome)
{
    Builder.ForceVectorAlignment(Welcome.Manifest.size(), 1, 8);
    const auto Manifest = AddVector(Builder, Welcome.Manifest);
    const auto Level = AddText(Builder, Welcome.Level);
    const auto Body = Wire::CreateWelcome(Builder, Welcome.Epoch, AddVector(Builder, Welcome.ResumeToken),
                                          static_cast<uint64>(Welcome.Controller), Manifest, Level, Welcome.TimeOrigin);
    return Wire::CreateStreamMessage(Builder, Wire::Body::Welcome, Body.Union());
}

Offset<Wire::StreamMessage> AddBody(FlatBufferBuilder& Builder, const FCall& Call)
{
    return Wire::CreateStreamMessage(Builder, Wire::Body::Call, AddCall(Builder, Call).Union());
}

Offset<Wire::StreamMessage> AddBody(FlatBufferBuilder& Builder, const FState& State)
{
    const Wire::Spawn Mirror(State.Mirror.ActorLow, State.Mirror.ActorHigh, State.Mirror.Slot, State.Mirror.Class);
    const auto Body = Wire::CreateState(Builder, State.Tick, State.Baseline, &Mirror, AddVector(Builder, State.Bits));
    return Wire::CreateStreamMessage(Builder, Wire::Body::State, Body.Union());
}
}

struct FMessageCodec::FImpl
{
    FlatBufferBuilder Builder{2 * MaxMessageBytes};
    std::vector<Offset<Wire::Call>> CallTables;
    std::vector<Offset<Wire::Chunk>> ChunkTables;

    FPacket Packet;
    std::vector<FSpawn> Spawns;
    std::vector<FRemoval> Removals;
    std::vector<FCall> Calls;
    std::vector<FChunk> Chunks;

    FBytesView GetBytes() const { return {Builder.GetBufferPointer(), Builder.GetSize()}; }
};

FMessageCodec::FMessageCodec() : Impl(std::make_unique<FImpl>()) {}

FMessageCodec::FMessageCodec(FMessageCodec&&) noexcept = default;
FMessageCodec::~FMessageCodec() = default;

FBytesView FMessageCodec::Encode(const FPacket& Packet)
{
    FlatBufferBuilder& Builder = Impl->Builder;
    Builder.Clear();
    Impl->CallTables.clear();
    Impl->ChunkTables.clear();
    for (const FCall& Call : Packet.Calls)
    {
        Impl->CallTables.push_back(AddCall(Builder, Call));
    }
    for (const FChunk& Chunk : Packet.Chunks)
    {
        Impl->ChunkTables.push_back(Wire::CreateChunk(Builder, static_cast<Wire::Lane>(Chunk.Lane), Chunk.Index,
                                                      AddVector(Builder, Chunk.Data)));
    }
    const auto Calls = AddVector(Builder, std::span(std::as_const(Impl->CallTables)));
    const auto Chunks = AddVector(Builder, std::span(std::as_const(Impl->ChunkTables)));
    const auto Deltas = AddVector(Builder, Packet.Deltas);
    const auto Spawns = AddStructs<Wire::Spawn>(Builder, Packet.Spawns);
    const auto SpawnStates = AddVector(Builder, Packet.SpawnStates);
    const auto Removals = AddStructs<Wire::Removal>(Builder, Packet.Removals);
    const std::optional<FCheck>& Sums = Packet.Check;
    const auto Check = Sums ? Wire::CreateCheck(Builder, Sums->Slot, Sums->Component, Sums->FirstProperty,
                                                AddVector(Builder, Sums->Sums))
                            : 0;
    const auto Hello = Packet.Hello ? AddHello(Builder, *Packet.Hello) : 0;
    const auto Goodbye = Packet.Goodbye ? AddGoodbye(Builder, *Packet.Goodbye) : 0;
    const Wire::Ack Ack(Packet.Ack.Latest, Packet.Ack.Earlier);
    Builder.Finish(Wire::CreatePacket(Builder, Packet.Sequence, Packet.Ack.Latest != 0 ? &Ack : nullptr, Packet.Tick,
                                      Deltas, Spawns, SpawnStates, Removals, Calls, Check, Chunks, Hello, Goodbye,
                                      Packet.Overtaken, Packet.EpochTick, Packet.PausedTicks));
    return Impl->GetBytes();
}

FBytesView FMessageCodec::Encode(const FStreamMessage& Message)
{
    Impl->Builder.Clear();
    Impl->Builder.Finish(std::visit([&](const auto& Body) { return AddBody(Impl->Builder, Body); }, Message));
    return Impl->GetBytes();
}

const FPacket* FMessageCodec::DecodePacket(FBytesView Bytes)
{
    const auto* From = Bytes.size() <= MaxMessageBytes ? Verify<Wire::Packet>(Bytes) : nullptr;
    if (From == nullptr)
    {
        return nullptr;
    }
    CopyStructs(From->spawns(), Impl->Spawns);
    CopyStructs(From->removals(), Impl->Removals);
    Impl->Calls.clear();
    Impl->Chunks.clear();
    ForEach(From->calls(), [&](const Wire::Call& Call) { Impl->Calls.push_back(ReadCall(Call)); });
    ForEach(From->chunks(), [&](const Wire::Chunk& Chunk)
            { Impl->Chunks.push_back({static_cast<ELane>(Chunk.lane()), Chunk.index(), View(Chunk.data())}); });

    FPacket& Packet = Impl->Packet = {.Sequence = From->sequence(),
                                      .Tick = From->tick(),
                                      .Deltas = View(From->deltas()),
                                      .Spawns = Impl->Spawns,
                                      .SpawnStates = View(From->spawn_states()),
                                      .Removals = Impl->Removals,
                                      .Calls = Impl->Calls,
                                      .Chunks = Impl->Chunks,
                                      .Overtaken = From->overtaken(),
                                      .EpochTick = From->epoch_tick(),
                                      .PausedTicks = From->paused_ticks()};
    if (const Wire::Ack* Ack = From->ack())
    {
        Packet.Ack = {Ack->latest(), Ack->earlier()};
    }
    if (const Wire::Check* Check = From->check())
    {
        Packet.Check = {Check->slot(), Check->component(), Check->first_property(), View(Check->sums())};
    }
    if (const Wire::Hello* Hello = From->hello())
    {
        Packet.Hello = {Hello->protocol_version(),   View(Hello->name()), View(Hello->ticket()), Hello->epoch(),
                        View(Hello->resume_token()), View(Hello->pass()), Hello->referred()};
    }
    if (const Wire::Goodbye* Goodbye = From->goodbye())
    {
        Packet.Goodbye = {static_cast<EFarewell>(Goodbye->farewell()), View(Goodbye->reason())};
        if (const Wire::Referral* Referral = Goodbye->referral())
        {
            Packet.Goodbye->Referral = {View(Referral->address()), View(Referral->fingerprint()),
                                        View(Referral->web_socket_url()), View(Referral->pass())};
        }
    }
    return Packet.Sequence != 0 || Packet.Hello || Packet.Goodbye ? &Packet : nullptr;
}

std::optional<FStreamMessage> FMessageCodec::DecodeStreamMessage(FBytesView Bytes)
{
    const auto* From = Verify<Wire::StreamMessage>(Bytes);
    if (From == nullptr)
    {
        return std::nullopt;
    }
    if (const Wire::Welcome* Welcome = From->body_as_Welcome())
    {
        return FWelcome{Welcome->epoch(),          View(Welcome->resume_token()), FActorId{Welcome->controller()},
                        View(Welcome->manifest()), View(Welcome->level()),        Welcome->time_origin()};
    }
    if (const Wire::Call* Call = From->body_as_Call())
    {
        return ReadCall(*Call);
    }
    if (const Wire::State* State = From->body_as_State())
    {
        const Wire::Spawn& Mirror = *State->mirror();
        return FState{State->tick(), State->baseline(),
                      FSpawn{Mirror.actor_low(), Mirror.actor_high(), Mirror.slot(), Mirror.class_index()},
                      View(State->bits())};
    }
    return std::nullopt;
}
}
