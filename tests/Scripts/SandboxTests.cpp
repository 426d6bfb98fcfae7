#include "ZooFixture.h"

namespace Troupe
{
namespace
{
using ScriptSandbox = FZooFixture;

TEST_F(ScriptSandbox, HasNoFilesProcessesOrLoading)
{
    for (const std::string Name : {"io", "os", "package", "require", "debug", "load", "loadfile", "dofile", "coroutine",
                                   "collectgarbage", "string.dump", "('').dump", "_G"})
    {
        EXPECT_EQ(Play("Note(" + Name + " == nil)"), "true") << Name;
    }
    EXPECT_EQ(Play("Note(type(getmetatable(self)), getmetatable(_ENV))"), "string, false");
}

TEST_F(ScriptSandbox, EachFileHasItsOwnGlobals)
{
    Write("Bat", "Blueprint('AAnimal') Shared = 1");
    EXPECT_EQ(Play("Note(Shared == nil)"), "true");
}

TEST_F(ScriptSandbox, StopsWhateverRunsAway)
{
    const std::pair<const char*, const char*> Cases[] = {
        {"while true do end", "MaxScriptSteps"},
        {"while true do pcall(function() while true do end end) end", "MaxScriptSteps"},
        {"local function Again() return Again() end Again()", "MaxScriptSteps"},
        {"local function Deeper() return 1 + Deeper() end Deeper()", "MaxScriptSteps|stack overflow"},
        {"self:StartLatent(function() while true do end end)", "MaxScriptSteps"},
        {"while true do self:SpawnActor('AAnimal') end", "MaxScriptSteps"},
        {"self:SpawnActor('ACat')", "MaxScriptSteps|stack overflow"},
        {"while true do table.insert(self.Meals, {}) end", "MaxScriptSteps"},
        {"local Text = 'x' while true do Text = Text .. Text end", "MaxScriptSteps"},
        {"return ('x'):rep(1 << 40)", "MaxScriptSteps"},
        {"return (''):rep(1 << 60)", "MaxScriptSteps"},
        {"table.move({}, 1, 1 << 60, 2)", "MaxScriptSteps"},
        {"return ('a'):rep(200):find(('a*'):rep(20) .. 'b')", "could take too long"},
        {"setmetatable({}, { __gc = function() while true do end end })", "__gc"},
        {"local Guard <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
         "MaxScriptSteps"},
    };
    for (const auto& [Code, Cause] : Cases)
    {
        EXPECT_THAT(Play(Code), testing::ContainsRegex(Cause)) << Code;
        Session->Tick();
    }
}

TEST_F(ScriptSandbox, BoundsTheMemoryThatScriptsKeepAndRecoversOnceItIsLetGo)
{
    Settings.Server.MaxScriptBytes = 4 << 20;
    StartWithCat("local Hoard = {} function Cat:Tick() Hoard[#Hoard + 1] = ('x'):rep(500000) end");
    Session->TickFor(1);
    EXPECT_THAT(GetLog(), HasSubstr("Cat.lua:1: not enough memory: scripts hold 4194304 bytes at most"));

    Save("Cat", Cat("function Cat:Speak() return #('x'):rep(1500000) .. '' end"));
    EXPECT_EQ(Spawn().Speak(1), "1500000") << GetLog();
}

TEST_F(ScriptSandbox, LoadsTheFixForAScriptThatHoldsEveryLastByte)
{
    Settings.Server.MaxScriptBytes = 1 << 20;
    AAnimal& Tom = StartWithCat("local Chain function Cat:Tick() for _ = 1, 50000 do Chain = { Chain } end end");
    Session->TickFor(3);

    Save("Cat", Cat("function Cat:Speak() return 'meow' end"));
    EXPECT_EQ(Tom.Speak(1), "meow") << GetLog();
}

TEST_F(ScriptSandbox, BoundsWhatGrowsOverManyTicksOutsideOfLua)
{
    Settings.Server.MaxScriptBytes = 4 << 20;
    AAnimal& Tom = StartWithCat(R"(Property("Diary", "TArray<FString>")
        local Page = ("x"):rep(1000000)
        function Cat:Tick() table.insert(self.Diary, Page) end)");
    Session->TickFor(2);
    EXPECT_EQ(Added<TArray<FString>>(Tom, "Diary").Num(), 32);
    EXPECT_THAT(GetLog(), HasSubstr("cannot add to a container of more than 16777216 bytes"));

    Save("Cat", Cat("function Cat:Tick() self:SpawnActor('ACat') end"));
    Session->TickFor(2);
    EXPECT_EQ(GetStats().Actors, 1024U + 2) << "with Tom and the game state";
    EXPECT_THAT(GetLog(), HasSubstr("scripts have spawned 1024 actors that still live"));
}

TEST_F(ScriptSandbox, AnEndlessTickRestsSoThatManyActorsCostOneBudgetASecond)
{
    StartWithCat("function Cat:Tick() while true do end end function Cat:Speak() return 'meow' end");
    for (int32 Index = 0; Index < 100; ++Index)
    {
        Spawn();
    }
    Session->TickFor(2.5);

    EXPECT_EQ(GetStats().ScriptErrors, 3U);
    EXPECT_EQ(Spawn().Speak(1), "meow");
}
}
}
