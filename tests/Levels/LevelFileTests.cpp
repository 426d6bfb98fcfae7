#include "TrailFixture.h"

#include <absl/strings/str_replace.h>

using namespace Troupe;
using testing::HasSubstr;

namespace
{
class LevelFiles : public FTrailFixture
{
protected:
    static std::string ReadSample()
    {
        std::ifstream File(TROUPE_LEVELS "/Format1.toml");
        return {std::istreambuf_iterator<char>(File), {}};
    }

    /// Why the running server refuses the text.
    std::string Refuse(const std::string& Text)
    {
        Write("Bad.toml", Text);
        const std::string Error = ErrorOf([&] { Session->GetServer().Travel("Bad"); });
        EXPECT_EQ(GetWorld().GetMapName(), "Meadow");
        EXPECT_EQ(TakeLog(), "");
        return absl::StrReplaceAll(Error, {{Folder.string() + '/', ""}});
    }

    void StartWithFolder()
    {
        Settings.Server.LevelDirectory = Folder;
        Start();
        TakeLog();
    }
};
}

TEST_F(LevelFiles, TheSampleOfFormat1SetsEveryTypeOfValue)
{
    StartIn(ReadSample());
    const AShowcase& All = *Find<AShowcase>("Everything");
    ACairn* Far = Find("Far");
    EXPECT_EQ(All.GetActorLocation(), FVector(100, -200.5, 300));
    EXPECT_EQ(All.GetActorRotation(), FRotator(0, 90, 0));
    EXPECT_EQ(All.GetActorScale3D(), FVector(1, 2, 3));
    EXPECT_TRUE(All.bOpen && All.bLit);
    EXPECT_EQ(All.Tiny, -128);
    EXPECT_EQ(All.Count, 16U);
    EXPECT_EQ(All.Huge, UINT64_MAX);
    EXPECT_EQ(All.Ratio, 0.25f);
    EXPECT_EQ(All.Exact, 0.1);
    EXPECT_EQ(All.Title, "Säulenhalle 柱");
    EXPECT_EQ(All.Tag, FName("North"));
    EXPECT_EQ(All.Greeting, FText::FromString("Hello"));
    EXPECT_EQ(All.Farewell, FText::AsLocalizable("Trail", "Bye", "Goodbye"));
    EXPECT_EQ(All.Season, ETrailSeason::Winter);
    EXPECT_EQ(All.Cell, FIntPoint(3, -4));
    EXPECT_EQ(All.Pose.GetLocation(), FVector(1, 2, 3));
    EXPECT_EQ(All.Pose.GetRotation().Z, 1);
    EXPECT_EQ(All.Pack.Label, "Rope");
    EXPECT_EQ(All.Pack.Weight, 6) << "a member that is left out keeps the class's value";
    ASSERT_EQ(All.Packs.Num(), 2);
    EXPECT_EQ(std::tuple(All.Packs[0].Weight, All.Packs[0].Keeper, All.Packs[1].Weight), std::tuple(4, Far, 1));
    EXPECT_EQ(All.Grid, (TArray<TArray<int32>>{{1, 2}, {}, {3}}));
    EXPECT_TRUE(All.Seasons.Num() == 2 && All.Seasons.Contains(ETrailSeason::Winter));
    EXPECT_EQ(All.Prices.FindRef("Dried figs"), 5);
    EXPECT_EQ(All.Notes.FindRef(-1), "below");
    EXPECT_EQ(All.Guards.FindRef(ETrailSeason::Winter), Far);
    EXPECT_EQ(All.Heights.FindRef(FIntPoint(1, 2)), 9.5f);
    EXPECT_EQ(All.Kind.Get(), ACairn::StaticClass());
    EXPECT_EQ(All.NoKind.Get(), nullptr);
    EXPECT_EQ(All.Next, Far);
    EXPECT_EQ(All.Itself, &All);
    EXPECT_EQ(All.Nobody, nullptr);
    EXPECT_EQ(All.FarLamp, Far->Lamp);
    EXPECT_EQ(All.Recipe, GetDefault<ULamp>());
    EXPECT_EQ(All.OnlyHere, 8);
    EXPECT_EQ(All.NetPriority, 2);
    EXPECT_EQ(Far->Lamp->Oil, 55);
    EXPECT_EQ(Find("Cairn#1")->Lamp->Oil, 10);
}

