#include "ZooFixture.h"

#include <Troupe/Internal/ServerAccess.h>
#include <Troupe/Transport/MemoryNetwork.h>

namespace Troupe
{
namespace
{
class ReloadingTheServer : public FZooFixture
{
protected:
    ReloadingTheServer()
    {
        Write("Cat", Cat(R"(Property("Lives", "int32", { "Replicated", Default = 9 })
            function Cat:Wake() self:Note("awake") end
            function Cat:BeginPlay() if not self:WasRestored() then self:SetTimer("Wake", 10) end end)"));
    }

    static AKeeper& GetKeeper(const FTestClient& Client) { return *Client.GetServerController()->GetPawn<AKeeper>(); }

    /// Ada has a key, and Tom has five lives and her as his friend.
    FTestClient& Furnish()
    {
        FTestClient& Ada = Session->Join("Ada");
        GetKeeper(Ada).Keys = {"Gate"};
        AAnimal& Tom = Spawn("ACat", "Tom");
        Added(Tom, "Lives") = 5;
        Tom.Friend = &GetKeeper(Ada);
        EXPECT_EQ(Session->Converge(), "");
        return Ada;
    }

    void Reload()
    {
        Session->ReloadServer();
        EXPECT_EQ(Session->Converge(), "");
    }

    int32 CountLogins() const { return Session->GetWorld().GetAuthGameMode<AZooMode>()->Logins; }
};

TEST_F(ReloadingTheServer, KeepsTheWorldAndThePlayersOfAGameThatSavesNothing)
{
    Start(AFairMode::StaticClass());
    const FTestClient& Ada = Furnish();
    const FActorId Pawn = Ada.GetPawnId();
    GetKeeper(Ada).Breath = 1;
    Spawn<AActor>("ABalloon", "Balloon");

    Reload();
    Reload();
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
    EXPECT_EQ(Ada.GetStats().Reconnections, 2U);
    EXPECT_EQ(GetKeeper(Ada).Keys, TArray<FName>{"Gate"});
    EXPECT_EQ(GetKeeper(Ada).GetPlayerState()->GetPlayerName(), "Ada");
    EXPECT_EQ(Session->GetWorld().GetGameState()->PlayerArray.Num(), 1);
    EXPECT_EQ(Added(Find("Tom"), "Lives"), 5);
    EXPECT_EQ(Find("Tom").Friend, &GetKeeper(Ada));
    EXPECT_EQ(CountLogins(), 1);
    EXPECT_EQ(GetStats().Reloads, 2U);

    EXPECT_EQ(GetKeeper(Ada).Breath, 0);
    EXPECT_EQ(FindObject<AActor>(&Session->GetWorld(), "Balloon"), nullptr);
    Session->TickFor(10);
    EXPECT_EQ(TakeNotes(), "awake");
}

TEST_F(ReloadingTheServer, GoesOnSavingThePlayersThatItTookOver)
{
    Settings.Server.DataDirectory = Folder + "/data";
    Start();
    FTestClient& Ada = Furnish();

    Reload();
    GetKeeper(Ada).Keys.Add("Cage");
    Session->Remove(Ada);
    Session->TickFor(1);
    Start();
    EXPECT_EQ(GetKeeper(Session->Join("Ada")).Keys, (TArray<FName>{"Gate", "Cage"}));
    EXPECT_EQ(Added(Find("Tom"), "Lives"), 5);
}

TEST_F(ReloadingTheServer, PlacesNoActorOfTheLevelTwiceNorOneThatWasDestroyed)
{
    Settings.Server.Level = "Yard";
    Settings.Server.LevelTexts["Yard"] =
        "format = 1\nactors = [{ class = 'ACat', name = 'Tom' }, { class = 'ACat', name = 'Gone' }]";
    Start(AFairMode::StaticClass());
    Find("Gone").Destroy();

    Reload();
    for (const AAnimal* Each : TActorRange<AAnimal>(&Session->GetWorld()))
    {
        Notes.Add(Each->GetName());
    }
    EXPECT_EQ(TakeNotes(), "Tom");
}

TEST_F(ReloadingTheServer, WaitsForAClientThatMissedItAndLogsOutOneThatNeverComes)
{
    Start();
    FTestClient& Ada = Furnish();
    FTestClient& Bob = Session->Join("Bob");
    Ada.SetBlackout(true);
    Bob.SetBlackout(true);
    Session->Remove(Bob);
    Session->ReloadServer();
    Session->TickFor(2);
    Ada.SetBlackout(false);

    Session->TickFor(60);
    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(GetKeeper(Ada).Keys.Num(), 1);
    EXPECT_EQ(Session->GetServer().GetPlayers().size(), 1U);
    EXPECT_EQ(CountLogins(), 2);
}

TEST_F(ReloadingTheServer, LetsABlueprintChangeItsParent)
{
    Start();
    Furnish();
    Write("Pet", "Blueprint('AAnimal') Property('Lives', 'int32')");
    Write("Cat", "Blueprint('APet')");

    Reload();
    EXPECT_TRUE(Find("Tom").IsA(FindClass("APet")));
    EXPECT_EQ(Added(Find("Tom"), "Lives"), 5);
}

TEST_F(ReloadingTheServer, GoesOnWithTheRunningBlueprintWhereItsFileHasAFaultOrHasGone)
{
    Write("Kitten", "Blueprint('ACat')");
    Start();
    Furnish();
    Write("Cat", "local Typo = =");
    Write("Kitten", "Blueprint('ACat') Defaults { Legs = 2 }");
    Write("Dog", ")");
    Reload();
    EXPECT_THAT(GetLog(), HasSubstr("Cat.lua:1: "));
    EXPECT_EQ(Spawn("AKitten").Legs, 2);

    std::filesystem::remove(Folder + "/Cat.lua");
    Reload();
    EXPECT_EQ(Added(Find("Tom"), "Lives"), 5);
}

TEST_F(ReloadingTheServer, RefusesToLoseAnActorThatCanNoLongerBeMade)
{
    Start();
    Furnish();
    const FBytes State = Internal::FServerAccess::PackState(Session->GetServer());
    Session.reset();
    Write("Cat", "Blueprint('AAnimal', { 'Abstract' })");
    FMemoryNetwork Network;
    const auto TakeOver = [&](FBytesView Bytes)
    { Internal::FServerAccess::TakeOver(*AZooMode::StaticClass(), Settings.Server, Bytes, Network.Listen()); };

    EXPECT_THAT(ErrorOf([&] { TakeOver(State); }), HasSubstr("cannot restore Tom, of the class ACat"));
    EXPECT_THAT(ErrorOf([&] { TakeOver(FBytesView(State).first(100)); }), HasSubstr("cannot take over"));
}

TEST_F(ReloadingTheServer, TakesOverFromFormat1)
{
    std::ifstream File(TROUPE_SCRIPTS "/Handover1.bin", std::ios::binary);
    const FBytes State(std::istreambuf_iterator<char>(File), {});
    FMemoryNetwork Network;
    const auto Server =
        Internal::FServerAccess::TakeOver(*AZooMode::StaticClass(), Settings.Server, State, Network.Listen());

    AAnimal& Tom = *FindObject<AAnimal>(&Server->GetWorld(), "Tom");
    EXPECT_EQ(Added(Tom, "Lives"), 5);
    EXPECT_EQ(Cast<AKeeper>(Tom.Friend)->Keys, TArray<FName>{"Gate"});
    EXPECT_EQ(Server->GetPlayers().at(0).Name, "Ada");
}
}
}
