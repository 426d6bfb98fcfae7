#include "Model.h"

#include <cstring>
#include <numeric>

using Troupe::EClientState;

namespace
{
constexpr size_t MaxMessageBytes = 1150;
constexpr size_t TicksPerSecond = 30;

/// `Slack` is the share of the cull distance that counts: above 1 asks "might it be", and below, "must it be".
bool IsRelevant(const AActor& Actor, const APlayerController* Viewer, double Slack)
{
    if (!Actor.bReplicates)
    {
        return false;
    }
    const AActor* Source = &Actor;
    while (Source->bNetUseOwnerRelevancy && !Source->bAlwaysRelevant && Source->GetOwner() != nullptr)
    {
        Source = Source->GetOwner();
    }
    const FVector View =
        Viewer != nullptr && Viewer->GetPawn() != nullptr ? Viewer->GetPawn()->GetActorLocation() : FVector();
    return Source->bAlwaysRelevant || (Viewer != nullptr && FindOwningPlayer(Actor) == Viewer) ||
           (!Source->bOnlyRelevantToOwner &&
            FVector::DistSquared(View, Source->GetActorLocation()) <= Source->NetCullDistanceSquared * Slack * Slack);
}

constexpr double MightBe = 1.101;
constexpr double MustBe = 0.999;

std::string Name(const FSimPlayer& Player, const AActor& Mirror)
{
    return "player " + std::to_string(Player.Number) + "'s mirror of actor " +
           std::to_string(static_cast<uint64>(Mirror.GetActorId()));
}
}

FModel::FModel(const Troupe::FTestSession& InSession, size_t InBudget) : Session(InSession), Budget(InBudget)
{
    Current = this;
}

FModel::~FModel()
{
    Current = nullptr;
}

void FModel::Observe(const std::vector<ASimActor*>& Actors, const std::vector<FPlannedCall>& Calls)
{
    for (const ASimActor* Actor : Actors)
    {
        std::vector<FSnapshot>& History = Histories[Actor->GetActorId()];
        if (FSnapshot Now(*Actor); History.empty() || History.back() != Now)
        {
            History.push_back(std::move(Now));
        }
        for (auto& [Number, Player] : Players)
        {
            for (const auto& Controller : Player.Controllers)
            {
                Allow(Player, *Actor, Controller.Get());
            }
            if (!Player.IsJoined())
            {
                Allow(Player, *Actor, nullptr);
            }
        }
    }
    for (auto& [Number, Player] : Players)
    {
        const APlayerController* Controller = Player.IsJoined() ? Player.Client->GetServerController() : nullptr;
        for (const FPlannedCall& Call : Controller != nullptr ? Calls : std::vector<FPlannedCall>())
        {
            if ((Call.Player == nullptr || Call.Player == Controller) && IsRelevant(*Call.Actor, Controller, MustBe) &&
                (Call.Component == nullptr || Call.Component->IsRegistered()))
            {
                Player.SerialsOwedToClient.insert(Call.Serial);
            }
        }
    }
}

/// A null controller is one that may be made in this tick, and then looks from the origin.
void FModel::Allow(FSimPlayer& Player, const ASimActor& Actor, const APlayerController* Controller)
{
    if (!IsRelevant(Actor, Controller, MightBe))
    {
        return;
    }
    const FSnapshot& Now = Histories[Actor.GetActorId()].back();
    const FActorId Id = Controller != nullptr ? Controller->GetActorId() : FActorId{UINT64_MAX};
    Player.SecretsAllowed.insert(Now.Label);
    for (size_t Secret = 0; Secret < Now.Secrets.size(); ++Secret)
    {
        if (Now.IsSecretFor(Secret, Id, Player.Number))
        {
            Player.SecretsAllowed.insert(Now.Secrets[Secret]);
        }
    }
}

