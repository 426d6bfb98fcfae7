#include "EditorFixture.h"

namespace Troupe::Testing
{
using EditorEdits = FEditorTest;

TEST_F(EditorEdits, ADerivedValueFollowsAndReplicatesFromADormantActor)
{
    Turret().SetNetDormancy(DORM_DormantAll);
    const FTestClient& Ada = Session->Join("Ada");
    ASSERT_EQ(Session->Converge(), "");
    EXPECT_EQ(ValueOf(Ask("GET", PathOf(Turret())), "DamagePerSecond"), "200.0");

    Edit(Turret(), R"("TotalDamage": 300)");
    EXPECT_EQ(ValueOf(Edit(Turret(), R"("DamageTimeInSeconds": 2)"), "DamagePerSecond"), "150.0");

    Session->TickFor(0.2);
    EXPECT_EQ(Ada.Find(&Turret())->DamagePerSecond, 150);
}

TEST_F(EditorEdits, EveryKindOfValueCanBeSet)
{
    const std::vector<std::pair<std::string, std::string>> Values{
        {"bPacked", "true"},
        {"Debt", R"("-9223372036854775808")"},
        {"Seed", R"("18446744073709551615")"},
        {"Range", R"("-Infinity")"},
        {"Season", R"("Winter")"},
        {"Title", R"("Zoë \"\n")"},
        {"Welcome", R"("Go away")"},
        {"Tree", R"({"Label":"a","Branches":[{"Label":"b","Branches":[]}]})"},
        {"Badges", R"(["Gold","Lead"])"},
        {"Prices", R"([{"Key":"Jam","Value":4}])"},
        {"Target", R"("None")"},
        {"Watched", '"' + IdOf(Sampler()) + ".Gauge\""},
        {"TurretClass", R"("AHeavyTurret")"}};
    for (const auto& [Name, Json] : Values)
    {
        EXPECT_EQ(ValueOf(Edit(Sampler(), FValue(Name).ToJson() + ':' + Json), Name), Json);
        EXPECT_EQ(Sampler().LastEdited, FName(Name));
    }
    EXPECT_EQ(Sampler().Seed, UINT64_MAX);
    EXPECT_EQ(Sampler().Watched.Get(), Sampler().Gauge);
    EXPECT_EQ(Sampler().Prices.FindRef("Jam"), 4);

    Ask("PATCH", PathOf(Sampler()), R"({"components": {"Gauge": {"Level": 100}}})");
    EXPECT_TRUE(Sampler().Gauge->bFull);
}

TEST_F(EditorEdits, WhatAnEditLeavesOutOfAStructOrAnOldElementStays)
{
    Sampler().Loot[2].Wear = 8;

    const FValue Details =
        Edit(Sampler(), R"("Offset": {"Y": 9}, "Loot": [{"$from": 2, "Count": 5}, {"Item": "Map"}, {"$from": 0}])");

    EXPECT_EQ(Sampler().Offset, FVector(1, 9, 3));
    EXPECT_EQ(ValueOf(Details, "Loot"), R"([{"Item":"Tea","Count":5,"Wear":8},{"Item":"Map","Count":1,"Wear":0},)"
                                        R"({"Item":"Rope","Count":2,"Wear":0}])");
}

TEST_F(EditorEdits, AnInvalidEditSaysWhyAndChangesNothing)
{
    const std::string Path = PathOf(Sampler());
    const std::string Before = Ask("GET", Path).ToJson();
    for (const auto& [Properties, Reason] : std::vector<std::pair<std::string, std::string>>{
             {R"("Smal": 1)", "the nearest is 'Small'"},
             {R"("Small": 256)", "properties.Small does not fit its type, uint8"},
             {R"("Small": 1.5)", "has to be a whole number"},
             {R"("Small": null)", "has to be a whole number"},
             {R"("Chance": 1.01)", "properties.Chance has to be at most 1"},
             {R"("Chance": "Infinity")", "has to be at most 1"},
             {R"("Range": "NaN")", "has to be a number"},
             {R"("Debt": "1")", "has to be at most 0"},
             {R"("Dials": [1, -2, 3])", "properties.Dials[1] has to be at least 0"},
             {R"("Dials": [1])", "EditFixedSize"},
             {R"("Rack": {"Pegs": [1]})", "properties.Rack.Pegs is EditFixedSize"},
             {R"("Rack": {"Pegs": [1, 11]})", "properties.Rack.Pegs[1] has to be at most 10"},
             {R"("Rack": {"Pegs": [1, -1]})", "properties.Rack.Pegs[1] has to be at least 0"},
             {R"("Season": "Monsoon")", "unknown EWorkshopSeason 'Monsoon'"},
             {R"("Loot": [{"Count": 0}])", "properties.Loot[0].Count has to be at least 1"},
             {R"("Loot": [{"$from": 3}])", "has no element 3"},
             {R"("Loot": [{"$from": -1}])", "has to be an index"},
             {R"("Prize": {"Wear": 1})", "FWorkshopLoot::Wear is neither"},
             {R"("Badges": ["a", "A"])", "has the same key twice"},
             {R"("Prices": [{"$from": 0}, {"$from": 0}])", "has the same key twice"},
             {R"("Target": "999")", "nothing that it can point at"},
             {R"("Watched": ")" + IdOf(Turret()) + '"', "has to lead to UGaugeComponent"},
             {R"("TurretClass": "AClock")", "does not derive from ATurret"},
             {R"("ByClass": 2)", "ASampler::ByClass is neither EditAnywhere nor EditInstanceOnly"},
             {R"("LastEdited": "x")", "is neither"},
             {R"("Secret": 2)", "is neither"}})
    {
        const std::string Body = R"({"location": [1, 1, 1], "properties": {"Key": "Iron", )" + Properties + "}}";
        EXPECT_THAT(Refusal("PATCH", Path, Body), testing::AllOf(testing::StartsWith("422"), HasSubstr(Reason)));
    }
    EXPECT_THAT(Refusal("PATCH", Path, "{"), HasSubstr("400 invalid JSON"));
    EXPECT_EQ(Refusal("PATCH", Path, "[]"), "422 the body has to be an object");
    EXPECT_THAT(Refusal("PATCH", Path, R"({"Small": 1})"), HasSubstr("422 unknown member 'Small'"));
    EXPECT_EQ(Refusal("PATCH", Path, R"({"location": {"X": "Infinity"}})"), "422 location has to be finite");
    EXPECT_EQ(Refusal("PATCH", Path, R"({"properties": {"Small": 1}, "components": {"Dial": {}}})"),
              "422 ASampler has no component named Dial");
    EXPECT_EQ(Ask("GET", Path).ToJson(), Before);
}

TEST_F(EditorEdits, TheGameRefusesAnEditByThrowing)
{
    const std::string Before = Ask("GET", PathOf(Turret())).ToJson();

    EXPECT_EQ(Refusal("PATCH", PathOf(Turret()),
                      R"({"location": [5, 5, 5], "properties": {"TotalDamage": 7, "DamageTimeInSeconds": 0}})"),
              "422 Turret refused the edit: a burst has to take some time");

    EXPECT_EQ(Ask("GET", PathOf(Turret())).ToJson(), Before);
}

TEST_F(EditorEdits, QueriesAndClientsFindAnActorWhereAndAsLargeAsItWasMade)
{
    const FTestClient& Ada = Session->Join("Ada");
    const auto IsFoundAt = [&](double X) { return World().OverlapSphere(FVector(X, 300, 0), 1).Contains(&Turret()); };

    Ask("PATCH", PathOf(Turret()), R"({"location": {"X": 5000}, "rotation": [0, 450, 0]})");
    EXPECT_TRUE(IsFoundAt(5000));
    EXPECT_FALSE(IsFoundAt(5500));
    Ask("PATCH", PathOf(Turret()), R"({"components": {"Body": {"SphereRadius": 600}}})");
    EXPECT_TRUE(IsFoundAt(5500));

    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(Ada.Find(&Turret())->GetActorLocation(), FVector(5000, 300, 0));
    EXPECT_EQ(Turret().GetActorRotation().Yaw, 90);
    EXPECT_THAT(Refusal("PATCH", PathOf(Turret()), R"({"components": {"Body": {"RelativeLocation": [1, 0, 0]}}})"),
                HasSubstr("422 a root component"));
}

TEST_F(EditorEdits, ActorsAreSpawnedAndDestroyed)
{
    const FTestClient& Ada = Session->Join("Ada");

    const FValue Details = Ask("POST", "/api/actors", R"({"class": "Turret", "properties": {"TotalDamage": 50}})");
    const AActor* Spawned = FindObject<AActor>(&World(), "Turret#1");
    ASSERT_NE(Spawned, nullptr);
    const FActorId Id = Spawned->GetActorId();
    EXPECT_TRUE(Spawned->HasActorBegunPlay());
    EXPECT_EQ(Details["id"].AsString(), IdOf(*Spawned));
    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(Ada.Find<ATurret>(Id)->DamagePerSecond, 50);

    Ask("DELETE", PathOf(*Spawned));
    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(Ada.Find(Id), nullptr);
}

TEST_F(EditorEdits, AFaultySpawnLeavesNoActor)
{
    const int64 Before = Ask("GET", "/api/actors")["total"].AsInt64();
    for (const auto& [Body, Reason] : std::vector<std::pair<std::string, std::string>>{
             {"{}", "class has to be text"},
             {R"({"class": "UGaugeComponent"})", "no class of actors"},
             {R"({"class": "APlayerController"})", "made by the server"},
             {R"({"class": "AClock", "name": "turret"})", "another actor is named"},
             {R"({"class": "AClock", "name": "a.b"})", "without dots"},
             {R"({"class": "ATurret", "properties": {"TotalDamage": -1}})", "at least 0"},
             {R"({"class": "ATurret", "properties": {"DamageTimeInSeconds": 0}})", "some time"}})
    {
        EXPECT_THAT(Refusal("POST", "/api/actors", Body),
                    testing::AllOf(testing::StartsWith("422"), HasSubstr(Reason)));
    }
    EXPECT_THAT(Refusal("DELETE", PathOf(*World().GetAuthGameMode())), HasSubstr("cannot be destroyed"));
    EXPECT_EQ(Ask("GET", "/api/actors")["total"].AsInt64(), Before);
}

TEST_F(EditorEdits, AFunctionIsCalledWithArgumentsAndGivesItsResults)
{
    Sampler().SetNetDormancy(DORM_DormantAll);
    const FTestClient& Ada = Session->Join("Ada");
    ASSERT_EQ(Session->Converge(), "");
    const auto Call = [&](const std::string& Body) { return Ask("POST", PathOf(Sampler()) + "/call", Body); };

    EXPECT_EQ(Call(R"({"function": "Greet", "arguments": {"Name": "Bo"}})")["result"].AsString(), "Hello, Bo");
    EXPECT_EQ(Call(R"({"function": "Fill", "component": "Gauge", "arguments": {"Amount": 5}})")["result"].AsDouble(),
              55);
    const FValue Stashed =
        Call(R"({"function": "Stash", "arguments": {"Found": {"Item": "Egg"}, "Finder": ")" + IdOf(Clock()) + "\"}}");
    EXPECT_EQ(Stashed["arguments"]["OutCount"].AsInt64(), 4);
    EXPECT_EQ(Stashed["names"][Stashed["result"].AsString()].AsString(), "Clock");
    Session->TickFor(0.2);
    EXPECT_EQ(Ada.Find(&Sampler())->Loot.Last().Item, FName("Egg"));

