#include "SaveFixture.h"

using namespace Troupe;
using testing::ElementsAre;
using testing::HasSubstr;

namespace
{
class SavingAWorld : public FSaveFixture
{
protected:
    /// Two keeps that use every kind of value.
    void Furnish()
    {
        AKeep& First = Spawn("First");
        AKeep& Second = Spawn("Second", &First);
        First.SetActorLocationAndRotation({1.25, -2, 3e9}, {10, 20, 30});
        First.Gold = -7;
        First.Plain = First.Twice = First.Tree.Scratch = First.Glow->Lumens = 5;
        First.bFlag = true;
        First.bBit = true;
        First.Small = INT8_MIN;
        First.Large = UINT64_MAX;
        First.Exact = 0.1f;
        First.Metal = EMetal::Gold;
        First.Text = std::string("a\0\"\xff 世界", 11);
        First.Label = "Label";
        First.Motto = FText::FromString("Motto");
        First.Pose = FTransform(FRotator(), {1, 2, 3}, {4, 5, 6});
        First.Tree.Twigs.AddDefaulted_GetRef().Twigs.Add({.Height = -3, .bGreen = true});
        First.Nothings.SetNum(2);
        First.Switches = {false, true};
        First.Tags = {"a", "b"};
        First.Routes.Add("home", {{1, 2, 3}, {4, 5, 6}});
        First.Grudges.Add(&Second, 9);
        First.Kind = AHero::StaticClass();
        First.Neighbour = &Second;
        First.Purse->Coins = 11;

        auto* Spare = NewObject<UPurse>(&Second, "Spare");
        Spare->RegisterComponent();
        Spare->Coins = 12;
        auto* Inside = NewObject<UTrinket>(Spare);
        auto* Loose = NewObject<UTrinket>();
        Inside->Charges = 13;
        Loose->Charges = 14;
        Loose->Friend = Loose;
        First.Things = {Spare,      Inside, Loose, nullptr, Second.Glow, const_cast<AKeep*>(GetDefault<AKeep>())->Purse,
                        &GetWorld()};
        Second.Things = {Loose};
    }