void FModel::OnMessageToClient(FSimPlayer& Player, std::span<const uint8> Message)
{
    Trace = Trace * 31 + Message.size();
    Player.BytesByTick.back() += Message.size();
    if (Message.size() > MaxMessageBytes)
    {
        Fail("bounded: a message has " + std::to_string(Message.size()) + " bytes");
    }
    for (size_t Offset = 0; Offset + 12 <= Message.size(); ++Offset)
    {
        uint64 Low = 0;
        std::memcpy(&Low, &Message[Offset], sizeof Low);
        for (uint32 Shift = 0; Shift < 8; ++Shift)
        {
            if (static_cast<uint32>(Low >> Shift) != SecretMark)
            {
                continue;
            }
            uint64 High = 0;
            std::memcpy(&High, &Message[Offset + 4], sizeof High);
            const auto Secret = static_cast<uint32>(High >> Shift);
            if (IsWholeSecret(Secret) && !Player.SecretsAllowed.contains(Secret))
            {
                Fail("secrets: player " + std::to_string(Player.Number) + " was sent one that it may not see");
            }
        }
    }
}

void FModel::CheckMirrors()
{
    for (auto& [Number, Player] : Players)
    {
        if (Player.Client == nullptr)
        {
            continue;
        }
        CheckConnection(Player);
        for (const ASimActor* Mirror : TActorRange<ASimActor>(&Player.Client->GetWorld()))
        {
            CheckMirror(Player, *Mirror);
        }
    }
}

void FModel::CheckConnection(FSimPlayer& Player)
{
    const Troupe::FClientStats Stats = Player.Client->GetStats();
    const std::string& Reason = Player.Client->GetReason();
    if (Stats.MirrorMismatches > 0 || Stats.MessagesMalformed > 0)
    {
        Fail("a client found a checksum or a message to be wrong");
    }
    if (Player.Client->GetState() == EClientState::Failed && !Player.bKicked && !Reason.starts_with("cannot connect"))
    {
        Fail("player " + std::to_string(Player.Number) + " failed: " + Reason);
    }
    if (std::exchange(Player.Connection, Stats.Reconnections) != Stats.Reconnections)
    {
        Player.SerialsOwedToClient.clear();
        Player.SerialsOwedToServer.clear();
    }

    // The bucket starts with a packet in it, and may end a few in debt. A connection that rests saves up.
    const size_t Window = std::min(Player.BytesByTick.size(), TicksPerSecond);
    if (std::accumulate(Player.BytesByTick.end() - Window, Player.BytesByTick.end(), size_t{0}) >
        Budget + Budget * MaxRestTicks / TicksPerSecond + 6 * MaxMessageBytes)
    {
        Fail("bounded: player " + std::to_string(Player.Number) + " was sent more than its budget");
    }
    Player.BytesByTick.push_back(0);
}

void FModel::CheckMirror(FSimPlayer& Player, const ASimActor& Mirror)
{
    const FSnapshot Seen(Mirror);
    Trace = Trace * 31 + Seen.Public;
    const std::vector<FSnapshot>& History = Histories[Mirror.GetActorId()];
    size_t& Cursor = Player.Cursors[Mirror.GetActorId()];
    while (Cursor < History.size() && !Shows(Player, Mirror, Seen, History[Cursor]))
    {
        ++Cursor;
    }
    if (Cursor == History.size())
    {
        Fail("tearing: " + Name(Player, Mirror) + " shows what the actor never held at once, or held before");
    }
    if (!std::ranges::all_of(Seen.Secrets, [&](uint32 Secret) { return Player.SecretsAllowed.contains(Secret); }) ||
        !Player.SecretsAllowed.contains(Seen.Label))
    {
        Fail("secrets: " + Name(Player, Mirror) + " holds one that the player may not see");
    }
    if (!Mirror.HasActorBegunPlay() || Mirror.NotifiedHealth != Mirror.Values.Health ||
        Mirror.Birth != Mirror.BirthAtBeginPlay)
    {
        Fail("order: " + Name(Player, Mirror) + " missed BeginPlay or an OnRep, or its initial value changed");
    }
    if (Mirror.NotifiedTarget != (Mirror.Target != nullptr ? Mirror.Target->GetActorId() : FActorId{}))
    {
        Fail("references: " + Name(Player, Mirror) + " missed the OnRep of its target");
    }
}

