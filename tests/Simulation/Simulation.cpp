#include "Simulation.h"

#include "Walkers.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/ServerAccess.h>

using namespace Troupe;

namespace
{
constexpr int32 StormTicks = 200;
constexpr int32 MaxCalmTicks = 1800;
constexpr size_t MaxActors = 12;
constexpr int32 MaxPlayers = 3;

FTestSettings PickSettings(FDice& Dice)
{
    FTestSettings Settings;
    Settings.Server.MaxBytesPerSecond = Dice.OneOf({6'000, 30'000, 262'144});
    Settings.Server.TimeoutSeconds = Dice.OneOf({2.0, 10.0});
    Settings.Server.ResumeGraceSeconds = Dice.OneOf({1.0, 30.0});
    Settings.Server.CheckIntervalTicks = 1;
    Settings.StartSeconds = Dice.OneOf({0.0, 30 * 86'400.0});
    return Settings;
}

class FSimulation
{
public:
    explicit FSimulation(uint64 Seed) : Dice(Seed), Settings(PickSettings(Dice)) {}

    FOutcome Run()
    {
        const bool bOverloaded = Dice.Percent(25);
        Model.MaxRestTicks = bOverloaded ? 5 : 0;
        for (int32 Step = 0; Step < StormTicks && Model.Failure.empty(); ++Step)
        {
            if (bOverloaded && Dice.Percent(5))
            {
                Internal::FServerAccess::LimitSendShare(Session.GetServer(), Dice.OneOf({1.0, 0.7, 0.5, 0.2}));
            }
            StirPlayers();
            StirWorld();
            Walkers.Stir(Dice, Actors, [this] { return MakeSecret(++LastSecret); });
            Tick();
        }
        Calm();
        for (const auto& [Number, Player] : Model.Players)
        {
            Count(Player);
        }
        Outcome.Trace = Model.Trace;
        if (!Model.Failure.empty() || !Log.GetLines().empty())
        {
            Outcome.Failure = Model.Failure + (Log.GetLines().empty() ? "" : " [log: " + Log.GetLines().front() + "]") +
                              " by tick " + std::to_string(Session.GetServer().GetStats().Ticks);
        }
        return Outcome;
    }

private:
    /// Losing everything in one direction, until a tick.
    struct FOutage
    {
        int32 ToClient = 0;
        int32 ToServer = 0;
    };

    void ListActors()
    {
        Actors.clear();
        for (ASimActor* Actor : TActorRange<ASimActor>(&Session.GetWorld()))
        {
            Actors.push_back(Actor);
        }
    }

    void Tick()
    {
        Model.Observe(Actors, std::exchange(Calls, {}));
        Walkers.Observe();
        Session.Tick();
        ++Ticks;
        Model.CheckMirrors();
        Walkers.CheckMirrors();
        ListActors();
    }

    void Calm()
    {
        Outages.clear();
        for (const auto& [Number, Player] : Model.Players)
        {
            if (Player.Client != nullptr)
            {
                Player.Client->SetLink({.RoundTripMs = 100});
            }
        }
        // The world may still change by itself, as players time out. Quiet means that only keep-alives flow.
        for (int32 Left = MaxCalmTicks, QuietTicks = 0; QuietTicks < 45 && Model.Failure.empty(); --Left)
        {
            for (auto& [Number, Player] : Model.Players)
            {
                if (Player.Client != nullptr && Player.Client->GetState() == EClientState::Failed)
                {
                    Remove(Player);
                }
            }
            std::ranges::for_each(Actors, &AActor::FlushNetDormancy);
            Tick();
            QuietTicks = IsQuiet() && (QuietTicks % 22 != 0 || Session.FindDifference().empty()) ? QuietTicks + 1 : 0;
            if (Left == 0)
            {
                Model.Fail("convergence: never quiet. " + Session.FindDifference());
            }
        }
        Model.CheckConverged();
    }

    bool IsQuiet() const
    {
        constexpr size_t KeepAliveBytes = 140;
        return std::ranges::all_of(Model.Players,
                                   [&](const auto& Entry)
                                   {
                                       const FSimPlayer& Player = Entry.second;
                                       if (Player.Client == nullptr ||
                                           Player.Client->GetState() == EClientState::Failed)
                                       {
                                           return true;
                                       }
                                       const size_t Bytes = Player.BytesByTick.rbegin()[1];
                                       return Bytes <= KeepAliveBytes && Player.SerialsOwedToServer.empty() &&
                                              Player.SerialsOwedToClient.empty();
                                   });
    }

    void Count(const FSimPlayer& Player)
    {
        Outcome.Updates += Player.Client != nullptr ? Player.Client->GetStats().Updates : 0;
        Outcome.Reconnections += Player.Client != nullptr ? Player.Client->GetStats().Reconnections : 0;
    }

    void Remove(FSimPlayer& Player)
    {
        Count(Player);
        Session.Remove(*std::exchange(Player.Client, nullptr));
    }

    FLinkSettings PickLink()
    {
        return {.RoundTripMs = Dice.OneOf({0.0, 100.0, 250.0, 1000.0}),
                .JitterMs = Dice.OneOf({0.0, 20.0, 100.0}),
                .LossPercent = Dice.OneOf({0.0, 10.0, 30.0}),
                .DuplicatePercent = Dice.OneOf({0.0, 20.0}),
                .ReorderPercent = Dice.OneOf({0.0, 20.0}),
                .ReorderMs = Dice.OneOf({50.0, 500.0}),
                .Seed = Dice.Word()};
    }

    void AddPlayer()
    {
        const auto Number = static_cast<int32>(Model.Players.size());
        FSimPlayer& Player = Model.Players[Number] = {.Number = Number};
        Player.Client = &Session.AddClient({.Name = std::to_string(Number),
                                            .TimeoutSeconds = Dice.OneOf({2.0, 5.0}),
                                            .ReconnectSeconds = 600,
                                            .Link = PickLink()});
        Player.Client->SetScriptToClient(
            [this, &Player](std::span<const uint8> Message)
            {
                Model.OnMessageToClient(Player, Message);
                return FDelivery{Ticks < Outages[Player.Number].ToClient ? 0 : 1};
            });
        Player.Client->SetScriptToServer([this, Number](std::span<const uint8> /*Message*/)
                                         { return FDelivery{Ticks < Outages[Number].ToServer ? 0 : 1}; });
    }

    void StirPlayers()
    {
        int32 Present = 0;
        for (auto& [Number, Player] : Model.Players)
        {
            if (Player.Client != nullptr)
            {
                ++Present;
                CallServer(Player);
                StirLink(Player);
            }
        }
        if (Present < MaxPlayers && Dice.Percent(Present == 0 ? 100 : 10))
        {
            AddPlayer();
        }
    }

    void StirLink(FSimPlayer& Player)
    {
        const int32 Until = Ticks + Dice.OneOf({5, 20, 45, 80});
        APlayerController* Controller = Player.Client->GetServerController();
        switch (Dice.Below(900))
        {
        case 0: Player.Client->ChangeAddress(); break;
        case 1: Remove(Player); break;
        case 2:
            if (Controller != nullptr)
            {
                Player.bKicked = true;
                Controller->Kick("by the dice");
            }
            break;
        case 3:
        case 4: Outages[Player.Number] = {Until, Until}; break;
        case 5:
        case 6: Outages[Player.Number].ToClient = Until; break;
        case 7:
        case 8:
        case 9: Outages[Player.Number].ToServer = Until; break;
        case 10:
        case 11: Player.Client->SetLink(PickLink()); break;
        default: break;
        }
    }

    void CallServer(FSimPlayer& Player)
    {
        for (ASimActor* Mirror : TActorRange<ASimActor>(&Player.Client->GetWorld()))
        {
            // Only its own pawn is sure to be the player's still when the call arrives.
            const bool bOwnPawn = Mirror->GetActorId() == Player.Client->GetPawnId();
            if (Dice.Percent(bOwnPawn ? 20 : 2))
            {
                Mirror->ServerReliable(Player.Number, ++LastSerial);
                if (bOwnPawn && Player.Client->GetState() == EClientState::Joined)
                {
                    Player.SerialsOwedToServer.insert(LastSerial);
                }
            }
            else if (Dice.Percent(3))
            {
                Mirror->ServerUnreliable(Player.Number, {});
            }
        }
    }

    ASimActor* PickActor() { return Actors[Dice.Below(static_cast<int32>(Actors.size()))]; }

    USimComponent* PickComponent(const ASimActor& Actor)
    {
        const TArray<UActorComponent*>& Components = Actor.GetComponents();
        return Components.IsEmpty() ? nullptr : Cast<USimComponent>(Components[Dice.Below(Components.Num())]);
    }

    FVector PickPlace() { return {Dice.Below(24'000) / 10.0 - 1200, Dice.Below(6000) / 10.0, 0}; }

    void StirWorld()
    {
        if (Actors.size() < MaxActors && Dice.Percent(Actors.size() < 4 ? 100 : 15))
        {
            Actors.push_back(Session.GetWorld().SpawnActor<ASimActor>(PickPlace()));
            if (Dice.Percent(30))
            {
                CallClients(*Actors.back());
            }
        }
        // A few busy actors change again before their last change is acknowledged.
        for (int32 Left = Dice.Below(10); Left > 0; --Left)
        {
            ASimActor& Actor =
                Dice.Percent(40) ? *Actors[Dice.Below(std::min(2, static_cast<int32>(Actors.size())))] : *PickActor();
            const int32 Kind = IsValid(&Actor) ? Dice.Below(100) : -1;
            if (Kind >= 45)
            {
                WriteSomething(Actor.Values, Dice, true);
            }
            else if (Kind >= 20)
            {
                StirState(Actor);
            }
            else if (Kind >= 8)
            {
                StirSettings(Actor);
            }
            else if (Kind >= 0)
            {
                CallClients(Actor);
            }
        }
    }

    void StirState(ASimActor& Actor)
    {
        USimComponent* Component = PickComponent(Actor);
        const FString Secret = Dice.Percent(10) ? FString() : MakeSecret(++LastSecret);
        switch (Dice.Below(Component != nullptr ? 18 : 14))
        {
        case 0: Actor.Label = Secret; break;
        case 1: Actor.OwnerSecret = Secret; break;
        case 2: Actor.OthersSecret = Secret; break;
        case 3: Actor.DriverSecret = Secret; break;
        case 4: Actor.TeamSecret = Secret; break;
        case 5: Actor.Team = 1 - Actor.Team; break;
        case 6: ++Actor.Birth; break;
        case 7: Actor.Target = PickActor(); break;
        case 8:
            Actor.Friends.Num() < 3 ? static_cast<void>(Actor.Friends.Add(PickActor())) : Actor.Friends.RemoveAt(0);
            break;
        case 9: Actor.Part = PickComponent(*PickActor()); break;
        case 10: Actor.SetActorLocation(PickPlace()); break;
        case 11: Actor.AddActorWorldOffset({Dice.OneOf({-150.0, 0.3, 150.0}), 0, 0}); break;
        case 12: Actor.SetActorRotation({0, Dice.Below(360) - 179.0, 0}); break;
        case 13: NewObject<USimComponent>(&Actor)->RegisterComponent(); break;
        case 14: Component->DestroyComponent(); break;
        case 15: Component->OwnerSecret = Secret; break;
        default: WriteSomething(Component->Values, Dice, true); break;
        }
    }

    void StirSettings(ASimActor& Actor)
    {
        const bool bPawn = Actor.GetController() != nullptr;
        ASimActor* Other = PickActor();
        switch (Dice.Below(bPawn ? 4 : 14))
        {
        case 0: Actor.SetNetDormancy(Dice.OneOf({DORM_Awake, DORM_Awake, DORM_DormantAll})); return;
        case 1: Actor.NetUpdateFrequency = Dice.OneOf({100.f, 7.f, 2.f}); return;
        case 2: Actor.NetPriority = Dice.OneOf({0.2f, 1.f, 5.f}); return;
        case 3: Actor.NetCullDistanceSquared = Dice.OneOf({3e5f, 1e6f, 9e6f}); break;
        case 4: Actor.bAlwaysRelevant = Dice.Percent(40); break;
        case 5: Actor.bOnlyRelevantToOwner = Dice.Percent(40); break;
        case 6: Actor.bNetUseOwnerRelevancy = Dice.Percent(50); break;
        case 7: Actor.SetReplicates(Dice.Percent(70)); break;
        case 8: Actor.SetOwner(nullptr); return;
        case 9:
        case 10: Actor.SetOwner(Other->IsOwnedBy(&Actor) ? nullptr : Other); return;
        case 11: Actor.SetOwner(Other->GetController()); return;
        default:
            if (Dice.Percent(50))
            {
                CallClients(Actor);
            }
            Actor.Destroy();
            return;
        }
        Actor.ForceNetUpdate();
    }

    void CallClients(ASimActor& Actor)
    {
        FSimValues Payload;
        const int32 Kind = Dice.Below(4);
        for (int32 Left = Dice.Below(4); Left > 0; --Left)
        {
            WriteSomething(Payload, Dice, Kind != 0);
        }
        Model.Payloads[++LastSerial] = Digest(Payload);
        USimComponent* Component = Kind == 1 ? PickComponent(Actor) : nullptr;
        const APlayerController* Player = Kind == 2 ? FindOwningPlayer(Actor) : nullptr;
        if (Kind == 0)
        {
            Actor.MulticastUnreliable(LastSerial, Payload);
        }
        else if (Component != nullptr)
        {
            Component->MulticastReliable(LastSerial, Payload);
        }
        else if (Player != nullptr)
        {
            Actor.ClientReliable(LastSerial, Payload);
        }
        else
        {
            Actor.MulticastReliable(LastSerial, Payload);
        }
        if (Kind != 0 && Actor.bReplicates)
        {
            Calls.push_back({LastSerial, &Actor, Component, Player});
        }
    }

    FDice Dice;
    FTestSettings Settings;
    FLogCapture Log;
    FTestSession Session{ASimMode::StaticClass(), Settings};
    FModel Model{Session, static_cast<size_t>(Settings.Server.MaxBytesPerSecond)};
    /// Now and then more than one word of slots.
    FWalkers Walkers{Session.GetWorld(), Model, Dice.Percent(8) ? 90 : 5};
    FOutcome Outcome;

    int32 Ticks = 0;
    int32 LastSerial = 0;
    uint16 LastSecret = 0;
    /// Those that lived after the last tick, and those spawned since.
    std::vector<ASimActor*> Actors;
    std::vector<FPlannedCall> Calls;
    std::map<int32, FOutage> Outages;
};
}

FOutcome Simulate(uint64 Seed)
{
    SetLogLevel(ELogLevel::Warning);
    return FSimulation(Seed).Run();
}