    Call(R"({"function": "MulticastRing"})");
    Session->TickFor(0.2);
    EXPECT_EQ(Sampler().Rings, 1);
    EXPECT_EQ(Ada.Find(&Sampler())->Rings, 1);
}

TEST_F(EditorEdits, ABadCallSaysWhyAndPlayGoesOn)
{
    const auto Call = [&](const std::string& Body) { return Refusal("POST", PathOf(Sampler()) + "/call", Body); };

    EXPECT_EQ(Call(R"({"function": "Jam"})"), "500 Jam threw: Sampler has jammed");
    EXPECT_THAT(Call(R"({"function": "Scrap"})"), HasSubstr("422 ASampler has no BlueprintCallable"));
    EXPECT_EQ(Call(R"({"function": "Greet", "arguments": {"Nam": ""}})"), "422 Greet has no parameter named Nam");
    EXPECT_THAT(Call(R"({"function": "Stash", "arguments": {"Found": {"Count": 100}}})"), HasSubstr("at most 99"));

    Session->Tick();
    EXPECT_EQ(Sampler().Loot.Num(), 3);
}

TEST_F(EditorEdits, ADefaultGoesToNewActorsAndToThoseThatStillHadIt)
{
    auto* Heavy = World().SpawnActor<AHeavyTurret>();
    auto* Tuned = World().SpawnActor<ATurret>();
    Tuned->TotalDamage = 1;
    Turret().SetNetDormancy(DORM_DormantAll);
    const FTestClient& Ada = Session->Join("Ada");
    ASSERT_EQ(Session->Converge(), "");

    const FValue Details = Ask("PATCH", "/api/classes/ATurret",
                               R"({"properties": {"TotalDamage": 900}, "components": {"Body": {"SphereRadius": 5}}})");

    EXPECT_EQ(ValueOf(Details, "DamagePerSecond"), "900.0");
    EXPECT_EQ(Heavy->DamagePerSecond, 900);
    EXPECT_EQ(Tuned->TotalDamage, 1);
    EXPECT_EQ(Tuned->Body->GetUnscaledSphereRadius(), 5);
    EXPECT_EQ(World().SpawnActor<AHeavyTurret>()->DamagePerSecond, 900);
    EXPECT_EQ(World().SpawnActor<ATurret>()->Body->GetUnscaledSphereRadius(), 5);
    Session->TickFor(0.2);
    EXPECT_EQ(Ada.Find(&Turret())->DamagePerSecond, 900);
}

