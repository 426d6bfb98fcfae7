#include "ServerCalls.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/WorldAccess.h>
#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
using Internal::FWorldAccess;
using Internal::RunGameCode;

void FServerCalls::Run(std::span<FConnection* const> Connections)
{
    // Most calls are on the player's own pawn.
    Pipeline(
        Connections.size(), [&](size_t Index) { Connections[Index]->PrefetchLink(); },
        [&](size_t Index)
        {
            Connections[Index]->PrefetchPlayer();
            // An RPC uses the members of the game's own class, which come after those of APawn.
            Prefetch(Connections[Index]->ActorHints[1], sizeof(APawn) + 128);
            FWorldAccess::PrefetchFindActor(World, Connections[Index]->PawnHint);
        },
        [&](size_t Index) { Run(*Connections[Index]); });
}

void FServerCalls::Run(FConnection& Connection)
{
    Connection.CallLimit.Refill(Settings.MaxCallsPerSecond / Settings.TickRate);
    try
    {
        RunReliable(Connection);
    }
    catch (const FError& Error)
    {
        Connection.End(&FServerStats::KickedForProtocol, Error.what());
    }
    Connection.UnreliableCalls.GetCalls(Calls);
    for (const FCall& Call : Calls)
    {
        RunOne(Connection, Call, false);
    }
    Connection.UnreliableCalls.Clear();
    Arguments.Clear();
}

void FServerCalls::RunReliable(FConnection& Connection)
{
    FStreamReceiver& Stream = Connection.Channel.GetReceiver(ELane::Calls);
    while (Connection.CallLimit.CanAfford() && Stream.Pop(Message, Settings.MaxCallBytes, "MaxCallBytes"))
    {
        Connection.CallLimit.Charge(Message.size());
        const std::optional<FStreamMessage> Decoded = FMessageCodec::DecodeStreamMessage(Message);
        if (!Decoded || !std::holds_alternative<FCall>(*Decoded))
        {
            ThrowMalformed("a reliable message is malformed");
        }
        RunOne(Connection, std::get<FCall>(*Decoded), true);
    }
}

void FServerCalls::RunOne(FConnection& Connection, const FCall& Call, bool bReliable)
{
    if (Connection.Ending)
    {
        return;
    }
    AActor* Actor = World.FindActor(Call.Actor);
    UObject* Target = Actor;
    if (Actor != nullptr && Call.Component != 0)
    {
        Target = FWorldAccess::FindComponent(*Actor, Call.Component);
    }
    if (!IsValid(Target) || !Actor->bReplicates)
    {
        ++Stats.CallsOnDeadTarget;
        return;
    }
    const APlayerController* Owner = FWorldAccess::GetOwningPlayer(*Actor);
    if (Owner == nullptr || Owner->GetActorId() != Connection.Player)
    {
        ++Stats.CallsOnUnownedTarget;
        return;
    }
    const std::vector<FFunctionBinding>& Functions = Bindings.Find(Target->GetClass())->Functions;
    const FFunctionBinding* Function = Call.Function < Functions.size() ? &Functions[Call.Function] : nullptr;
    if (Function == nullptr || !Function->Net->IsToServer() || Function->Net->IsReliable() != bReliable ||
        !Decode(*Function, Call.Arguments))
    {
        ++Stats.CallsMalformed;
        return;
    }

    // A _Validate that throws has not said yes.
    const Internal::FFunctionSpec& Spec = Function->Local->GetSpec();
    bool bValid = Spec.Validate == nullptr;
    if (!bValid)
    {
        RunGameCode(*Target, Spec.Name, [&] { Spec.Validate(Target, Arguments.GetPointers(), &bValid); });
    }
    if (!bValid)
    {
        Connection.End(&FServerStats::KickedByValidation, Spec.Name + " failed validation");
        return;
    }
    if (!IsValid(Target))
    {
        ++Stats.CallsOnDeadTarget;
        return;
    }
    ++Stats.CallsRun;
    RunGameCode(*Target, Spec.Name, [&] { Spec.Invoke(Target, Arguments.GetPointers(), nullptr); });
}

bool FServerCalls::Decode(const FFunctionBinding& Function, FBytesView Bytes)
{
    try
    {
        ReadArguments(Bytes, *Function.Net->Parameters, Settings.Values, Fields);
        Apply.MakeArguments(Function, Fields, Arguments);
        return true;
    }
    catch (const FError&)
    {
        return false;
    }
}
}
