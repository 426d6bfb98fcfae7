#include "SessionFixture.h"

#include <fstream>

namespace
{
using Diagnosis = FSessionFixture;
using Determinism = FSessionFixture;

/// Writes down what happens to probes.
class FRecorder : public Troupe::IMirrorListener
{
public:
    std::string Take() { return std::exchange(Text, {}); }

private:
    using FMirror = Troupe::FMirror;

    void OnJoined() override { Text += "joined;"; }
    void OnSpawn(const FMirror& Mirror) override { Note(Mirror, "spawn " + Mirror.GetProperty("Health").ToJson()); }
    void OnChange(const FMirror& Mirror, const FValue& Changes) override { Note(Mirror, Changes.ToJson()); }
    void OnCall(const FMirror& Mirror, std::string_view Function, const FValue& Arguments) override
    {
        Note(Mirror, std::string(Function) + Arguments.ToJson());
    }
    void OnRemove(const FMirror& Mirror, EEndPlayReason::Type Reason) override
    {
        Note(Mirror, Reason == EEndPlayReason::Destroyed ? "destroyed" : "removed");
    }
    void Note(const FMirror& Mirror, const std::string& Event) { Text += Mirror.IsA("AProbe") ? Event + ";" : ""; }

    std::string Text;
};

/// Ada's client knows nothing of the game's classes.
class DynamicMirrors : public FSessionFixture
{
protected:
    ~DynamicMirrors() override { Restart(); }

    std::string Read(const AActor* Actor, const char* Property) const
    {
        return Ada.FindMirror(Actor->GetActorId())->GetProperty(Property).ToJson();
    }

    FRecorder Recorder;
    FTestClient& Ada = JoinWith({.Name = "Ada", .bTypedMirrors = false});
};

class Recording : public FSessionFixture
{
protected:
    /// A short game on a bad link. Returns the client's dump at its end.
    std::string Record(FRecorder& Listener)
    {
        Settings.Link = BadLink;
        FTestClient& Ada = Session().AddClient({.RecordFile = File});
        Ada.SetListener(&Listener);
        Wait(5);
        auto* Cart = SpawnFor<ACart>(Ada);
        Cart->Story = MakeText(5000);
        for (const int32 Number : CountTo(50))
        {
            Cart->Engine->Fuel = Number;
            Cart->ClientSay(Number);
            Tick();
        }
        ExpectConvergence(Ada);
        std::string Dump = Ada.Dump().ToJson();
        Session().Remove(Ada);
        return Dump;
    }