TEST_F(EditorEdits, AComponentsDefaultYieldsToItsActorsConstructor)
{
    Ask("PATCH", "/api/classes/UGaugeComponent", R"({"properties": {"Level": 100}})");
    Ask("PATCH", "/api/classes/USphereComponent", R"({"properties": {"SphereRadius": 1}})");

    EXPECT_TRUE(Sampler().Gauge->bFull);
    EXPECT_EQ(Turret().Body->GetUnscaledSphereRadius(), 60);
}

TEST_F(EditorEdits, ARefusedDefaultChangesNothing)
{
    const auto Set = [&](const std::string& Class, const std::string& Properties)
    { return Refusal("PATCH", "/api/classes/" + Class, R"({"properties": {)" + Properties + "}}"); };

    EXPECT_THAT(Set("ATurret", R"("TotalDamage": 7, "DamageTimeInSeconds": 0)"), HasSubstr("has to take some time"));
    EXPECT_THAT(Set("ASampler", R"("ByInstance": 1)"), HasSubstr("neither EditAnywhere nor EditDefaultsOnly"));
    EXPECT_THAT(Set("ASampler", R"("Watched": ")" + IdOf(Sampler()) + ".Gauge\""), HasSubstr("nothing that it can"));

    EXPECT_EQ(Turret().DamagePerSecond, 200);
    EXPECT_EQ(Turret().TotalDamage, 200);
    EXPECT_EQ(World().SpawnActor<ATurret>()->DamagePerSecond, 200);
}

