#include "ZooFixture.h"

#include <Troupe/Scripts/Blueprints.h>

namespace Troupe
{
namespace
{
using BlueprintClass = FZooFixture;

TEST_F(BlueprintClass, OverridesDefaultsBeforePostInitProperties)
{
    const AAnimal& Cat = StartWithCat(R"(
        Defaults { Legs = 3, Mood = "Angry", Meals = { { Food = "Fish", Amount = 2 } } }
        Component("Collar", { Size = 9 }))");

    EXPECT_EQ(Cat.GetClass()->GetSuperClass(), AAnimal::StaticClass());
    EXPECT_EQ(Cat.Shoes, 3);
    EXPECT_EQ(Cat.Mood, EMood::Angry);
    EXPECT_EQ(Cat.Meals[0].Amount, 2);
    EXPECT_EQ(Cat.Collar->Size, 9);
    EXPECT_EQ(Cat.GetClass()->GetDefaultObject<AAnimal>()->Shoes, 3);
    EXPECT_EQ(Spawn("AAnimal").Shoes, 4);
}

TEST_F(BlueprintClass, DerivesFromAnotherBlueprintWhateverTheOrderOfTheFiles)
{
    Write("Alleycat", R"(local Alleycat = Blueprint("ACat")
        Defaults { Lives = 2 }
        function Alleycat:Speak(Times) return Alleycat.Super.Speak(self, Times) .. "!" .. self.Lives end)");
    StartWithCat(R"(Defaults { Legs = 3 }
        Property("Lives", "int32", { "EditAnywhere", Default = 9 })
        function Cat:Speak(Times) return "meow, " .. Cat.Super.Speak(self, Times + 1) end)");

    AAnimal& Stray = Spawn("AAlleycat");
    EXPECT_EQ(Stray.Legs, 3);
    EXPECT_EQ(Stray.Speak(1), "meow, grunt 2!2");
    EXPECT_EQ(Added(Spawn(), "Lives"), 9);
}

TEST_F(BlueprintClass, EventsDoNothingOrRunTheirImplementationWithoutAnOverride)
{
    AAnimal& Quiet = StartWithCat("");
    EXPECT_EQ(Quiet.OnFed({"Fish", 2}), 0);
    EXPECT_EQ(Quiet.Speak(2), "grunt 2");

    AAnimal& Greedy = StartWithCat("function Cat:OnFed(Meal) self:Note(Meal.Food) return Meal.Amount * 2 end");
    EXPECT_EQ(Greedy.OnFed({"Fish", 2}), 4);
    EXPECT_EQ(TakeNotes(), "Fish");
}

TEST_F(BlueprintClass, HasBeginPlayTickAndEndPlay)
{
    AAnimal& Cat = StartWithCat(R"(
        function Cat:BeginPlay() self:Note("begin") end
        function Cat:Tick(DeltaSeconds) self:Note(("%.3f"):format(DeltaSeconds)) end
        function Cat:EndPlay(Reason) self:Note(Reason) end)");
    Session->Tick(2);
    Cat.Destroy();
    Session->Tick();

    EXPECT_EQ(TakeNotes(), "begin, 0.033, 0.033, Destroyed");
}

TEST_F(BlueprintClass, AddsComponentsWhichMayBeBlueprints)
{
    Write("Bell", R"(local Bell = Blueprint("UCollar")
        Property("Rings", "int32", { "Replicated" })
        function Bell:Tick() self.Rings = math.min(self.Rings + self.Size, 6) end)");
    const AAnimal& Cat = StartWithCat(R"(Component("Bell", "UBell", { Size = 2 })
        function Cat:BeginPlay() self:Note(self.Bell:GetClass() .. self.Bell.Size) end)");
    const FTestClient& Ada = Session->Join("Ada");

    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(TakeNotes(), "UBell2");
    EXPECT_EQ(Ada.FindMirror(Cat.GetActorId())->GetProperty("Bell.Rings"), 6);
}

TEST_F(BlueprintClass, ReplicatesItsPropertiesByTheirFlags)
{
    AAnimal& Cat = StartWithCat(R"(
        Property("Lives", "int32", { "Replicated", Default = 9 })
        Property("Names", "TArray<FString>", { "Replicated", Default = { "Tom", "Кот" } })
        Property("Plan", "FString", { "Replicated", Condition = "OwnerOnly", Default = "nap" })
        Property("Dream", "FString", { Default = "fish" }))");
    const FTestClient& Ada = Session->Join("Ada");
    Added(Cat, "Lives") = 8;
    ASSERT_EQ(Session->Converge(), "");

    const FMirror& Mirror = *Ada.FindMirror(Cat.GetActorId());
    EXPECT_EQ(Mirror.GetClassName(), "ACat");
    EXPECT_EQ(Mirror.GetProperty("Lives"), 8);
    EXPECT_EQ(Mirror.GetProperty("Names").ToJson(), R"(["Tom","Кот"])");
    EXPECT_TRUE(Mirror.GetProperty("Plan").IsNull());
    EXPECT_TRUE(Mirror.GetProperty("Dream").IsNull());
}

TEST_F(BlueprintClass, IsItsNearestNativeAncestorOnATypedClientAndRunsNoScriptThere)
{
    const AAnimal& Cat = StartWithCat("Defaults { Legs = 3 } function Cat:BeginPlay() self:Note('begin') end");
    const FTestClient& Ada = Session->Join("Ada");
    ASSERT_EQ(Session->Converge(), "");

    EXPECT_EQ(Ada.Find(&Cat)->GetClass(), AAnimal::StaticClass());
    EXPECT_EQ(Ada.Find(&Cat)->Legs, 3);
    EXPECT_EQ(TakeNotes(), "begin");
}

TEST_F(BlueprintClass, IsMirroredAsThatAncestorEvenIfItIsAbstract)
{
    Write("Leash", "Blueprint('UHarness')");
    Write("Owl", "Blueprint('ABird') Component('Leash', 'ULeash')");
    Start();
    const AAnimal& Owl = Spawn("AOwl");
    const FTestClient& Ada = Session->Join("Ada");
    ASSERT_EQ(Session->Converge(), "");

    EXPECT_EQ(Ada.Find(&Owl)->GetClass(), ABird::StaticClass());
    EXPECT_NE(Ada.Find(&Owl)->FindComponentByClass<UHarness>(), nullptr);
    EXPECT_THAT(ErrorOf([&] { Ada.GetWorld().SpawnActor<ABird>(); }), HasSubstr("abstract"));
}

TEST_F(BlueprintClass, DeclaresRemoteCallsAndValidatesThem)
{
    AAnimal& Cat = StartWithCat(R"(
        Function("ServerPet", { "Server", "Reliable", Parameters = { "int32 Times" } })
        Function("ClientPurr", { "Client", "Reliable", Parameters = { "FString Sound" } })
        function Cat:ServerPet_Validate(Times) return Times < 10 end
        function Cat:ServerPet(Times) self:ClientPurr(("r"):rep(Times)) end)");
    struct FEar : IMirrorListener
    {
        void OnCall(const FMirror& /*Mirror*/, std::string_view Function, const FValue& Arguments) override
        {
            Notes.Add(std::string(Function) + Arguments.ToJson());
        }
    } Ear;
    FTestClient& Ada = Session->Join("Ada");
    Ada.SetListener(&Ear);
    Cat.SetOwner(Ada.GetServerController());
    ASSERT_EQ(Session->Converge(), "");

    Ada.Call(Cat.GetActorId(), "ServerPet", {3});
    Session->TickFor(0.5);
    EXPECT_EQ(TakeNotes(), R"(ClientPurr{"Sound":"rrr"})");

    Ada.Call(Cat.GetActorId(), "ServerPet", {10});
    Session->TickFor(0.5);
    EXPECT_EQ(Ada.GetState(), EClientState::Failed);
    Session.reset();
}

TEST_F(BlueprintClass, IsPlacedInLevelsAndSaved)
{
    Settings.Server.DataDirectory = Folder + "/data";
    Settings.Server.Level = "Yard";
    Settings.Server.LevelTexts["Yard"] =
        "format = 1\nactors = [{ class = 'ACat', name = 'Tom', properties.Lives = 7 }]";
    Write("Cat", Cat(R"(
        Property("Lives", "int32", { "EditAnywhere", Default = 9 })
        Property("Naps", "int32", { "Transient", Default = 1 })
        Property("Rival", "AActor*")
        function Cat:BeginPlay() if not self:WasRestored() then self:SetTimer("Wake", 5) end end
        function Cat:Wake() self:Note(self:GetName() .. " wakes") end)"));
    Start();
    EXPECT_EQ(Added(Find("Tom"), "Lives")--, 7);
    Added(Find("Tom"), "Naps") = 5;
    Added<AActor*>(Find("Tom"), "Rival") = &Spawn("AAnimal", "Rex");
    Session->TickFor(3);

    Start();
    EXPECT_EQ(Added(Find("Tom"), "Lives"), 6);
    EXPECT_EQ(Added(Find("Tom"), "Naps"), 1);
    EXPECT_EQ(Added<AActor*>(Find("Tom"), "Rival"), &Find("Rex"));
    Session->TickFor(2.2);
    EXPECT_EQ(TakeNotes(), "Tom wakes");
}

TEST_F(BlueprintClass, ItsPointersAreClearedWhenTheirTargetGoes)
{
    AAnimal& Cat = StartWithCat(R"(Property("Rival", "AActor*") Property("Rivals", "TArray<AActor*>"))");
    AAnimal& Rex = Spawn("AAnimal");
    Added<AActor*>(Cat, "Rival") = &Rex;
    Added<TArray<AActor*>>(Cat, "Rivals") = {&Rex, &Cat};
    Rex.Destroy();
    Session->TickFor(3);

    EXPECT_EQ(Added<AActor*>(Cat, "Rival"), nullptr);
    EXPECT_EQ(Added<TArray<AActor*>>(Cat, "Rivals"), (TArray<AActor*>{nullptr, &Cat}));
}

TEST_F(BlueprintClass, HasStatesWithLatentCode)
{
    AAnimal& Cat = StartWithCat(R"(
        local Asleep = State("Asleep", { "Auto" })
        function Asleep:Hear(Loudness)
            if Loudness > 5 then self:GotoState("Hunting") else Asleep.Super.Hear(self, Loudness) end
        end
        function Asleep:EndState(Next) self:Note("to " .. Next) end

        local Hunting = State("Hunting")
        function Hunting:Latent()
            Sleep(1)
            self:Note("pounce")
            self:Note(tostring(WaitUntil(function() return self.Legs == 0 end, 1)))
            self:Note(tostring(WaitUntil(function() return self.Legs == 2 end)))
            NextTick()
            self:GotoState("Asleep")
        end)");
    Cat.Hear(1);
    Cat.Hear(9);
    Session->TickFor(0.9);
    EXPECT_EQ(TakeNotes(), "ignored, to Hunting");
    Session->TickFor(2);
    EXPECT_EQ(TakeNotes(), "pounce, false");
    Cat.Legs = 2;
    Session->Tick(3);
    EXPECT_EQ(TakeNotes(), "true");
    EXPECT_EQ(Cat.GetStateName(), "Asleep");

    Cat.Hear(9);
    Cat.Destroy();
    Session->TickFor(2);
    EXPECT_THAT(TakeNotes(), testing::Not(HasSubstr("pounce")));
    EXPECT_EQ(GetStats().ScriptErrors, 0U) << GetLog();
}

TEST_F(BlueprintClass, ReadsAFileAsEditorsSaveIt)
{
    Write("Cat", "\xEF\xBB\xBFlocal Cat = Blueprint('AAnimal')\r\n-- 猫\r\nfunction Cat:Speak()\r\n"
                 "    error('ニャー')\r\nend");
    Write(".#Cat", "a lock");
    Write("Game.meta", "---@meta");
    Start();
    Spawn().Speak(1);

    EXPECT_THAT(GetLog(), HasSubstr("Cat.lua:4: "));
    EXPECT_TRUE(Logs.Contains("ニャー"));
}

TEST_F(BlueprintClass, AFaultKeepsTheServerFromStartingAndNamesItsLine)
{
    const std::pair<std::string, const char*> Cases[] = {
        {"", "Cat.lua: it has to call Blueprint"},
        {"\nBlueprint('AAnimal'", "Cat.lua:2: ')' expected"},
        {"Blueprint('AMissing')", "Cat.lua:1: there is no class named AMissing"},
        {"Blueprint('ACat')", "Cat.lua:1: there is no class named ACat"},
        {"Blueprint('AStatue')", "Cat.lua:1: AStatue is not Blueprintable"},
        {Cat("\nDefaults { Leg = 1 }"), "Cat.lua:2: "},
        {Cat("Defaults { Legs = 'four' }"), "Legs"},
        {Cat("Defaults { Legs = -1 }"), "Legs"},
        {Cat("Defaults { Secret = 1 }"), "Secret"},
        {Cat("Property('Legs', 'int32')"), "ACat already has something named Legs"},
        {Cat("Property('Lives', 'int33')"), "the nearest is int32"},
        {Cat("Property('Lives', 'int32', { 'Replicate' })"), "the nearest is Replicated"},
        {Cat("Component('Tail', { Size = 1 })"), "has no component named Tail"},
        {Cat("Component('Tail', 'AAnimal')"), "there is no class of component named AAnimal"},
        {Cat("\n\nfunction Cat:CountToes() end"), "Cat.lua:3: CountToes cannot be overridden"},
        {Cat("Function('ServerPet', { 'Server' })"), "one of Reliable and Unreliable"},
        {Cat("State('Idle', { Parent = 'Missing' })"), "Missing"},
        {Cat("while true do end"), "Cat.lua:1: stopped after 1000000 steps (MaxScriptSteps)"},
        {Cat("--" + std::string(1 << 20, '-')), "at most 1048576 bytes"},
        {"\x1bLua", "attempt to load a binary chunk"},
    };
    for (const auto& [Text, Cause] : Cases)
    {
        EXPECT_THAT(Refusal(Text), HasSubstr(Cause)) << Text.substr(0, 100);
        EXPECT_EQ(FindClass("ACat"), nullptr);
    }
}

TEST_F(BlueprintClass, IsAnnotatedForTheLanguageServerWithWhatScriptsCanUse)
{
    StartWithCat("Property('Lives', 'int32')");
    const std::string Text = WriteAnnotations();

    EXPECT_THAT(Text, HasSubstr("---Lives in the zoo.\n---@class AAnimal : AActor\n"
                                "---@field Legs integer # How many it stands on.\n"));
    EXPECT_THAT(Text, HasSubstr("---@param PerLeg integer\n---@return integer\nfunction AAnimal_:CountToes(PerLeg)"));
    EXPECT_THAT(Text, HasSubstr("---@class ACat : AAnimal\n---@field Lives integer\n"));
    EXPECT_THAT(Text, HasSubstr(R"(---@alias EMood "Calm"|"Angry")"));
    EXPECT_THAT(Text, testing::Not(testing::AnyOf(HasSubstr("Secret"), HasSubstr("Hide"))));
    EXPECT_EQ(Refusal(Cat("local function Unused()\n" + Text + "\nend")), "no error");
}
}
}