    static void PlayToEnd(Troupe::FClient& Client)
    {
        for (int32 Frame = 0; Frame < 10'000 && Client.GetState() < EClientState::Left; ++Frame)
        {
            Client.Tick();
        }
    }

    const std::string File = MakePath("game.replay");
};
}

TEST_F(DynamicMirrors, ShowEveryKindOfValueInItsDocumentedShape)
{
    const auto* Cargo = Spawn<ACargo>();
    auto* Cart = Spawn<ACart>(FVector(1, 2, 3));
    Cart->Targets = {Cart, Spawn(Far)};
    Cart->Part = Cart->Engine;
    ExpectConvergence(Ada);
    EXPECT_EQ(Count<AActor>(Ada.GetWorld()), 0);

    const FValue All = Ada.FindMirror(Cargo->GetActorId())->GetProperty("Stocked");
    EXPECT_EQ(All["UInt64"].AsUInt64(), UINT64_MAX);
    EXPECT_EQ(All["Mood"].ToJson() + All["Class"].ToJson() + All["Text"].ToJson(), R"("Grim""APawn""Leave")");
    EXPECT_EQ(All["Point"].ToJson(), R"({"X":-6,"Y":7})");
    EXPECT_EQ(All["Grid"].ToJson(), R"([["a",""],[],["b"]])");
    EXPECT_EQ(All["Bags"]["Belt"][0].ToJson(), R"({"Item":"Wand","Charges":[3,0]})");
    EXPECT_EQ(All["Tiles"].ToJson(), R"([{"Key":{"X":1,"Y":2},"Value":["Merry","Grim"]}])");

    const std::string Id = '"' + AProbe::Describe(Cart) + '"';
    EXPECT_EQ(Read(Cart, "Targets"), "[" + Id + ",null]");
    EXPECT_EQ(Read(Cart, "Part"), R"({"actor":)" + Id + R"(,"component":"Engine"})");
    EXPECT_EQ(Read(Cart, "Engine.Fuel"), "10");
    EXPECT_EQ(Read(Cart, "Engine.Code") + Read(Cart, "Missing") + Read(Cart, "Missing.Fuel"), "nullnullnull");

    const Troupe::FMirror& Seen = *Ada.FindMirror(Cart->GetActorId());
    EXPECT_TRUE(Seen.GetClassName() == "ACart" && Seen.IsA("AProbe") && !Seen.IsA("APawn"));
    EXPECT_EQ(Seen.GetLocation(), FVector(1, 2, 3));
    EXPECT_EQ(Seen.ToValue()["components"]["Engine"]["class"], "UPart");
    EXPECT_EQ(Ada.Dump()["actors"].AsArray().back(), Seen.ToValue());
    EXPECT_EQ(Ada.Dump()["tick"], Ada.GetServerTick());
}

TEST_F(DynamicMirrors, CallByNameWithValuesShapedAsTheyAreRead)
{
    const auto* Cargo = Deliver<ACargo>(Ada);
    const auto* Cart = Deliver<ACart>(Ada);
    const FValue Goods = Ada.FindMirror(Cargo->GetActorId())->GetProperty("Stocked");
    EXPECT_TRUE(Ada.Call(Cargo->GetActorId(), "ServerLoad", {FValue::FromJson(Goods.ToJson())}));
    EXPECT_TRUE(Ada.Call(Cart->GetActorId(), "Engine.ServerRev", {1}));
    EXPECT_TRUE(Ada.Call(Cart->GetActorId(), "ServerAim", {AProbe::Describe(Cargo)}));
    Wait();
    FAllTypes Expected = FAllTypes::MakeFull();
    Expected.Text = FText::FromString("Leave");
    EXPECT_EQ(Cargo->Received, Expected);
    EXPECT_EQ(Journal(), "Engine.ServerRev(1) ServerAim(" + AProbe::Describe(Cargo) + ")");
}

TEST_F(DynamicMirrors, ACallThatDoesNotFitIsRefusedByNameAndSendsNothing)
{
    const FActorId Id = Deliver<ACart>(Ada)->GetActorId();
    const std::pair<const char*, std::vector<FValue>> Cases[] = {
        {"ServerFly", {}},      {"ClientSay", {1}},   {"ServerSay", {}},          {"ServerSay", {1, 2}},
        {"ServerSay", {"one"}}, {"ServerSay", {1.5}}, {"ServerSay", {INT64_MAX}}, {"ServerAim", {"seven"}}};
    for (const auto& Case : Cases)
    {
        EXPECT_HOLDS(ErrorOf([&] { Ada.Call(Id, Case.first, Case.second); }), Case.first);
    }
    EXPECT_FALSE(Ada.Call(FActorId{999}, "ServerSay", {1}));
    EXPECT_EQ(Ada.GetStats().CallsDropped, 1U);
    EXPECT_TRUE(Ada.Call(Id, "ServerSay", {2}));
    Wait();
    EXPECT_EQ(Journal(), "ServerSay(2)");
}

TEST_F(DynamicMirrors, AListenerHearsOfEachSpawnChangeCallAndRemovalOnce)
{
    Ada.SetListener(&Recorder);
    const auto Hear = [&]
    {
        Wait();
        return Recorder.Take();
    };
    auto* Cart = Spawn<ACart>();
    const std::string Head = R"({"id":")" + AProbe::Describe(Cart) + R"(","class":"ACart",)";
    EXPECT_EQ(Hear(), "spawn 100;");
    Cart->Health = 5;
    EXPECT_EQ(Hear(), Head + R"("properties":{"Health":5}};)");
    Cart->Engine->MulticastRev(2);
    EXPECT_EQ(Hear(), R"(Engine.MulticastRev{"Number":2};)");
    Cart->Engine->DestroyComponent();
    EXPECT_EQ(Hear(), Head + R"("properties":{},"components":{"Engine":null}};)");
    Cart->SetActorLocation(Far);
    EXPECT_EQ(Hear(), "removed;");
    Cart->SetActorLocation({});
    EXPECT_EQ(Hear(), "spawn 5;");
    Ada.ChangeAddress();
    Wait(7);
    EXPECT_EQ(Hear(), "removed;joined;spawn 5;");
    Cart->Destroy();
    EXPECT_EQ(Hear(), "destroyed;");
}

TEST_F(Recording, AReplayGivesTheSameEventsAndTheSameWorld)
{
    FRecorder Live;
    FRecorder Replayed;
    const std::string Dump = Record(Live);
    Troupe::FClient Replay({.ReplayFile = File});
    Replay.SetListener(&Replayed);
    PlayToEnd(Replay);
    EXPECT_EQ(Replay.GetState(), EClientState::Left) << Replay.GetReason();
    EXPECT_EQ(Replay.Dump().ToJson(), Dump);
    EXPECT_EQ(Replayed.Take(), Live.Take());
    const TActorIterator<ACart> Cart(&Replay.GetWorld());
    ASSERT_TRUE(Cart);
    EXPECT_EQ(Cart->Heard, CountTo(50));
}

TEST_F(Recording, OneThatWasCutShortPlaysAsFarAsItGoes)
{
    FRecorder Live;
    Record(Live);
    std::filesystem::resize_file(File, std::filesystem::file_size(File) - 3);
    Troupe::FClient Replay({.ReplayFile = File});
    PlayToEnd(Replay);
    EXPECT_GE(Replay.GetState(), EClientState::Left);
    EXPECT_EQ(Count<ACart>(Replay.GetWorld()), 1);
}

TEST_F(Recording, AFileThatCannotBeUsedIsRefusedByName)
{
    EXPECT_HOLDS(ErrorOf([&] { Troupe::FClient({.ReplayFile = File}); }), File);
    std::ofstream(File) << "Dear diary, today I was no replay.";
    EXPECT_HOLDS(ErrorOf([&] { Troupe::FClient({.ReplayFile = File}); }), File);
    EXPECT_HOLDS(ErrorOf([&] { Session().AddClient({.RecordFile = File + "/inside"}); }), File + "/inside");
}

TEST_F(Diagnosis, TrafficIsCountedByClassAndPropertyOverAllConnectionsCostliestFirst)
{
    Join("Ada");
    Join("Bob");
    auto* Cart = Spawn<ACart>();
    Wait();
    Cart->Story = MakeText(20'000);
    Wait(2);
    Cart->Engine->Fuel = 1;
    Wait();
    const std::vector<Troupe::FPropertyTraffic> Traffic = Session().GetServer().GetTraffic();
    ASSERT_FALSE(Traffic.empty());
    EXPECT_EQ(Traffic[0].Class + "." + Traffic[0].Property, "ACart.Story");
    EXPECT_NEAR(Traffic[0].Bytes, 40'000, 100);
    EXPECT_TRUE(std::ranges::is_sorted(Traffic, std::greater(), &Troupe::FPropertyTraffic::Bytes));
    EXPECT_TRUE(std::ranges::any_of(Traffic, [](const auto& Row) { return Row.Class + Row.Property == "UPartFuel"; }));
    EXPECT_GT(Traffic.back().Bytes, 0U);
}

TEST_F(Diagnosis, MirrorsAreCheckedAtTheIntervalAskedFor)
{
    for (const auto& [Interval, Checks] : {std::pair{0, 0}, {1, 300}, {10, 30}})
    {
        Restart();
        Settings.Server.CheckIntervalTicks = Interval;
        const FTestClient& Ada = Join("Ada");
        const uint64 Before = Ada.GetStats().MirrorChecks;
        for (int32 Step = 0; Step < 300; ++Step)
        {
            PawnOf(Ada).AddActorWorldOffset(FVector(3, 0, 0));
            Tick();
        }
        EXPECT_NEAR(Ada.GetStats().MirrorChecks - Before, Checks, Checks / 10.0);
        EXPECT_EQ(Ada.GetStats().MirrorMismatches, 0U);
    }
}

TEST_F(Diagnosis, FindDifferenceNamesAStaleValueAMissingMirrorAndAGhost)
{
    FTestClient& Ada = Join("Ada");
    auto* Cart = Deliver<ACart>(Ada);
    const auto Diverge = [&](const std::function<void()>& Change)
    {
        ExpectConvergence(Ada);
        Ada.SetBlackout(true);
        Change();
        return Session().Converge(1);
    };
    const std::string Stale = Diverge([&] { Cart->Health = 4321; });
    for (const char* Part : {"Ada", "ACart", "Health", "4321", "100", "seed"})
    {
        EXPECT_HOLDS(Stale, Part);
    }
    EXPECT_HOLDS(Diverge([&] { Cart->Engine->Code = "new"; }), "Code");
    EXPECT_HOLDS(Diverge([&] { Spawn<ACargo>(); }), "ACargo");
    EXPECT_HOLDS(Diverge([&] { Cart->Destroy(); }), "ACart");
}

TEST_F(Diagnosis, FindDifferenceSeesATypedMirrorThatWasWrittenOver)
{
    FTestClient& Ada = Join("Ada");
    Mirror(Ada, Deliver(Ada)).Ammo = 9;
    EXPECT_HOLDS(Session().FindDifference(), "Ammo");
}

TEST_F(Determinism, ASeedGivesTheSameMessagesWithOneThreadOrTwo)
{
    const auto Run = [&](int32 Threads, uint64 Seed)
    {
        Restart();
        Settings.Server.Threads = Threads;
        Settings.Link = BadLink;
        Settings.Link.Seed = Seed;
        std::vector<FTestClient*> Clients(40);
        std::ranges::generate(Clients, [&] { return &Session().AddClient({.bTypedMirrors = false}); });
        Wait(6);
        // The taps start after the joins, whose tokens are random.
        std::vector<FTap> Taps;
        for (FTestClient* Client : Clients)
        {
            Taps.emplace_back(*Client);
            SpawnFor<ACart>(*Client);
        }
        const FRandomStream Random(4);
        for (int32 Step = 0; Step < 60; ++Step)
        {
            for (ACart* Cart : TActorRange<ACart>(&World()))
            {
                Cart->AddActorWorldOffset(Random.VRand() * 3000);
                Cart->Engine->Code = FString::FromInt(Step);
                Cart->ClientSay(Step);
            }
            Tick();
        }
        EXPECT_EQ(Session().Converge(), "");
        std::vector<std::string> Messages;
        for (const FTap& Tap : Taps)
        {
            Messages.insert(Messages.end(), Tap.GetMessages().begin(), Tap.GetMessages().end());
        }
        return Messages;
    };
    const std::vector<std::string> Single = Run(1, 1);
    EXPECT_TRUE(Run(2, 1) == Single);
    EXPECT_FALSE(Run(1, 2) == Single);
}