TEST_F(LevelFiles, AByteOrderMarkAndCarriageReturnsChangeNothing)
{
    StartIn("\xEF\xBB\xBF" + absl::StrReplaceAll(ReadSample(), {{"\n", "\r\n"}}));
    EXPECT_EQ(Find<AShowcase>("Everything")->Title, "Säulenhalle 柱");
    EXPECT_EQ(Find("Far")->Lamp->Oil, 55);
}

TEST_F(LevelFiles, TheFirstBuiltInLevelIsPlacedBeforePlayBegins)
{
    Start();
    EXPECT_EQ(TakeLog(), "play begins in Meadow; Summit begins; ");
    EXPECT_EQ(Find("Summit")->Height, 70) << "PostLoad sees the level's values";
    EXPECT_THAT(Session->GetServer().GetLevels(), testing::ElementsAre("Cave", "Meadow"));

    Start(ALamplighterMode::StaticClass());
    EXPECT_EQ(GetWorld().GetMapName(), "") << "another game's levels are not this one's";
}

TEST_F(LevelFiles, AFaultInAValueNamesFileAndLine)
{
    StartWithFolder();
    const std::vector<std::pair<std::string, std::string>> Cases{
        {"Titel = 'a'", "unknown AShowcase property 'Titel'; the nearest is 'Title'"},
        {"Hidden = 1", "AShowcase::Hidden is neither EditAnywhere nor EditInstanceOnly, so a level cannot set it"},
        {"OnlyByClass = 1", "AShowcase::OnlyByClass is neither"},
        {"Pack = { Wear = 1 }", "FTrailPack::Wear is neither"},
        {"bOpen = 1", "properties.bOpen has to be true or false"},
        {"Tiny = 128", "properties.Tiny does not fit its type, int8"},
        {"Tiny = 1.0", "Tiny has to be a whole number"},
        {"Tiny = '1'", "Tiny has to be a whole number"},
        {"Count = -1", "Count does not fit its type, uint32"},
        {"Huge = -1", "Huge does not fit its type, uint64"},
        {"Huge = '18446744073709551616'", "Huge has to be a whole number"},
        {"Ratio = 1e39", "Ratio does not fit its type, float"},
        {"Ratio = nan", "Ratio has to be a number"},
        {"Exact = true", "Exact has to be a number"},
        {"Title = 2020-01-01", "Title has to be text in quotes"},
        {"Greeting = 1", "Greeting has to be text in quotes"},
        {"Season = 'Wintr'", "unknown ETrailSeason 'Wintr'; the nearest is 'Winter'"},
        {"Cell = [1]", "Cell has to be a table, or an array of 2 numbers"},
        {"Cell = { X = 1, x = 2 }", "properties.Cell.X is set twice"},
        {"Pack = [1]", "Pack has to be a table"},
        {"Packs = [{}, { Weight = 'a' }]", "properties.Packs[1].Weight has to be a whole number"},
        {"Grid = 1", "Grid has to be an array"},
        {"Seasons = ['Winter', 'winter']", "Seasons has the same key twice"},
        {"Prices = { Tea = 1, tea = 2 }", "Prices has the same key twice"},
        {"Notes = { one = 'a' }", "the key of properties.Notes['one'] has to be a whole number"},
        {"Heights = [{ Key = [1, 2] }]", "Heights[0] has to be a table of Key and Value"},
        {"Kind = 'AMist'", "AMist does not derive from ACairn"},
        {"Kind = 'Carn'", "unknown class 'Carn'; the nearest is 'ACairn'"},
        {"Next = 'Shw'", "unknown actor 'Shw'; the nearest is 'Show'"},
        {"Next = 'Show'", "Next has to lead to ACairn, but 'Show' is of the class AShowcase"},
        {"FarLamp = 'Show.Lamp'", "unknown AShowcase component 'Lamp'; there are none"},
        {"Recipe = 'Default__UWick'", "UWick does not derive from ULamp"},
    };
    for (const auto& [Line, Cause] : Cases)
    {
        const std::string Error =
            Refuse("format = 1\n[[actors]]\nclass = 'AShowcase'\nname = 'Show'\n[actors.properties]\n" + Line);
        EXPECT_THAT(Error, testing::AllOf(testing::StartsWith("Bad.toml:6: "), HasSubstr(Cause)));
    }
}

