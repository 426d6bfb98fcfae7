#include "EditorFixture.h"

#include <absl/strings/str_replace.h>

namespace Troupe::Testing
{
using EditorLevels = FEditorTest;

TEST_F(EditorLevels, ASavedLevelLoadsBackToTheSameWorld)
{
    // Ids differ from one world to the next, so pointers are compared by their names.
    const auto Survey = [&]
    {
        std::vector<std::string> Actors;
        for (AActor* Actor : TActorRange<AActor>(&World()))
        {
            Sampler().LastEdited = NAME_None;
            if (const FValue Details = Ask("GET", PathOf(*Actor)); Details["placed"].AsBool())
            {
                std::vector<std::pair<std::string, std::string>> Names{{'"' + IdOf(*Actor) + '"', "self"}};
                for (const auto& [Reference, Name] : Details["names"].AsObject())
                {
                    Names.emplace_back('"' + Reference + '"', Name.ToJson());
                }
                Actors.push_back(absl::StrReplaceAll(Details.ToJson(), Names));
            }
        }
        return Actors;
    };
    Ask("PATCH", "/api/classes/ATurret", R"({"properties": {"DamageTimeInSeconds": 4}})");
    const FValue Spawned = Ask("POST", "/api/actors", R"({"class": "AHeavyTurret", "name": "\"Zoë\" #1",
        "location": [0.1, -1e-7, 1e21], "rotation": [10, 20, 30], "scale": [2, 2, 2],
        "components": {"Body": {"SphereRadius": 0.3, "ObjectType": "ECC_Pawn"}}})");
    Edit(Sampler(), R"("bPacked": true, "Debt": "-9223372036854775808", "Seed": "18446744073709551615", "Chance": 0.7,
        "Range": "Infinity", "Season": "Autumn", "Title": "\\ \" \n \u0000 \u007f '')" +
                        std::string(150, '.') +
                        R"(", "Motto": {"Namespace": "N", "Key": "K", "Source": "S"}, "Welcome": "", "Key": "None",
        "Mount": {"Translation": {"Z": 4}}, "Tree": {"Branches": [{"Label": "b"}]}, "Badges": [], "Tags": ["x"],
        "Prices": {"Green tea": 1, "": 2}, "TurretClass": "ATurret", "Target": )" +
                        Spawned["id"].ToJson() + R"(, "Watched": ")" + IdOf(Sampler()) + ".Gauge\"");
    Ask("DELETE", PathOf(Clock()));
    const std::vector<std::string> Before = Survey();

    const FValue Level = Ask("GET", "/api/level");
    ResetClassDefaults();
    Start({.Level = "Saved", .LevelTexts = {{"Saved", Level["toml"].AsString()}}});

    EXPECT_EQ(Level["warnings"].ToJson(), "[]");
    EXPECT_EQ(Before.size(), 4U);
    EXPECT_EQ(Survey(), Before);
}

TEST_F(EditorLevels, ItHoldsOnlyWhatDiffersAndNoPlayers)
{
    Session->Join("Ada");
    World().SpawnActor<AGhost>();
    Ask("DELETE", PathOf(Sampler()));
    Edit(Turret(), R"("TotalDamage": 300)");

    const FValue Level = Ask("GET", "/api/level");

    EXPECT_EQ(Level["name"].AsString(), "Bench");
    EXPECT_THAT(Level["toml"].AsString(), HasSubstr(R"(
[[actors]]
class = "ATurret"
name = "Turret"
location = [400.0, 300.0, 0.0]
rotation = [0.0, 45.0, 0.0]

[actors.properties]
TotalDamage = 300

[[actors]]
)"));
    EXPECT_EQ(Level["actors"].AsInt64(), 3);
    EXPECT_EQ(Ask("GET", "/api/level?spawned=true")["actors"].AsInt64(), 4);
}

TEST_F(EditorLevels, WhatTheFormatCannotHoldIsWarnedOfAndTheRestLoads)
{
    World().SpawnActor<AGhost>({.Name = "Clock"});
    Sampler().Target = World().GetAuthGameMode();
    Sampler().Chance = 2;
    Sampler().Range = NAN;
    Sampler().Season = static_cast<EWorkshopSeason>(9);
    Sampler().Small = 1;
    NewObject<UGaugeComponent>(&Sampler(), "Spare")->RegisterComponent();

    const FValue Level = Ask("GET", "/api/level?spawned=true");
    Start({.Level = "Saved", .LevelTexts = {{"Saved", Level["toml"].AsString()}}});

    for (const char* Warning : {"Clock: it is named Renamed#1", "Chance is left out", "Range is left out",
                                "Season is left out", "Target is None in place of", "Sampler.Spare: it is left out"})
    {
        EXPECT_THAT(Level["warnings"].ToJson(), HasSubstr(Warning));
    }
    EXPECT_EQ(Sampler().Small, 1);
}

TEST_F(EditorLevels, AnEditedDefaultThatNoActorCarriesIsWarnedOf)
{
    Ask("PATCH", "/api/classes/ASampler", R"({"properties": {"ByClass": 4, "Small": 1}})");
    Ask("PATCH", "/api/classes/AHeavyTurret", R"({"components": {"Body": {"SphereRadius": 5}}})");

    EXPECT_EQ(
        Ask("GET", "/api/level")["warnings"].ToJson(),
        R"(["the edited default ASampler.ByClass is not in the level: keep it with --set ASampler.ByClass=4",)"
        R"("the edited default AHeavyTurret.Body.SphereRadius is not in the level: keep it in the constructor"])");
}

TEST_F(EditorLevels, ItIsWrittenWhereTheServerCanTravelToIt)
{
    const FLevelFolder Folder;
    EXPECT_THAT(Refusal("POST", "/api/level", R"({"name": "Yard"})"), HasSubstr("409 the server has no folder"));
    Start({.LevelDirectory = Folder.Path});

    EXPECT_EQ(Ask("POST", "/api/level", R"({"name": "Yard"})")["file"].AsString(), Folder.Path + "/Yard.toml");
    Edit(Turret(), R"("TotalDamage": 300)");
    EXPECT_THAT(Refusal("POST", "/api/level", R"({"name": "Yard"})"), HasSubstr("exists already"));
    EXPECT_THAT(Refusal("POST", "/api/level", R"({"name": "../Yard"})"), HasSubstr("422 a level's name"));
    Ask("POST", "/api/level", R"({"name": "Yard", "overwrite": true})");
    Edit(Turret(), R"("TotalDamage": 1)");

    Ask("POST", "/api/travel", R"({"level": "Yard"})");
    EXPECT_EQ(Turret().DamagePerSecond, 300);
}

TEST_F(EditorLevels, WhatWasPlacedIsStillKnownAfterARestart)
{
    const FLevelFolder Folder;
    Start({.DataDirectory = Folder.Path});
    World().SpawnActor<AGhost>();
    Ask("POST", "/api/actors", R"({"class": "AGhost"})");
    const std::string Before = Ask("GET", "/api/level")["toml"].AsString();

    Start({.DataDirectory = Folder.Path});

    EXPECT_THAT(Before, HasSubstr("Ghost#1"));
    EXPECT_EQ(Ask("GET", "/api/level")["toml"].AsString(), Before);
    Session.reset();
}
}
