#include "TrailFixture.h"

#include <map>
#include <set>

using namespace Troupe;

namespace
{
class Systems : public FTrailFixture
{
protected:
    Systems() { Start(ALamplighterMode::StaticClass()); }

    template <class T>
    static T* Give(AActor* Actor)
    {
        T* Component = NewObject<T>(Actor);
        Component->RegisterComponent();
        return Component;
    }

    template <class... Ts>
    AActor* SpawnWith(const char* Name)
    {
        auto* Actor = GetWorld().SpawnActor<AActor>({.Name = Name});
        (Give<Ts>(Actor), ...);
        return Actor;
    }

    void Note(const UActorComponent& Component) { Visits += *Component.GetOwner()->GetName(); }

    std::string Tick()
    {
        Session->Tick();
        return std::exchange(Visits, {});
    }

    ALamplighterMode& Mode() const { return *GetWorld().GetAuthGameMode<ALamplighterMode>(); }

    std::string Visits;
};
}

TEST_F(Systems, OneFromTheConstructorGetsExactlyTheActorsWithAllItsComponents)
{
    const auto Oil = [](const AActor* Actor) { return Actor->FindComponentByClass<ULamp>()->Oil; };
    const AActor* Both = SpawnWith<ULamp, UWick>("A");
    const AActor* Derived = SpawnWith<UWick, UStormLamp>("B");
    const AActor* Dry = SpawnWith<ULamp>("C");
    SpawnWith<UWick>("D");
    Session->Tick(3);
    EXPECT_EQ(Oil(Both), 7);
    EXPECT_EQ(Oil(Derived), 7);
    EXPECT_EQ(Oil(Dry), 10);
    EXPECT_NEAR(Mode().SecondsBurnt, 6 / 30.0, 1e-6);
}

TEST_F(Systems, TheyRunByOrderAndThenAsAddedEachOverAllItsActors)
{
    SpawnWith<UWick>("A");
    SpawnWith<UWick>("B");
    Mode().AddSystem("Late", [&](float, UWick&) { Visits += '3'; }, 1);
    Mode().AddSystem("First", [&](float, UWick&) { Visits += '1'; });
    Mode().AddSystem("Second", [&](float, UWick&) { Visits += '2'; });
    EXPECT_EQ(Tick(), "112233");
    Mode().AddSystem("Early", [&](float, UWick&) { Visits += '0'; }, -1);
    EXPECT_EQ(Tick(), "00112233");
}

TEST_F(Systems, AnActorParameterNarrowsTheMatch)
{
    SpawnWith<ULamp>("A");
    GetWorld().SpawnActor<ACairn>({.Name = "B"});
    auto* Waiting = GetWorld().SpawnActorDeferred<ACairn>(ACairn::StaticClass(), FTransform());
    Mode().AddSystem("Stack", [&](float, ACairn& Cairn, ULamp& Lamp) { Cairn.Stones += Lamp.Oil, Note(Lamp); });
    EXPECT_EQ(Tick(), "B");
    EXPECT_EQ(Find("B")->Stones, 11);
    Waiting->FinishSpawning(FTransform());
    Tick();
    EXPECT_EQ(Waiting->Stones, 11);
}

TEST_F(Systems, ASecondComponentOfATypeTakesOverFromTheFirst)
{
    AActor* Actor = SpawnWith<UWick>("A");
    auto* First = Give<ULamp>(Actor);
    const auto* Second = Give<UStormLamp>(Actor);
    Tick();
    EXPECT_EQ(std::pair(First->Oil, Second->Oil), std::pair(9, 10));
    First->DestroyComponent();
    Tick();
    EXPECT_EQ(Second->Oil, 9);
}

TEST_F(Systems, ARunSkipsWhatStopsMatchingAndLeavesWhatStartsToTheNext)
{
    SpawnWith<UWick>("A");
    AActor* Destroyed = SpawnWith<UWick>("B");
    AActor* Stripped = SpawnWith<UWick>("C");
    SpawnWith<UWick>("D");
    Mode().AddSystem("Meddle",
                     [&](float, UWick& Wick)
                     {
                         Note(Wick);
                         if (Visits == "A" && Destroyed != nullptr)
                         {
                             std::exchange(Destroyed, nullptr)->Destroy();
                             Stripped->FindComponentByClass<UWick>()->DestroyComponent();
                             SpawnWith<UWick>("E");
                         }
                     });
    Mode().AddSystem("After", [&](float, UWick& Wick) { Note(Wick); });
    EXPECT_THAT(Tick(), testing::MatchesRegex("AD(ADE|AED)"));
    EXPECT_THAT(Tick(), testing::MatchesRegex("(ADE|AED){2}"));
}

TEST_F(Systems, AThrowIsLoggedAndTheRunGoesOn)
{
    SpawnWith<UWick>("A");
    SpawnWith<UWick>("B");
    Mode().AddSystem("Sputter", [&](float, UWick& Wick) { Note(Wick), throw std::runtime_error("soot"); });
    EXPECT_EQ(Tick(), "AB");
    EXPECT_TRUE(Log.Contains("Sputter of B threw: soot"));
}

TEST_F(Systems, MatchesFollowRandomChangesMadeDuringRuns)
{
    const FRandomStream Random(5);
    std::vector<AActor*> Actors(40);
    std::ranges::generate(Actors, [&] { return SpawnWith<ULamp, UWick>("A"); });
    std::multiset<AActor*> Seen;
    std::set<AActor*> Changed;
    const auto Change = [&]
    {
        AActor*& Actor = Actors[Random.RandRange(0, 39)];
        Changed.insert(Actor);
        switch (Random.RandRange(0, 4))
        {
        case 0: Give<UStormLamp>(Actor); break;
        case 1: Give<UWick>(Actor); break;
        case 2: Changed.insert((std::exchange(Actor, SpawnWith<ULamp, UWick>("A"))->Destroy(), Actor)); break;
        default:
            if (!Actor->GetComponents().IsEmpty())
            {
                Actor->GetComponents()[0]->DestroyComponent();
            }
        }
    };
    Mode().AddSystem("Churn",
                     [&](float, AActor& Actor, ULamp& Lamp, UWick& Wick)
                     {
                         EXPECT_EQ(&Lamp, Actor.FindComponentByClass<ULamp>());
                         EXPECT_TRUE(IsValid(&Actor) && IsValid(&Wick));
                         Seen.insert(&Actor);
                         if (Random.FRand() < 0.3)
                         {
                             Change();
                         }
                     });
    for (int32 Round = 0; Round < 200; ++Round)
    {
        Change();
        Seen.clear();
        Changed.clear();
        Tick();
        for (AActor* Actor : Actors)
        {
            const bool bMatches = Actor->FindComponentByClass<ULamp>() && Actor->FindComponentByClass<UWick>();
            ASSERT_TRUE(Changed.contains(Actor) ? Seen.count(Actor) <= 1 : Seen.count(Actor) == (bMatches ? 1 : 0));
        }
    }
}