TEST_F(LevelFiles, AFaultInTheStructureNamesFileAndLine)
{
    StartWithFolder();
    const std::string Cairn = "format = 1\n[[actors]]\nclass = 'ACairn'\n";
    const std::vector<std::pair<std::string, std::string>> Cases{
        {"", ":1: a level has to start with format = 1"},
        {"\nformat = 2\nnovelty = 1", ":2: this build reads only format = 1"},
        {"format = 1\n[[actor]]", ":2: unknown key 'actor'; the nearest is 'actors'"},
        {"format = 1\n[actors]", ":2: each actor has to start with [[actors]]"},
        {"format = 1\nactors = [1]", ":2: an actor has to be a table"},
        {"format = 1\n\n[[actors]]", ":3: an actor needs a class"},
        {"format = 1\n= 3", ":2: this is not TOML in UTF-8"},
        {Cairn + "[[actors]]\nclass = 'Crain'", ":5: unknown class 'Crain'; the nearest is 'ACairn'"},
        {Cairn + "[[actors]]\nclass = 'ULamp'", ":5: ULamp does not derive from AActor"},
        {Cairn + "[[actors]]\nclass = 'AMirage'", ":5: AMirage is abstract"},
        {Cairn + "[[actors]]\nclass = 'ATrailMode'", ":5: ATrailMode is made by the server"},
        {Cairn + "name = 'A'\n[[actors]]\nclass = 'AMist'\nname = 'a'", ":7: another actor is named 'a'"},
        {Cairn + "[[actors]]\nclass = 'ASignpost'\ncomponents.Post.RelativeLocation = [1, 2, 3]",
         ":6: a root component is placed by its actor's location"},
        {Cairn + "name = 'A.B'", ":4: a name is 1 to 64 bytes"},
        {Cairn + "name = 'None'", ":4: a name is 1 to 64 bytes"},
        {Cairn + "Stones = 3", "and properties go under [actors.properties]"},
        {Cairn + "location = [1, 2]", ":4: location has to be a table, or an array of 3 numbers"},
        {Cairn + "scale = [1, inf, 1]", ":4: scale has to be finite"},
        {Cairn + "[actors.components.Lmp]", ":4: unknown ACairn component 'Lmp'; the nearest is 'Lamp'"},
        {Cairn + "components.Lamp.Oil = 101", ":4: Lamp.Oil has to be at most 100"},
        {Cairn + "components.Lamp.Oil = -1", ":4: Lamp.Oil has to be at least 0"},
        {Cairn + "components.Lamp.Oil = 1\ncomponents.lamp.Oil = 2", ":5: the component 'lamp' is there twice"},
        {Cairn + "properties.\"\\u001b[2J\" = 1", R"(:4: unknown ACairn property '\u001b[2J')"},
    };
    for (const auto& [Text, Cause] : Cases)
    {
        EXPECT_THAT(Refuse(Text), testing::AllOf(testing::StartsWith("Bad.toml:"), HasSubstr(Cause)));
    }
}

