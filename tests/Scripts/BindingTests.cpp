#include "ZooFixture.h"

namespace Troupe
{
namespace
{
using ScriptBinding = FZooFixture;

TEST_F(ScriptBinding, ReadsAndWritesProperties)
{
    EXPECT_EQ(Play(R"(self.Legs = self.Legs + self.Age; self.Mood = "Angry"; self.Collar.Size = 2; self.Friend = self
                      Note(self.Legs, self.Mood, self.Collar.Size, self.Friend == self, GetDefault("ACat").Legs))"),
              "7, Angry, 2, true, 4");
}

TEST_F(ScriptBinding, CallsFunctionsAndGetsTheirOutParameters)
{
    EXPECT_EQ(Play("Note(self:CountToes(5), self:Speak(2), self:Weigh())"), "20, grunt 2, true, 5");
}

TEST_F(ScriptBinding, ChangesContainersAndStructsInPlace)
{
    EXPECT_EQ(Play(R"(
        table.insert(self.Meals, { Food = "Fish" })
        table.insert(self.Meals, 1, { "Milk", 3 })
        local Before = Copy(self.Meals)
        self.Meals[2].Amount = 7
        for _, Meal in ipairs(self.Meals) do Note(Meal.Food .. Meal.Amount) end
        table.remove(self.Meals, 1)
        Note(#self.Meals, self.Meals[1].Food, Before[2].Amount))"),
              "Milk3, Fish7, 1, Fish, 1");
    EXPECT_EQ(Play(R"(
        self.Scores = { Run = 1 }
        self.Scores.Jump = 2
        for Name, Score in pairs(self.Scores) do Note(Name .. Score); self.Scores[Name] = nil end
        self.Tricks = { "Sit" }
        self.Tricks.Roll = true
        self.Tricks.Sit = nil
        Note(#self.Scores, #self.Tricks, self.Tricks.Roll))"),
              "Run1, Jump2, 0, 1, true");
}

TEST_F(ScriptBinding, CalculatesWithVectors)
{
    EXPECT_EQ(Play(R"(self:SetActorLocation(FVector(1, 2, 0) * 2 + FVector(1, 0, 0))
                      Note(self:GetActorLocation():Size(), self:GetActorLocation().X, FVector(0, 1, 0):Rotation().Yaw))"),
              "5.0, 3.0, 90.0");
}

TEST_F(ScriptBinding, SpawnsActorsWithTheirFirstValues)
{
    Write("Kitten", "local Kitten = Blueprint('AAnimal') function Kitten:BeginPlay() self:Note(self.Legs .. '') end");
    EXPECT_EQ(Play(R"(local Kitten = self:SpawnActor("AKitten", FVector(5, 0, 0), nil, { Legs = 2, Owner = self })
                      Note(Kitten:GetActorLocation().X, Kitten:GetOwner() == self, Kitten:IsA("AAnimal"))
                      pcall(self.SpawnActor, self, "AKitten", nil, nil, { Legs = "two" })
                      Note(#self:GetAllActorsOfClass("AKitten")))"),
              "2, 5.0, true, true, 1");
}

TEST_F(ScriptBinding, SetsAndClearsTimers)
{
    EXPECT_EQ(Play(R"(local Count, Loop = 0
                      Loop = self:SetTimer(function()
                          Count = Count + 1
                          Note(Count)
                          if Count == 2 then self:ClearTimer(Loop) end
                      end, 1, true)
                      self:StartLatent(function() Sleep(1.5); Note("latent") end)
                      Note(self:GetTimerRemaining(Loop)))"),
              "1.0");
    Session->TickFor(5);
    EXPECT_EQ(TakeNotes(), "1, latent, 2");
}

TEST_F(ScriptBinding, AChangeWakesADormantActor)
{
    AAnimal& Cat = StartWithCat("function Cat:OnFed(Meal) table.insert(self.Meals, Meal) end");
    Cat.SetNetDormancy(DORM_DormantAll);
    const FTestClient& Ada = Session->Join("Ada");
    Session->TickFor(2);
    Cat.OnFed({"Fish"});

    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(Ada.Find(&Cat)->Meals.Num(), 1);
}

TEST_F(ScriptBinding, MisuseIsAnErrorThatNamesItsCause)
{
    const std::string Dead = "local Other = self:SpawnActor('AAnimal') local Meals, Collar = Other.Meals, Other.Collar "
                             "Other:Destroy() ";
    const std::pair<std::string, const char*> Cases[] = {
        {"self.Age = 1", "Age is read-only"},
        {"self.Weights[1] = 1", "Weights is read-only"},
        {"GetDefault('AAnimal').Legs = 1", "is read-only"},
        {"GetDefault('AAnimal'):Destroy()", "default object"},
        {"return self.Secret", "AAnimal::Secret is neither|ACat::Secret is neither"},
        {"self:Hide()", "Hide is neither BlueprintCallable nor BlueprintPure"},
        {"return self.Leg", "the nearest is Legs"},
        {"self.Legs = 1.5", "expected a whole number"},
        {"self.Legs = 1 << 40", "does not fit int32"},
        {"self.Mood = 'Sad'", "EMood has no Sad"},
        {"self.Friend = self.Collar", "expected AActor, but got UCollar"},
        {"self.Meals[3] = {}", "the index has to be from 1 to 1"},
        {"self.Meals = { { Fod = 1 } }", "FMeal has no member named Fod"},
        {"self.Meals = { {} } local Meal = self.Meals[1] self.Meals = {} return Meal.Food", "has been removed"},
        {"self:Note('\\xff')", "not UTF-8"},
        {"self.CountToes(1)", "with a colon"},
        {"self:CountToes()", "PerLeg"},
        {"self:CountToes(1, 2)", "too many arguments"},
        {"self:Choke()", "a bone"},
        {"self:GetActorLocation().X = 1", "cannot be changed"},
        {"self:SpawnActor('AMissing')", "there is no class named AMissing"},
        {"self:SpawnActor('APlayerController')", "only the server makes"},
        {"self:SpawnActor('UCollar')", "UCollar"},
        {"self:SetTimer('Missing', 1)", "has no function Missing"},
        {"self.Collar:DestroyComponent()", "cannot do without Collar"},
        {"self:GetGameMode():Destroy()", "cannot do without"},
        {"self:GetGameState():SetLifeSpan(1)", "cannot do without"},
        {"Sleep(1)", "can wait"},
        {"Property('Late', 'int32')", "top level"},
        {"error({})", "an error that is no string"},
        {Dead + "return Other.Legs", "destroyed"},
        {Dead + "Other:Destroy()", "destroyed"},
        {Dead + "return #Meals", "destroyed"},
        {Dead + "Collar.Size = 2", "destroyed"},
        {Dead + "self.Friend = Other", "destroyed"},
    };
    for (const auto& [Code, Cause] : Cases)
    {
        EXPECT_THAT(Play(Code), testing::ContainsRegex(std::string("^Cat.lua:1: .*(") + Cause + ")")) << Code;
        EXPECT_EQ(GetStats().ScriptErrors, 1U) << Code;
    }
}

TEST_F(ScriptBinding, AKeptActorIsInvalidLongAfterItsMemoryIsFreed)
{
    AAnimal& Cat = StartWithCat(R"(local Kept
        function Cat:BeginPlay() Kept = self:SpawnActor("AAnimal"); Kept:SetLifeSpan(1) end
        function Cat:OnFed() self:Note(tostring(IsValid(Kept))); return Kept.Legs end)");
    EXPECT_EQ(Cat.OnFed({}), 4);
    Session->TickFor(5);
    EXPECT_EQ(Cat.OnFed({}), 0);
    EXPECT_EQ(TakeNotes(), "true, false");
}

TEST_F(ScriptBinding, AFailedAssignmentChangesNothing)
{
    EXPECT_EQ(Play(R"(self.Meals = { { "Fish" } }
                      Note(pcall(function() self.Meals = { { "Milk" }, 5 } end) == false, self.Meals[1].Food))"),
              "true, Fish");
}

TEST_F(ScriptBinding, AnErrorInEveryTickIsLoggedOnceInAWhileAndTheWorldGoesOn)
{
    const AAnimal& Cat = StartWithCat("function Cat:Tick()\n self.Legs = self.Legs + 1\n return nil + 1 end");
    Session->Tick(30);

    EXPECT_EQ(Cat.Legs, 34);
    EXPECT_EQ(GetStats().ScriptErrors, 30U);
    EXPECT_THAT(Logs.GetLines(), testing::Contains(HasSubstr("Cat.lua:3: attempt to perform arithmetic")).Times(1));
}
}
}
