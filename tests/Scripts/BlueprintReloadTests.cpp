#include "ZooFixture.h"

#include <random>

namespace Troupe
{
namespace
{
using SavingABlueprint = FZooFixture;

TEST_F(SavingABlueprint, GivesLiveActorsTheNewBehaviourAndKeepsTheirState)
{
    const std::string Lives = "Property('Lives', 'int32', { Default = 9 }) ";
    AAnimal& Tom = StartWithCat(Lives + "function Cat:Speak() return 'meow' end");
    Added(Tom, "Lives") = 5;

    Save("Cat", Cat("Property('Fur', 'FName', { Default = 'Grey' }) " + Lives + R"(
        function Cat:Speak() return self.Fur .. self.Lives end
        function Cat:Tick() self.Legs = 1 end)"));
    EXPECT_EQ(Tom.Speak(1), "Grey5");
    EXPECT_EQ(Tom.Legs, 1);

    Save("Cat", Cat(""));
    EXPECT_EQ(Tom.Speak(1), "grunt 1");
    EXPECT_EQ(Tom.GetClass()->FindPropertyByName("Lives"), nullptr);
    EXPECT_EQ(GetStats().BlueprintReloads, 2U);
}

TEST_F(SavingABlueprint, BringsNewDefaultsWhereActorsHadTheOldOnes)
{
    const auto WithNumber = [](const std::string& Number)
    {
        return Cat("Defaults { Legs = " + Number + " } Component('Collar', { Size = " + Number +
                   " }) Property('Lives', 'int32', { Default = " + Number + " })");
    };
    Write("Cat", WithNumber("2"));
    Write("Kitten", "Blueprint('ACat')");
    Start();
    AAnimal& Plain = Spawn("AKitten");
    AAnimal& Odd = Spawn();
    Odd.Legs = Odd.Collar->Size = Added(Odd, "Lives") = 7;

    Save("Cat", WithNumber("3"));
    EXPECT_EQ((std::array{Plain.Legs, Plain.Collar->Size, Added(Plain, "Lives")}), (std::array{3, 3, 3}));
    EXPECT_EQ((std::array{Odd.Legs, Odd.Collar->Size, Added(Odd, "Lives")}), (std::array{7, 7, 7}));
}

TEST_F(SavingABlueprint, AddsAndRemovesComponents)
{
    const AAnimal& Tom = StartWithCat("Component('Bell', 'UCollar')");
    const FTestClient& Ada = Session->Join("Ada");

    Save("Cat", Cat("Component('Tag', 'UCollar', { Size = 5 })"));
    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(Ada.FindMirror(Tom.GetActorId())->GetProperty("Tag.Size"), 5);
    EXPECT_TRUE(Ada.FindMirror(Tom.GetActorId())->GetProperty("Bell.Size").IsNull());
}

TEST_F(SavingABlueprint, TeachesConnectedClientsNewClassesAndProperties)
{
    const AAnimal& Tom = StartWithCat("");
    const FTestClient& Ada = Session->Join("Ada");
    const FActorId Pawn = Ada.GetServerController()->GetPawn()->GetActorId();

    Write("Dog", "Blueprint('AAnimal') Property('Bones', 'int32', { 'Replicated', Default = 2 })");
    Save("Cat", Cat("Property('Lives', 'int32', { 'Replicated', Default = 9 })"));
    const AAnimal& Rex = Spawn("ADog");

    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(Ada.FindMirror(Tom.GetActorId())->GetProperty("Lives"), 9);
    EXPECT_EQ(Ada.FindMirror(Rex.GetActorId())->GetProperty("Bones"), 2);
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
    EXPECT_EQ(Ada.GetStats().Reconnections, 0U);
    EXPECT_EQ(Session->GetWorld().GetAuthGameMode<AZooMode>()->Logins, 1);
}

TEST_F(SavingABlueprint, LeavesMirrorsAloneIfOnlyCodeOrDefaultsChange)
{
    StartWithCat("");
    const FTestClient& Ada = Session->Join("Ada");
    ASSERT_EQ(Session->Converge(), "");
    const uint64 Spawns = Ada.GetStats().Spawns;

    Save("Cat", Cat("Defaults { Legs = 3 } function Cat:Tick() end function Cat:Nap() end"));
    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(Ada.GetStats().Spawns, Spawns);
}

TEST_F(SavingABlueprint, KeepsTheStateAndTimersAndStartsLatentCodeOver)
{
    const auto Saying = [](const std::string& Word)
    {
        return "function Cat:Ring() self:Note('ring " + Word + R"(') end
            function Cat:BeginPlay() self:SetTimer("Ring", 3); self:GotoState("Hunting") end
            local Hunting = State("Hunting")
            function Hunting:Latent() Sleep(2); self:Note(')" +
               Word + "') end";
    };
    const AAnimal& Tom = StartWithCat(Saying("old"));

    Save("Cat", Cat("State('Asleep') " + Saying("new")));
    Session->TickFor(3);
    EXPECT_EQ(Tom.GetStateName(), "Hunting");
    EXPECT_EQ(TakeNotes(), "new, ring new");

    Save("Cat", Cat("State('Asleep', { 'Auto' })"));
    EXPECT_EQ(Tom.GetStateName(), "Asleep");
}

TEST_F(SavingABlueprint, WithAFaultLeavesTheOldVersionRunning)
{
    AAnimal& Tom = StartWithCat("Property('Lives', 'int32') function Cat:Speak() return 'meow' .. self.Lives end");
    Added(Tom, "Lives") = 5;
    const std::pair<std::string, const char*> Cases[] = {
        {Cat("\nfunction Cat:Speak("), "Cat.lua:2: "},
        {Cat("Defaults { Legs = 1 }\n\nDefaults { Legs = 'four' }"), "Cat.lua:3: "},
        {"Blueprint('AActor')", "another parent takes a restart"},
        {Cat("while true do end"), "MaxScriptSteps"},
    };
    for (const auto& [Text, Cause] : Cases)
    {
        Save("Cat", Text);
        EXPECT_THAT(GetLog(), HasSubstr(Cause));
        EXPECT_EQ(Tom.Speak(1), "meow5");
        EXPECT_EQ(Spawn().Legs, 4);
    }
    EXPECT_EQ(GetStats().BlueprintsRefused, 4U);

    Save("Dog", "Blueprint('AAnimal')");
    EXPECT_NE(FindClass("ADog"), nullptr);
    Save("Cat", Cat("function Cat:Speak() return 'purr' end"));
    EXPECT_EQ(Tom.Speak(1), "purr");
}

TEST_F(SavingABlueprint, ThatBreaksItsChildIsRefused)
{
    Write("Kitten", "Blueprint('ACat') Defaults { Lives = 1 }");
    StartWithCat("Property('Lives', 'int32', { 'EditAnywhere' })");

    Save("Cat", Cat(""));
    EXPECT_THAT(GetLog(), HasSubstr("Cat.lua would break Kitten.lua:1: "));
    EXPECT_EQ(Added(Spawn("AKitten"), "Lives"), 1);
}

TEST_F(SavingABlueprint, WithAnotherTypeResetsThePropertyAndInvalidatesViewsOfIt)
{
    AAnimal& Tom = StartWithCat(R"(Property("Toys", "TArray<int32>", { Default = { 1 } })
        function Cat:BeginPlay()
            local Toys = self.Toys
            self:SetTimer(function() self:Note(tostring(Toys[1])) end, 2)
        end)");

    Save("Cat", Cat("Property('Toys', 'FString', { Default = 'ball' })"));
    Session->TickFor(2);
    EXPECT_EQ(Added<FString>(Tom, "Toys"), "ball");
    EXPECT_THAT(GetLog(), HasSubstr("Toys has gone with a reload"));
}

TEST_F(SavingABlueprint, DeletingItKeepsItsClass)
{
    AAnimal& Tom = StartWithCat("function Cat:Speak() return 'meow' end");
    std::filesystem::remove(Folder + "/Cat.lua");
    Session->TickFor(1);

    EXPECT_EQ(Tom.Speak(1), "meow");
    EXPECT_THAT(GetLog(), HasSubstr("Cat.lua has gone"));
}

TEST_F(SavingABlueprint, AtRandomAmongReloadsAndSavesKeepsEveryMirrorRight)
{
    const char* const Parts[] = {
        "Property('A', 'int32', { 'Replicated', Default = 1 }) function Cat:Tick() self.A = self.Legs end",
        "Property('B', 'TArray<FString>', { 'Replicated', Default = { 'b' } })",
        "Property('B', 'FVector', { 'Replicated', Quantize = 1, Default = FVector(1, 2, 3) })",
        "Property('C', 'AActor*', { 'Replicated' }) function Cat:BeginPlay() self.C = self end",
        "Component('Bell', 'UCollar', { Size = 3 })",
        "Function('MulticastMeow', { 'NetMulticast', 'Reliable' }) function Cat:OnFed() self:MulticastMeow() end",
        "local S = State('S', { 'Auto' }) function S:Latent() while true do Sleep(0.1) self.Legs = 2 end end",
        "Defaults { Legs = 6 }",
    };
    Settings.Server.DataDirectory = Folder + "/data";
    Settings.Server.SaveIntervalSeconds = 0.5;
    Settings.Link = {.RoundTripMs = 100, .LossPercent = 10};
    StartWithCat("");
    Session->Join("Ada");
    Session->Join({.Name = "Bob", .bTypedMirrors = false});
    std::mt19937 Random(8);
    for (int32 Round = 0; Round < 60; ++Round)
    {
        std::string Body;
        std::ranges::for_each(Parts, [&](const char* Part) { Body += Random() % 2 ? Part + std::string("\n") : ""; });
        Write("Cat", Cat(Body));
        for (uint32 Ticks = Random() % 30; Ticks > 0; --Ticks)
        {
            for (AAnimal* Each : TActorRange<AAnimal>(&Session->GetWorld()))
            {
                Random() % 20 == 0 ? void(Each->Destroy()) : void(Each->OnFed({}));
            }
            Spawn();
            Session->Tick();
        }
        if (Round % 10 == 9)
        {
            Save("Cat", Cat(Parts[Random() % std::size(Parts)]));
            Session->ReloadServer();
        }
        ASSERT_EQ(Round % 3 == 0 ? Session->Converge() : "", "") << "round " << Round;
    }
    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(GetStats().ScriptErrors, 0U) << GetLog();
}
}
}
