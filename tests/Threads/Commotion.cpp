#include "Commotion.h"

namespace
{
constexpr size_t WalkerCount = 120;
constexpr size_t ActorCount = 60;

template <class T>
std::vector<T*> ListActors(UWorld& World)
{
    std::vector<T*> Actors;
    for (T* Actor : TActorRange<T>(&World))
    {
        Actors.push_back(Actor);
    }
    return Actors;
}
}

void FCommotion::Stir(UWorld& World)
{
    std::vector<ASimActor*> Actors = ListActors<ASimActor>(World);
    std::vector<ASimWalker*> Walkers = ListActors<ASimWalker>(World);
    while (Actors.size() < ActorCount)
    {
        Actors.push_back(World.SpawnActor<ASimActor>(PickPlace()));
    }
    while (Walkers.size() < WalkerCount)
    {
        Walkers.push_back(Dice.Percent(30) ? World.SpawnActor<ASimCourier>(PickPlace())
                                           : World.SpawnActor<ASimWalker>(PickPlace()));
    }

    const auto PickActor = [&]() -> ASimActor& { return *Actors[Dice.Below(static_cast<int32>(Actors.size()))]; };
    for (ASimWalker* Walker : Walkers)
    {
        StirWalker(*Walker, PickActor());
    }
    for (ASimActor* Actor : Actors)
    {
        if (ASimActor& Other = PickActor(); IsValid(&Other) && Dice.Percent(50))
        {
            StirActor(*Actor, Other);
        }
    }
}

void FCommotion::Stir(Troupe::FClient& Client)
{
    if (Client.GetPawnId() != FActorId{} && Dice.Percent(50))
    {
        Client.Call(Client.GetPawnId(), "ServerReliable", {0, ++Serial});
    }
}

void FCommotion::StirActor(ASimActor& Actor, ASimActor& Other)
{
    const bool bPlayed = Actor.GetController() != nullptr;
    UActorComponent* Component = Actor.FindComponentByClass<USimComponent>();
    switch (Dice.Below(40))
    {
    case 0: Actor.OwnerSecret = MakeText(); break;
    case 1: Actor.OthersSecret = MakeText(); break;
    case 2: Actor.DriverSecret = MakeText(); break;
    case 3: Actor.TeamSecret = MakeText(); break;
    case 4: Actor.Team = 1 - Actor.Team; break;
    case 5: Actor.Target = &Other; break;
    case 6: Actor.SetNetDormancy(Dice.OneOf({DORM_Awake, DORM_Awake, DORM_DormantAll})); break;
    case 7: Actor.NetUpdateFrequency = Dice.OneOf({100.f, 7.f}); break;
    case 8: Actor.NetPriority = Dice.OneOf({0.2f, 1.f, 5.f}); break;
    case 9:
        Component != nullptr ? Component->DestroyComponent() : NewObject<USimComponent>(&Actor)->RegisterComponent();
        break;
    case 10:
        if (!bPlayed)
        {
            Dice.Percent(50) ? Actor.SetOwner(Other.GetController()) : static_cast<void>(Actor.Destroy());
        }
        break;
    case 11:
    case 12: Actor.SetActorLocation(PickPlace()); break;
    case 13:
    case 14:
    case 15: CallClients(Actor); break;
    default: WriteSomething(Actor.Values, Dice, Dice.Percent(30)); break;
    }
}

void FCommotion::StirWalker(ASimWalker& Walker, ASimActor& Other)
{
    Walker.SetStep(Walker.GetStep() + 1);
    Walker.AddActorWorldOffset({Dice.Below(61) - 30.0, Dice.Below(61) - 30.0, 0});
    auto* Courier = Cast<ASimCourier>(&Walker);
    switch (Dice.Below(200))
    {
    case 0: Walker.Destroy(); break;
    case 1: Walker.SetOwner(Other.GetController()); break;
    case 2: Walker.Load = std::string(Dice.OneOf({0, 10, 40, 2000}), 'x'); break;
    case 3: (Courier != nullptr ? Courier->OwnerSecret : Walker.Load) = MakeText(); break;
    case 4: (Courier != nullptr ? Courier->OthersSecret : Walker.Load) = MakeText(); break;
    default: break;
    }
}

void FCommotion::CallClients(ASimActor& Actor)
{
    FSimValues Payload;
    const int32 Kind = Dice.Below(3);
    WriteSomething(Payload, Dice, Kind != 0);
    switch (Kind)
    {
    case 0: Actor.MulticastUnreliable(++Serial, Payload); break;
    case 1: Actor.MulticastReliable(++Serial, Payload); break;
    default: Actor.ClientReliable(++Serial, Payload); break;
    }
}

FVector FCommotion::PickPlace()
{
    return {Dice.Below(4000) - 2000.0, Dice.Below(4000) - 2000.0, 0};
}