    void ExpectFurnished()
    {
        ASSERT_EQ(GetAll().size(), 2);
        const AKeep& First = Get(0);
        AKeep& Second = Get(1);
        EXPECT_EQ(First.GetName(), "First");
        EXPECT_EQ(First.GetActorLocation(), FVector(1.25, -2, 3e9));
        EXPECT_EQ(First.GetActorRotation(), FRotator(10, 20, 30));
        EXPECT_EQ(Second.GetOwner(), &First);
        EXPECT_EQ(First.Gold, -7);
        EXPECT_TRUE(First.bFlag && First.bBit && !Second.bBit);
        EXPECT_EQ(First.Small, INT8_MIN);
        EXPECT_EQ(First.Large, UINT64_MAX);
        EXPECT_EQ(First.Exact, 0.1f) << "Quantize is for the wire alone";
        EXPECT_EQ(First.Metal, EMetal::Gold);
        EXPECT_EQ(First.Text.View(), std::string("a\0\"\xff 世界", 11));
        EXPECT_EQ(First.Label.View(), "Label");
        EXPECT_EQ(First.Motto.ToString(), "Motto");
        EXPECT_EQ(First.Pose.GetScale3D(), FVector(4, 5, 6));
        EXPECT_EQ(First.Tree.Twigs[0].Twigs[0].Height, -3);
        EXPECT_TRUE(First.Tree.Twigs[0].Twigs[0].bGreen);
        EXPECT_EQ(First.Nothings.Num(), 2);
        EXPECT_EQ(First.Switches, TArray<bool>({false, true}));
        EXPECT_TRUE(First.Tags.Contains("a") && First.Tags.Contains("b"));
        EXPECT_EQ(First.Routes["home"][1], FVector(4, 5, 6));
        EXPECT_EQ(First.Grudges.FindRef(&Second), 9);
        EXPECT_EQ(First.Kind, AHero::StaticClass());
        EXPECT_EQ(First.Neighbour, &Second);
        EXPECT_EQ(First.Purse->Coins, 11);
        EXPECT_EQ(First.Purse->GetOwner(), &First);

        EXPECT_EQ(First.Plain, 0);
        EXPECT_EQ(First.Twice, -14) << "derived by PostLoad";
        EXPECT_EQ(First.Tree.Scratch, 7);
        EXPECT_EQ(First.Glow->Lumens, 0);

        ASSERT_EQ(Second.GetComponents().Num(), 3);
        const auto* Spare = CastChecked<UPurse>(Second.GetComponents()[2]);
        const auto* Loose = CastChecked<UTrinket>(Second.Things[0]);
        EXPECT_THAT(std::vector(First.Things.begin(), First.Things.end()),
                    ElementsAre(Spare, testing::NotNull(), Loose, nullptr, Second.Glow, GetDefault<AKeep>()->Purse,
                                &GetWorld()));
        EXPECT_TRUE(Spare->Coins == 12 && Spare->HasBegunPlay() && Spare->GetIsReplicated());
        EXPECT_EQ(CastChecked<UTrinket>(First.Things[1])->Charges, 13);
        EXPECT_EQ(First.Things[1]->GetOuter(), Spare);
        EXPECT_TRUE(Loose->Charges == 14 && Loose->Friend == Loose);
    }
};

TEST_F(SavingAWorld, BringsBackEveryKindOfValueAndNothingTransient)
{
    Start();
    Furnish();
    for (int32 Round = 0; Round < 2; ++Round)
    {
        Start();
        ExpectFurnished();
    }
    Get().SetActorLocation({});
    Join("Ada");
    EXPECT_EQ(Session->Converge(), "");
}

TEST_F(SavingAWorld, OpensFormat1)
{
    std::filesystem::copy_file(TROUPE_SAVES "/Format1.sqlite", File);
    std::ifstream Expected(TROUPE_SAVES "/Format1.json");
    EXPECT_EQ(FValue::FromJson(GetJson()), FValue::FromJson(std::string(std::istreambuf_iterator(Expected), {})));
    Start();
    ExpectFurnished();
    EXPECT_EQ(Join("Ada").Coins, 15);
}

TEST_F(SavingAWorld, RunsEveryPostLoadAndThenBeginPlayWithTheModeFirst)
{
    Start();
    Spawn("A");
    Spawn("B");
    EXPECT_FALSE(Get().WasRestored());
    Start();
    EXPECT_EQ(FString::Join(Story, ", "),
              "PostLoad A, PostLoad B, BeginPlay again mode, BeginPlay again A, BeginPlay again B");
    EXPECT_EQ(GetMode().Starts, 2);
    EXPECT_TRUE(GetWorld().GetGameState()->WasRestored());
    EXPECT_EQ(GetAll<AActor>().size(), 4);
    EXPECT_FALSE(Spawn().WasRestored());
}

TEST_F(SavingAWorld, KeepsIdsAndNamesAndNeverGivesThemOutAgain)
{
    Start();
    const FActorId Id = Spawn().GetActorId();
    const FString Name = Get().GetName();
    Save();
    const FActorId Unsaved = Spawn().GetActorId();
    Crash();
    EXPECT_EQ(Get().GetActorId(), Id);
    EXPECT_EQ(GetWorld().FindActor(Id), &Get());
    EXPECT_EQ(Get().GetName(), Name);
    for (int32 Count = 0; Count < 10; ++Count)
    {
        const AKeep& New = Spawn();
        EXPECT_TRUE(New.GetActorId() != Id && New.GetActorId() != Unsaved && New.GetName() != Name);
    }
}

TEST_F(SavingAWorld, GoesOnWithTheClockLifeSpansAndTicking)
{
    Start();
    Spawn().SetLifeSpan(3);
    AKeep& Spared = *GetWorld().SpawnActorDeferred<AKeep>(AKeep::StaticClass(), FTransform());
    Spared.InitialLifeSpan = 1;
    Spared.FinishSpawning(FTransform());
    Spared.SetLifeSpan(0);
    Spared.SetActorTickEnabled(false);
    Spared.Purse->SetComponentTickEnabled(false);
    Session->TickFor(1);
    Start();
    Start();
    EXPECT_NEAR(GetWorld().GetTimeSeconds(), 1, 1e-6);
    EXPECT_NEAR(Get(0).GetLifeSpan(), 2, 1e-3);
    EXPECT_TRUE(Get(0).IsActorTickEnabled());
    EXPECT_FALSE(Get(1).IsActorTickEnabled());
    Session->Tick();
    EXPECT_EQ(Get(0).Purse->Ticks, 1);
    EXPECT_EQ(Get(1).Purse->Ticks, 0);
    Session->TickFor(2.1);
    EXPECT_EQ(GetAll().size(), 1);
}

TEST_F(SavingAWorld, TakesALifeSpanThatIsSetBeforeBeginPlay)
{
    Start();
    Spawn<AMayfly>();
    Start();
    EXPECT_FLOAT_EQ(Get<AMayfly>().GetLifeSpan(), 1);
}

TEST_F(SavingAWorld, BringsBackAnActorWithManySubobjects)
{
    constexpr int32 Count = 1000;
    Start();
    AKeep& Keep = Spawn();
    for (int32 Index = 0; Index < Count; ++Index)
    {
        auto* Trinket = NewObject<UTrinket>(&Keep);
        Trinket->Charges = Index;
        Trinket->Friend = NewObject<UTrinket>(Trinket);
        Keep.Things.Add(Trinket);
    }
    Start();
    ASSERT_EQ(Get().Things.Num(), Count);
    for (int32 Index = 0; Index < Count; ++Index)
    {
        const UTrinket& Trinket = *CastChecked<UTrinket>(Get().Things[Index]);
        ASSERT_EQ(Trinket.Charges, Index);
        ASSERT_EQ(Trinket.Friend->GetOuter(), &Trinket);
    }
}

TEST_F(SavingAWorld, APointerToWhatIsGoneDoesNotFallBackOnTheConstructors)
{
    Start();
    Spawn().Purse = Spawn("Tent", &Join("Ada")).Purse;
    Save();
    Crash();
    EXPECT_EQ(Get().Purse, nullptr);
}

TEST_F(SavingAWorld, LeavesOutWhatIsTransientDestroyedOrUnfinished)
{
    Start();
    AKeep& Keep = Spawn();
    Keep.Things = {&Spawn<AFireArrow>(), &Spawn(),
                   GetWorld().SpawnActorDeferred<AKeep>(AKeep::StaticClass(), FTransform())};
    Keep.Things[1]->MarkAsGarbage();
    Keep.Purse->DestroyComponent();
    Start();
    Start();
    EXPECT_EQ(GetAll<AArrow>().size(), 0);
    ASSERT_EQ(GetAll().size(), 1);
    EXPECT_EQ(Get().Things, TArray<UObject*>({nullptr, nullptr, nullptr}));
    EXPECT_EQ(Get().Purse, nullptr);
    EXPECT_EQ(Get().FindComponentByClass<UPurse>(), nullptr);
}

TEST_F(SavingAWorld, TellsApartSubobjectsThatWereGivenOneName)
{
    Start();
    AKeep& Keep = Spawn();
    Keep.Things = {NewObject<UTrinket>(&Keep, "Ring"), NewObject<UTrinket>(&Keep, "Ring")};
    Cast<UTrinket>(Keep.Things[1])->Charges = 2;
    Start();
    EXPECT_EQ(CastChecked<UTrinket>(Get().Things[0])->Charges, 0);
    EXPECT_EQ(CastChecked<UTrinket>(Get().Things[1])->Charges, 2);
}

TEST_F(SavingAWorld, ASaveIfChangedPropertyFollowsItsDefaultUntilPlayChangesIt)
{
    Start();
    Spawn();
    Stop();
    SetClassDefault("RealmMode.Tax=20");
    SetClassDefault("Keep.Gold=1");
    Start();
    EXPECT_EQ(GetMode().Tax, 20);
    EXPECT_EQ(Get().Gold, 100);
    GetMode().Tax = 25;
    Stop();
    SetClassDefault("RealmMode.Tax=30");
    Start();
    EXPECT_EQ(GetMode().Tax, 25);
}

TEST_F(SavingAWorld, SavesAtItsIntervalAndOnRequest)
{
    Settings.Server.SaveIntervalSeconds = 2;
    Start();
    Spawn().Gold = 1;
    Session->TickFor(1.9);
    EXPECT_EQ(GetStats().SavesWritten, 0);
    Session->TickFor(2.4);
    EXPECT_EQ(GetStats().SavesWritten, 2);
    Get().Gold = 2;
    Crash();
    EXPECT_EQ(std::exchange(Get().Gold, 3), 1);
    EXPECT_EQ(Save(), "");
    EXPECT_GT(GetStats().LastSaveBytes, 0);
    Crash();
    EXPECT_EQ(Get().Gold, 3);
}

TEST_F(SavingAWorld, AGameThatOptsOutTouchesNoSave)
{
    Start(AFleetingMode::StaticClass());
    EXPECT_FALSE(Session->GetServer().HasSaves());
    EXPECT_THROW(Session->GetServer().Save(), FError);
    Stop();
    EXPECT_TRUE(std::filesystem::is_empty(Folder));

    Start();
    Spawn();
    Stop();
    SetClassDefault("RealmMode.bSaveWorld=false");
    Start();
    EXPECT_EQ(GetAll().size(), 0);
    Join("Ada").Coins = 5;
    Stop();
    ResetClassDefaults();
    Start();
    EXPECT_EQ(GetAll().size(), 1);
    EXPECT_EQ(Join("Ada").Coins, 5);
}

TEST_F(SavingAWorld, IsPrintedAsJson)
{
    Start();
    EXPECT_EQ(FValue::FromJson(GetJson()).ToJson(), R"({"format":1,"world":null,"players":[]})");
    Furnish();
    const std::string SecondId = std::to_string(static_cast<uint64>(Get(1).GetActorId()));
    Join("A\"da: 世界").Coins = 15;
    Save();
    const FValue Json = FValue::FromJson(GetJson());
    const FValue& First = Json["world"]["objects"][2];
    EXPECT_EQ(First["class"], "AKeep");
    EXPECT_EQ(First["properties"]["Exact"].ToJson(), "0.1");
    EXPECT_EQ(First["properties"]["Metal"], "Gold");
    EXPECT_EQ(First["properties"]["Neighbour"], SecondId);
    EXPECT_EQ(First["properties"]["Things"][0].ToJson(), R"({"id":")" + SecondId + R"(","path":["Spare"]})");
    EXPECT_EQ(First["properties"].Find("Twice"), nullptr);
    EXPECT_EQ(Json["players"][0]["name"], "A\"da: 世界");
    EXPECT_THAT(Json["players"][0]["objects"].ToJson(), HasSubstr(R"("Coins":15)"));
}
}
