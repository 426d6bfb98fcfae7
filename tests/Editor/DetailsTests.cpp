#include "EditorFixture.h"

namespace Troupe::Testing
{
using EditorDetails = FEditorTest;

TEST_F(EditorDetails, APropertyComesWithItsCategoryCommentAndClamps)
{
    const FValue Details = Ask("GET", PathOf(Turret()));

    EXPECT_EQ(Details["tooltip"].AsString(), "Shoots at what comes near.");
    EXPECT_EQ(Named(Details["properties"], "TotalDamage").ToJson(),
              R"({"name":"TotalDamage","category":"Damage","tooltip":"The damage of one burst.","meta":{},)"
              R"("editable":true,"replicated":true,"transient":false,"type":{"kind":"integer","name":"int32"},)"
              R"("min":0.0,"max":10000.0,"value":200})");
    EXPECT_EQ(Named(Details["functions"], "Fire")["parameters"].ToJson(),
              R"([{"name":"Shots","type":{"kind":"integer","name":"int32"}}])");
    const FValue Body = Named(Details["components"], "Body");
    EXPECT_EQ(ValueOf(Body, "SphereRadius"), "60.0");
    EXPECT_TRUE(Named(Body["properties"], "RelativeLocation").IsNull());
    EXPECT_EQ(Named(Ask("GET", PathOf(Clock()))["properties"], "Ticks")["category"].AsString(), "AClock");
}

TEST_F(EditorDetails, SpecifiersDecideWhatEachScopeShows)
{
    const auto Summarize = [&](const std::string& Path)
    {
        const FValue Properties = Ask("GET", Path)["properties"];
        std::string Summary;
        for (const char* Name : {"Small", "Gauge", "ByClass", "ByInstance", "OfClass", "LastEdited", "Secret"})
        {
            const FValue Property = Named(Properties, Name);
            Summary += Property.IsNull() ? "- " : Property["editable"].AsBool() ? "edit " : "read ";
        }
        return Summary;
    };
    EXPECT_EQ(Summarize(PathOf(Sampler())), "edit read - edit - read - ");
    EXPECT_EQ(Summarize("/api/classes/ASampler"), "edit read edit - read - - ");
}

TEST_F(EditorDetails, EveryKindOfValueIsShown)
{
    const FValue Details = Ask("GET", PathOf(Sampler()));
    for (const auto& [Name, Json] : std::vector<std::pair<std::string, std::string>>{
             {"bPacked", "false"},
             {"Debt", R"("-9007199254740993")"},
             {"Chance", "0.1"},
             {"Season", R"("Spring")"},
             {"Motto", R"("Measure twice")"},
             {"Welcome", R"({"Namespace":"Workshop","Key":"Welcome","Source":"Come in"})"},
             {"Prize", R"({"Item":"None","Count":1,"Wear":0})"},
             {"Badges", R"(["Tin"])"},
             {"Prices", R"([{"Key":"Tea","Value":3}])"},
             {"Target", '"' + IdOf(Turret()) + '"'},
             {"Gauge", '"' + IdOf(Sampler()) + ".Gauge\""},
             {"TurretClass", R"("None")"}})
    {
        EXPECT_EQ(ValueOf(Details, Name), Json) << Name;
    }
    EXPECT_EQ(Details["names"][IdOf(Sampler()) + ".Gauge"].AsString(), "Sampler.Gauge");
    EXPECT_EQ(Named(Details["properties"], "Prices")["type"]["name"].AsString(), "TMap<FString, int32>");
    EXPECT_EQ(Named(Details["properties"], "Season")["type"]["values"].AsArray().size(), 4U);
    EXPECT_EQ(Named(Details["structs"]["FWorkshopBranch"], "Branches")["type"]["element"]["name"].AsString(),
              "FWorkshopBranch");
    EXPECT_FALSE(Named(Details["structs"]["FWorkshopLoot"], "Wear")["editable"].AsBool());
}

TEST_F(EditorDetails, AHugeValueIsLeftOut)
{
    Sampler().Dials.SetNum(10'000);

    const FValue Dials = Named(Ask("GET", PathOf(Sampler()))["properties"], "Dials");

    EXPECT_TRUE(Dials["value"].IsNull());
    EXPECT_FALSE(Dials["editable"].AsBool());
}

TEST_F(EditorDetails, EveryClassIsListedAndItsDefaultsShown)
{
    const FValue Classes = Ask("GET", "/api/classes")["classes"];

    EXPECT_EQ(Named(Classes, "AHeavyTurret").ToJson(),
              R"({"name":"AHeavyTurret","super":"ATurret","tooltip":"","spawnable":true,)"
              R"("blueprintable":true,"blueprint":false,"writes_file":false})");
    EXPECT_FALSE(Named(Classes, "AWorkshopMode")["spawnable"].AsBool());
    EXPECT_FALSE(Named(Classes, "UGaugeComponent")["spawnable"].AsBool());
    for (const FValue& Class : Classes.AsArray())
    {
        const std::string Name = Class["name"].AsString();
        EXPECT_EQ(Refusal("GET", "/api/classes/" + Name), Name == "UInterface" ? "422 UInterface is abstract" : "200 ");
    }
    EXPECT_EQ(Refusal("GET", "/api/classes/ANothing"), "404 there is no class named ANothing");
    EXPECT_EQ(Refusal("GET", "/api/actors/999"), "404 no actor has the id 999");
}
}
