#include "EditorFixture.h"

#include <Troupe/Editor/Census.h>
#include <Troupe/Internal/WorldAccess.h>

namespace Troupe::Testing
{
using EditorOutliner = FEditorTest;

TEST_F(EditorOutliner, ItSearchesAndPages)
{
    const auto List = [&](const std::string& Query)
    {
        const FValue Page = Ask("GET", "/api/actors?" + Query);
        std::string Names = Page["total"].ToJson() + ':';
        std::ranges::for_each(Page["actors"].AsArray(),
                              [&](const FValue& Row) { Names += ' ' + Row["name"].AsString(); });
        return Names;
    };
    Ask("POST", "/api/actors", R"({"class": "AHeavyTurret", "name": "North Gate"})");
    Ask("POST", "/api/actors", R"({"class": "AClock", "name": "Gatehouse"})");

    EXPECT_EQ(List("search=GATE"), "2: North Gate Gatehouse");
    EXPECT_EQ(List("search=gate%20heavy"), "1: North Gate");
    EXPECT_EQ(List("class=ASampler&search=" + IdOf(Sampler())), "1: Sampler");
    EXPECT_EQ(List("class=ATurret&offset=1&limit=5"), "2: North Gate");
    EXPECT_EQ(List("class=ATurret&limit=1"), "2: Turret");
    EXPECT_EQ(Ask("GET", "/api/actors?search=gate&class=AClock")["classes"].ToJson(),
              R"([{"name":"AClock","count":1},{"name":"AHeavyTurret","count":1}])");
    Ask("DELETE", PathOf(Turret()));
    EXPECT_EQ(List("class=ATurret"), "1: North Gate");
    EXPECT_THAT(Refusal("GET", "/api/actors?limit=1001"), HasSubstr("400 the parameter limit"));
    EXPECT_THAT(Refusal("GET", "/api/actors?serch=a"), HasSubstr("400 this route has no parameter"));
}

TEST_F(EditorOutliner, TheMapListsRareClassesAndCountsTheRest)
{
    for (int32 Index = 0; Index < 50; ++Index)
    {
        World().SpawnActor<AGhost>(FVector(Index < 20 ? 1001 : -1001, 5, 0));
    }
    World().SpawnActor<AGhost>(FVector(NAN, 1e300, 0));

    const FValue Map = Ask("GET", "/api/map?min_x=-2000&min_y=0&max_x=2000&max_y=250&limit=20");

    EXPECT_EQ(Named(Map["actors"], "Turret")["radius"].AsDouble(), 60) << "its centre is outside, but it reaches in";
    EXPECT_TRUE(Named(Map["actors"], "Clock").IsNull());
    EXPECT_EQ(Map["cell_size"].AsInt64(), 32);
    EXPECT_EQ(Map["cells"].ToJson(), "[[-1024,0,30],[992,0,20]]");
    EXPECT_EQ(Map["total"].AsUInt64(), 50 + Map["actors"].AsArray().size());
    EXPECT_EQ(Ask("GET", "/api/map?limit=0")["total"].AsInt64(), Ask("GET", "/api/actors")["total"].AsInt64());
    EXPECT_EQ(Refusal("GET", "/api/map?min_x=1&max_x=0"), "400 min_x is above max_x");
    EXPECT_THAT(Refusal("GET", "/api/map?min_y=nan"), HasSubstr("400"));
}

TEST_F(EditorOutliner, ACensusHasEachSurvivorOnceThoughActorsAreFreedBetweenItsSlices)
{
    std::vector<AActor*> Ghosts(200);
    std::ranges::generate(Ghosts, [&] { return World().SpawnActor<AGhost>(); });
    const FRandomStream Random(1);

    Editor::FCensus Census;
    while (!Census.Continue(World(), 16))
    {
        std::erase_if(Ghosts, [&](AActor* Ghost) { return Random.RandRange(0, 19) == 0 && Ghost->Destroy(); });
        Internal::FWorldAccess::CollectGarbage(World(), true);
        World().SpawnActor<AGhost>();
    }

    const FValue Rows = FValue::Object(Census.List({}, 0, 1000))["actors"];
    ASSERT_THAT(Ghosts.size(), testing::AllOf(testing::Gt(50U), testing::Lt(180U)));
    for (const AActor* Ghost : Ghosts)
    {
        EXPECT_EQ(std::ranges::count_if(Rows.AsArray(), [&](const FValue& Row) { return Row["id"] == IdOf(*Ghost); }),
                  1);
    }
}
}