bool FModel::Shows(const FSimPlayer& Player, const ASimActor& Mirror, const FSnapshot& Seen,
                   const FSnapshot& Held) const
{
    if (Seen.Public != Held.Public)
    {
        return false;
    }
    for (size_t Secret = 0; Secret < Held.Secrets.size(); ++Secret)
    {
        if (Held.IsSecretFor(Secret, Player.Client->GetControllerId(), Player.Number) &&
            Seen.Secrets[Secret] != Held.Secrets[Secret])
        {
            return false;
        }
    }

    // Each pointer is to the client's own mirror of what the server pointed at, or null if it has none.
    const UWorld& World = *Mirror.GetWorld();
    const UActorComponent* Part = nullptr;
    if (const AActor* Holder = World.FindActor(Held.References[1]))
    {
        for (const UActorComponent* Component : Holder->GetComponents())
        {
            Part = Component->GetFName() == Held.PartName ? Component : Part;
        }
    }
    bool bResolved = Mirror.Target == World.FindActor(Held.References[0]) && Mirror.Part == Part;
    for (int32 Index = 0; Index < Mirror.Friends.Num(); ++Index)
    {
        bResolved &= Mirror.Friends[Index] == World.FindActor(Held.References[Index + 2]);
    }
    return bResolved;
}

void FModel::CheckConverged()
{
    for (auto& [Number, Player] : Players)
    {
        if (!Player.IsJoined())
        {
            continue;
        }
        if (!Player.SerialsOwedToClient.empty() || !Player.SerialsOwedToServer.empty())
        {
            Fail("order: a reliable RPC to or from player " + std::to_string(Number) + " never ran");
        }
        const APlayerController* Controller = Player.Client->GetServerController();
        for (const ASimActor* Actor : TActorRange<ASimActor>(&Session.GetWorld()))
        {
            const ASimActor* Mirror = Player.Client->Find(Actor);
            if (Mirror != nullptr ? !IsRelevant(*Actor, Controller, MightBe) ||
                                        !Shows(Player, *Mirror, FSnapshot(*Mirror), FSnapshot(*Actor))
                                  : IsRelevant(*Actor, Controller, MustBe))
            {
                Fail("convergence: " + Name(Player, *Actor) + " is missing, stale or should not be there");
            }
        }
        for (const ASimActor* Mirror : TActorRange<ASimActor>(&Player.Client->GetWorld()))
        {
            if (Session.GetWorld().FindActor(Mirror->GetActorId()) == nullptr)
            {
                Fail("convergence: " + Name(Player, *Mirror) + " is a ghost");
            }
        }
    }
}

void FModel::OnLogin(APlayerController& Controller)
{
    Players.at(GetPlayerNumber(Controller)).Controllers.emplace_back(&Controller);
    Histories[Controller.GetPawn()->GetActorId()].emplace_back(*Controller.GetPawn<ASimActor>());
}

void FModel::OnServerCall(const AActor& Target, int32 Number, int32 Serial)
{
    const APlayerController* Owner = FindOwningPlayer(Target);
    if (Owner == nullptr || GetPlayerNumber(*Owner) != Number)
    {
        Fail("order: a Server RPC ran for a player who does not own its target");
    }
    FSimPlayer& Player = Players.at(Number);
    if (Serial != 0 && (std::exchange(Player.LastSerialToServer, Serial) >= Serial))
    {
        Fail("order: a reliable Server RPC ran twice or out of order");
    }
    Player.SerialsOwedToServer.erase(Serial);
}

void FModel::OnClientCall(const AActor& Target, int32 Serial, const FSimValues& Values, bool bReliable)
{
    if (!Target.HasActorBegunPlay() || Target.IsActorBeingDestroyed() || Payloads.at(Serial) != Digest(Values))
    {
        Fail("order: an RPC ran outside its target's play, or with other arguments");
    }
    for (auto& [Number, Player] : Players)
    {
        if (!bReliable || Player.Client == nullptr || &Player.Client->GetWorld() != Target.GetWorld())
        {
            continue;
        }
        if (std::exchange(Player.LastSerialFromServer, Serial) >= Serial)
        {
            Fail("order: a reliable RPC ran twice or out of order");
        }
        Player.SerialsOwedToClient.erase(Serial);
    }
}

void FModel::OnMirrorEnded(const AActor& Mirror, EEndPlayReason::Type Reason)
{
    if (Reason == EEndPlayReason::Destroyed && Session.GetWorld().FindActor(Mirror.GetActorId()) != nullptr)
    {
        Fail("order: EndPlay said Destroyed of an actor that lives");
    }
}