TEST_F(EditorEdits, DefaultObjectsAreEditedInPlace)
{
    const auto Set = [&](const std::string& Class, const std::string& Properties)
    { return Refusal("PATCH", "/api/classes/" + Class, R"({"properties": {)" + Properties + "}}"); };
    const auto* Light = GetDefault<ATurret>();
    const auto* Heavy = GetDefault<AHeavyTurret>();

    EXPECT_EQ(Set("AHeavyTurret", R"("TotalDamage": 800)"), "200 ");
    EXPECT_EQ(Set("ATurret", R"("TotalDamage": 100, "DamageTimeInSeconds": 2)"), "200 ");
    EXPECT_THAT(Set("ATurret", R"("TotalDamage": 7, "DamageTimeInSeconds": 0)"), HasSubstr("422"));

    EXPECT_EQ(Light, GetDefault<ATurret>());
    EXPECT_EQ(Heavy, GetDefault<AHeavyTurret>());
    EXPECT_EQ(Light->DamagePerSecond, 50);
    EXPECT_EQ(Heavy->DamagePerSecond, 400);
}

TEST_F(EditorEdits, AnElementThatWouldBeRefusedCanBeKept)
{
    Sampler().Dials = {-1, 2, 3};

    EXPECT_EQ(ValueOf(Edit(Sampler(), R"("Dials": [{"$from": 0}, 9, {"$from": 1}])"), "Dials"), "[-1,9,2]");
}

TEST_F(EditorEdits, TheGameModeCannotBeMadeToLockPlayersOutOrStopSaving)
{
    for (const std::string& Path : {PathOf(*World().GetAuthGameMode()), std::string("/api/classes/AWorkshopMode")})
    {
        EXPECT_EQ(Refusal("PATCH", Path, R"({"properties": {"PlayerControllerClass": "None"}})"),
                  "422 PlayerControllerClass has to be a class that can be spawned");
    }
    EXPECT_THAT(Refusal("PATCH", "/api/classes/AWorkshopMode", R"({"properties": {"bSaveWorld": false}})"),
                HasSubstr("422 bSaveWorld cannot change"));
    Edit(*World().GetAuthGameMode(), R"("DefaultPawnClass": "None")");
    EXPECT_EQ(Session->Join("Ada").GetState(), EClientState::Joined);
}
}