TEST_F(LevelFiles, WhatIsPastALimitIsRefused)
{
    const auto Repeat = [](const std::string& Text, int32 Times)
    {
        std::string Run;
        for (; Times > 0; --Times)
        {
            Run += Text;
        }
        return Run;
    };
    StartWithFolder();
    EXPECT_EQ(Refuse(std::string((32 << 20) + 1, '#')), "Bad.toml is over 32 MiB, which is too much for a level");
    EXPECT_EQ(Refuse("format = 1\n" + Repeat("[[actors]]\n", 100'001)),
              "Bad.toml:100002: a level can have at most 100,000 actors");
    EXPECT_EQ(Refuse("format = 1\nactors = [" + Repeat("{},", 100'001) + "]"),
              "Bad.toml:2: a level can have at most 100,000 actors");
    EXPECT_THAT(Refuse("format = 1\n" + Repeat("1.", 300) + "1 = 1"),
                HasSubstr(":2: a line can have at most 100 dots"));
    // The deepest tables that the limits let through.
    const std::string Key = Repeat("1.1 .", 100) + "a";
    EXPECT_THAT(Refuse("format = 1\na = " + Repeat("[\n{" + Key + "=", 127) + "1" + Repeat("}]", 127)),
                HasSubstr(":2: unknown key 'a'"));

    StartIn("format = 1\n[[actors]]\nclass = 'AShowcase'\nname = 'Show'\nproperties.Packs = [" +
            Repeat("{ Label = '0.5' },", 500) + "]");
    EXPECT_EQ(Find<AShowcase>("Show")->Packs.Num(), 500) << "decimal points do not count";
}

TEST_F(LevelFiles, AFolderAddsAndReplacesLevelsAndIsReadAtEachTravel)
{
    const std::string Text = "format = 1\n[[actors]]\nclass = 'ACairn'\nname = 'Mine'\nproperties.Stones = ";
    Write("Meadow.toml", Text + "30");
    StartWithFolder();
    EXPECT_EQ(Find("Mine")->Stones, 30);

    Write("Höhle 2.toml", Text + "40");
    Session->GetServer().Travel("Höhle 2");
    EXPECT_EQ(Find("Mine")->Stones, 40);
    EXPECT_THAT(Session->GetServer().GetLevels(), testing::ElementsAre("Cave", "Höhle 2", "Meadow"));
}

TEST_F(LevelFiles, ANameCannotLeadOutOfTheFolder)
{
    Write("Outside.toml", "format = 1");
    Write("levels/below/Deep.toml", "format = 1");
    Settings.Server.LevelDirectory = Folder / "levels";
    Start();
    for (const std::string& Name : {std::string("../Outside"), (Folder / "Outside").string(), std::string("below/Deep"),
                                    std::string("Cave\0", 5), std::string()})
    {
        EXPECT_THAT(ErrorOf([&] { Session->GetServer().Travel(Name); }), testing::StartsWith("unknown level"));
    }
}

TEST_F(LevelFiles, AServerDoesNotStartWithoutItsLevelOrFolder)
{
    Settings.Server.Level = "Cav";
    EXPECT_EQ(ErrorOf([&] { Start(); }), "unknown level 'Cav'; the nearest is 'Cave'");
    Settings.Server.LevelDirectory = Folder / "missing";
    EXPECT_THAT(ErrorOf([&] { Start(); }), HasSubstr("missing: No such file or directory"));
}

TEST_F(LevelFiles, AnActorWhoseConstructorThrowsIsLeftOut)
{
    StartIn("format = 1\nactors = [{ class = 'ARockfall', name = 'Rocks' },"
            "{ class = 'AShowcase', name = 'Show', properties.Nobody = 'Rocks' }]");
    EXPECT_TRUE(Log.Contains("placing Rocks of World threw: rocks"));
    EXPECT_EQ(Find<AShowcase>("Show")->Nobody, nullptr);
}

TEST_F(LevelFiles, QueriesFindAPlacedShapeWhereTheFileSaysUntilATravel)
{
    StartIn("format = 1\n[[actors]]\nclass = 'ASignpost'\nname = 'Sign'\nlocation = [1000, 0, 0]\n"
            "rotation = [0, 90, 0]\nproperties.Towards = 'Sign'\n"
            "components.Knob = { RelativeLocation = [500, 0, 0], SphereRadius = 100 }");
    ASignpost* Sign = Find<ASignpost>("Sign");
    EXPECT_EQ(Sign->Towards.Get(), Sign);
    EXPECT_EQ(GetWorld().OverlapSphere(FVector(1000, 595, 0), 1), TArray<AActor*>{Sign});
    EXPECT_EQ(GetWorld().OverlapSphere(FVector(1000, 605, 0), 1).Num(), 0);
    Session->GetServer().Travel("Cave");
    EXPECT_EQ(GetWorld().OverlapSphere(FVector(1000, 595, 0), 1).Num(), 0);
}

TEST_F(LevelFiles, PlayersStartAtEachPlayerStartInTurn)
{
    Start();
    EXPECT_EQ(GetHiker(Session->Join("Ada")).GetActorLocation(), FVector(100, 0, 0));
    const AHiker& Bob = GetHiker(Session->Join("Bob"));
    EXPECT_EQ(Bob.GetActorLocation(), FVector(200, 0, 0));
    EXPECT_NEAR(Bob.GetActorRotation().Yaw, 90, 1e-6);
    EXPECT_EQ(GetMode().FindPlayerStart(nullptr, "Gate"), Find<AActor>("PlayerStart#2"));

    Find<AActor>("PlayerStart#1")->Destroy();
    EXPECT_EQ(GetHiker(Session->Join("Cyd")).GetActorLocation(), FVector(200, 0, 0));
    Find<AActor>("PlayerStart#2")->Destroy();
    EXPECT_EQ(GetHiker(Session->Join("Dot")).GetActorLocation(), FVector());
}
