#include "SaveFixture.h"
#include "Versions.h"

using namespace Troupe;
using testing::HasSubstr;

namespace
{
class ANewBuild : public FSaveFixture
{
protected:
    static void Redirect(const std::string& Entries) { SetClassDefault("RealmMode.SaveRedirects=(" + Entries + ")"); }

    template <class F>
    void SaveAnOldBox(F&& Change)
    {
        ResetClassDefaults();
        Stop();
        std::filesystem::remove(File);
        Start();
        Change(Spawn<ABox1>());
        Rename("ABox1", "ABox2");
    }
};

TEST_F(ANewBuild, MayAddRemoveReorderAndWidenProperties)
{
    SaveAnOldBox(
        [](ABox1& Box)
        {
            Box.Count = -100;
            Box.Weight = 0.1f;
            Box.Price = INT32_MAX;
            Box.bLevel = true;
            Box.Title = "Title";
            Box.Keys = {-1, 2};
            Box.Stats.Add(200, {250, 1});
            Box.Narrowed = 255;
        });
    Start();
    const ABox2& Box = Get<ABox2>();
    EXPECT_EQ(Box.Count, -100);
    EXPECT_EQ(Box.Weight, 0.1f);
    EXPECT_EQ(Box.Price, INT32_MAX);
    EXPECT_EQ(Box.bLevel, 1);
    EXPECT_EQ(Box.Title, "Title");
    EXPECT_TRUE(Box.Keys.Contains(-1) && Box.Keys.Contains(2));
    EXPECT_EQ(Box.Stats[200].Armour, 250);
    EXPECT_EQ(Box.Stats[200].Speed, 3);
    EXPECT_EQ(Box.Hue, EHue2::Green);
    EXPECT_EQ(Box.Narrowed, 255);
    EXPECT_EQ(Box.Added, 42);
    EXPECT_TRUE(Box.bAlwaysRelevant);
    EXPECT_TRUE(Logs.Contains("ABox2.Removed is in the save but not in this build"));

    ASSERT_EQ(Box.GetComponents().Num(), 2);
    EXPECT_EQ(Box.Hinge, Box.GetComponents()[0]);
    EXPECT_TRUE(Logs.Contains("ABox2 no longer makes a Latch"));
}

TEST_F(ANewBuild, RenamesThroughRedirects)
{
    SaveAnOldBox(
        [](ABox1& Box)
        {
            Box.Coins = 5;
            Box.Hue = EHue1::Crimson;
            Box.Stats.Add(1, {0, 6});
            Box.Hinge->Rust = 7;
        });
    Rename("ABox2", "ABox0");
    Redirect("(ABox0,ACrate),(ACrate,ABox2),(ABox2.Coins,Money),(ABox2.Money,Gold),(EHue2.Crimson,Red),"
             "(FStats2.Luck,Fortune),(ABox2.Lid,Cover)");
    for (int32 Round = 0; Round < 2; ++Round)
    {
        Start();
        const ABox2& Box = Get<ABox2>();
        EXPECT_EQ(Box.Gold, 5);
        EXPECT_EQ(Box.Hue, EHue2::Red);
        EXPECT_EQ(Box.Stats[1].Fortune, 6);
        EXPECT_EQ(Box.Hinge->Rust, 7);
    }
}

TEST_F(ANewBuild, RefusesRedirectsThatMakeNoSense)
{
    SaveAnOldBox([](ABox1& /*Box*/) {});
    for (const auto& [Entries, Reason] : std::initializer_list<std::pair<const char*, const char*>>{
             {"(ABox0,ABoks)", "from ABox0 leads to no class: ABoks"},
             {"(ABox1,ABox2)", "which this build still has"},
             {"(ABox2.A,B),(ABox2.B,A)", "form a ring"},
             {"(ABox2.Coins,ABox2.Gold)", "without a dot"},
             {"(ABox2.Coins,Gould)", "from ABox2.Coins leads to no property: Gould"}})
    {
        Redirect(Entries);
        EXPECT_THAT(FailToStart(), HasSubstr(Reason));
    }
}

TEST_F(ANewBuild, DoesNotStartOnAValueThatNoLongerFitsUntilThatIsGivenUp)
{
    SaveAnOldBox([](ABox1& Box) { Box.Hue = EHue1::Crimson; });
    EXPECT_THAT(FailToStart(), HasSubstr("ABox2.Hue: EHue2 no longer has Crimson"));
    SaveAnOldBox([](ABox1& Box) { Box.Narrowed = 256; });
    EXPECT_THAT(FailToStart(), HasSubstr("ABox2.Narrowed: 256 does not fit uint8"));
    SaveAnOldBox([](ABox1& Box) { Box.Retyped = {1}; });
    EXPECT_THAT(FailToStart(), HasSubstr(R"(ABox2.Retyped.0: a saved int32 cannot become a FString; to give such )"
                                         R"(values up, add {"ABox2.Retyped", ""})"));

    Redirect(R"((ABox2.Retyped,""))");
    Start();
    EXPECT_EQ(std::exchange(Get<ABox2>().Retyped, {"new"}), TArray<FString>({"default"}));
    Start();
    EXPECT_EQ(Get<ABox2>().Retyped, TArray<FString>({"new"}));
}

TEST_F(ANewBuild, RefusesOnlyThePlayerWhoseValueNoLongerFits)
{
    SetClassDefault("RealmMode.PlayerStateClass=AStanding");
    Start();
    Spawn<ABox1>(NAME_None, &Join("Ada")).Narrowed = -1;
    Rename("ABox1", "ABox2");
    Start();
    EXPECT_THROW(Join("Ada"), FError);
    EXPECT_TRUE(Logs.Contains("cannot restore guest:Ada from the save"));
    EXPECT_EQ(GetStats().RefusedBySave, 1);
    EXPECT_EQ(GetAll<AActor>().size(), 2);
    EXPECT_EQ(FString::Join(Story, ", "), "BeginPlay again mode") << "Destroyed would drop loot at each attempt";
    Join("Bob");

    Rename("ABox2", "ABox1");
    Start();
    Join("Ada");
    EXPECT_EQ(Get<ABox1>().Narrowed, -1);
}

TEST_F(ANewBuild, KeepsWhatItLacksTheClassOfWithThePointersToIt)
{
    Start();
    ABox1& Box = Spawn<ABox1>();
    AKeep& Keep = Spawn("Keep", &Box);
    Box.Coins = 5;
    Box.Hinge->Rust = 6;
    auto* Trinket = NewObject<UTrinket>(&Keep);
    auto* Loose = NewObject<UTrinket>();
    Loose->Friend = NewObject<UHinge>();
    Cast<UHinge>(Loose->Friend)->Rust = 7;
    Trinket->Friend = NewObject<UHinge>(Trinket);
    Keep.Things = {Box.Hinge, Trinket, Loose};
    Keep.Kind = ABox1::StaticClass();
    Keep.Neighbour = &Box;
    Rename("ABox1", "AGone");
    Rename("UTrinket", "UMissing");

    Start();
    Start();
    EXPECT_TRUE(Logs.Contains("this build cannot restore every AGone"));
    EXPECT_EQ(GetAll<AActor>().size(), 3);
    EXPECT_EQ(Get().Things, TArray<UObject*>({nullptr, nullptr, nullptr}));
    EXPECT_EQ(Get().Kind, nullptr);
    Get().Gold = 8;
    Get().Neighbour = &Get();

    Rename("AGone", "ABox1");
    Rename("UMissing", "UTrinket");
    Start();
    EXPECT_EQ(Get<ABox1>().Coins, 5);
    EXPECT_EQ(Get<ABox1>().Hinge->Rust, 6);
    EXPECT_EQ(Get().Gold, 8);
    EXPECT_EQ(Get().Neighbour, &Get()) << "what play has put there since stays";
    EXPECT_EQ(Get().GetOwner(), &Get<ABox1>());
    EXPECT_EQ(Get().Kind, ABox1::StaticClass());
    EXPECT_EQ(Get().Things[0], Get<ABox1>().Hinge);
    EXPECT_EQ(CastChecked<UTrinket>(Get().Things[1])->Friend->GetOuter(), Get().Things[1]);
    EXPECT_EQ(CastChecked<UHinge>(CastChecked<UTrinket>(Get().Things[2])->Friend)->Rust, 7);
}

TEST_F(ANewBuild, DropsAClassThatIsGivenUp)
{
    Start();
    Spawn<ABox1>();
    Rename("ABox1", "AGone");
    Redirect(R"((AGone,""))");
    Start();
    Stop();
    EXPECT_THAT(GetJson(), testing::Not(HasSubstr("\"class\":\"AGone\"")));
}

TEST_F(ANewBuild, KeepsWhatAPlayerOwnsThroughAMissingActor)
{
    Start();
    Spawn("Inner", &Spawn<ABox1>(NAME_None, &Join("Ada")));
    Rename("ABox1", "AGone");
    Start();
    Join("Ada").Coins = 5;
    EXPECT_EQ(GetAll().size(), 0);

    Rename("AGone", "ABox1");
    Start();
    EXPECT_EQ(Join("Ada").Coins, 5);
    EXPECT_EQ(Get().GetOwner(), &Get<ABox1>());
    EXPECT_EQ(Get<ABox1>().GetOwner(), &Get<AHero>());
}

TEST_F(ANewBuild, MayChangeTheControllersClassOrLackIt)
{
    Start();
    Join("Ada").Coins = 5;
    Stop();
    SetClassDefault("RealmMode.PlayerControllerClass=ACaptain");
    Start();
    CastChecked<ACaptain>(Join("Ada").GetController())->Rank = 3;
    EXPECT_EQ(Get<AHero>().Coins, 5);

    Rename("ACaptain", "AMissing");
    ResetClassDefaults();
    Start();
    EXPECT_EQ(Join("Ada").Coins, 0);

    Rename("AMissing", "ACaptain");
    SetClassDefault("RealmMode.PlayerControllerClass=ACaptain");
    Start();
    EXPECT_EQ(Join("Ada").Coins, 5);
    EXPECT_EQ(Get<ACaptain>().Rank, 3);
    EXPECT_EQ(GetAll<AHero>().size() + GetAll<APlayerState>().size(), 2);
}

TEST_F(ANewBuild, WithAnotherGameModeStartsThatAfreshAndKeepsTheOld)
{
    Start();
    Start(AOtherMode::StaticClass());
    EXPECT_FALSE(GetWorld().GetAuthGameMode()->WasRestored());
    EXPECT_EQ(GetAll<AActor>().size(), 2);
    Start();
    EXPECT_EQ(GetMode().Starts, 2);
    EXPECT_EQ(GetAll<AActor>().size(), 2);
}
}
