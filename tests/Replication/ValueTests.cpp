#include "SessionFixture.h"

#include <Troupe/Internal/DerivedClasses.h>
#include <Troupe/Internal/TypeOf.h>

#include <bit>

namespace
{
using Types = FSessionFixture;
using Quantising = FSessionFixture;
using Notifies = FSessionFixture;

constexpr double Infinity = std::numeric_limits<double>::infinity();
constexpr double NotANumber = std::numeric_limits<double>::quiet_NaN();

class Containers : public FSessionFixture
{
protected:
    /// What the properties of ACargo have cost so far.
    uint64 CountCargoBytes()
    {
        uint64 Bytes = 0;
        for (const Troupe::FPropertyTraffic& Traffic : Session().GetServer().GetTraffic())
        {
            Bytes += Traffic.Class == "ACargo" ? Traffic.Bytes : 0;
        }
        return Bytes;
    }

    /// The bounds allow for a change travelling in every tick until it is acknowledged.
    void ExpectCheap(FTestClient& Client, const char* What, const std::function<void()>& Change)
    {
        SCOPED_TRACE(What);
        const uint64 Before = CountCargoBytes();
        const FTap Tap(Client);
        Change();
        Wait();
        EXPECT_EQ(Session().FindDifference(), "");
        EXPECT_LT(CountCargoBytes() - Before, 200U);
        EXPECT_LT(Tap.CountBytes(), 2000U);
    }
};

UClass* DeriveWideClass(int32 Width)
{
    std::vector<Troupe::Internal::FPropertySpec> Properties;
    Properties.reserve(Width);
    for (int32 Index = 0; Index < Width; ++Index)
    {
        Properties.push_back({.Name = "P" + std::to_string(Index),
                              .Flags = EPropertyFlags::Replicated,
                              .Type = &Troupe::Internal::TypeOf<int32>()});
    }
    return &Troupe::Internal::FDerivedClasses::Derive("AWide" + std::to_string(Width), *AProbe::StaticClass(),
                                                      {std::move(Properties)});
}
}

TEST_F(Types, EveryTypeArrivesExactlyWithTheSpawnAndAsAChange)
{
    FTestClient& Ada = Join("Ada");
    auto* Early = Spawn<ACargo>();
    auto* Late = Spawn<ACargo>();
    Early->All = FAllTypes::MakeFull();
    Wait();
    Late->All = FAllTypes::MakeFull();
    ExpectConvergence(Ada);
    EXPECT_EQ(Mirror(Ada, Early).All, FAllTypes::MakeFull());
    EXPECT_EQ(Mirror(Ada, Late).All, FAllTypes::MakeFull());
}

TEST_F(Types, ZeroFalseEmptyAndNullArriveWithTheSpawnAndAsAChange)
{
    FTestClient& Ada = Join("Ada");
    auto* Early = Spawn<ACargo>();
    auto* Late = Spawn<ACargo>();
    AProbe* Probe = Spawn();
    Probe->Target = Late;
    Early->Stocked = {};
    Early->bOpen = false;
    Wait();
    ASSERT_EQ(Mirror(Ada, Probe).Target, Ada.Find(Late));

    Late->Stocked = {};
    Late->bOpen = false;
    Probe->Target = nullptr;
    Probe->Health = 0;
    ExpectConvergence(Ada);
    for (const ACargo* Cargo : {Early, Late})
    {
        EXPECT_EQ(Mirror(Ada, Cargo).Stocked, FAllTypes());
        EXPECT_FALSE(Mirror(Ada, Cargo).bOpen);
    }
    EXPECT_EQ(Mirror(Ada, Probe).Target, nullptr);
    EXPECT_EQ(Mirror(Ada, Probe).Health, 0);
}

TEST_F(Types, IntegersJumpBetweenTheirExtremes)
{
    FTestClient& Ada = Join("Ada");
    auto* Cargo = Deliver<ACargo>(Ada);
    for (const int64 Number : {INT64_MAX, INT64_MIN, int64{-1}, int64{INT32_MAX}, int64{INT32_MIN}, INT64_MAX})
    {
        Cargo->All.UInt64 = Cargo->All.Int64 = Number;
        Cargo->All.UInt32 = Cargo->All.Int32 = static_cast<int32>(Number);
        Tick(5);
        EXPECT_EQ(Mirror(Ada, Cargo).All, Cargo->All) << Number;
    }
}

TEST_F(Types, AChangeOfCaseOrOfOneBitIsAChange)
{
    FTestClient& Ada = Join("Ada");
    auto* Cargo = Deliver<ACargo>(Ada);
    Cargo->Stocked.Name = "FIRE";
    Cargo->Stocked.Grid[0][0] = "A";
    Cargo->All.Double = -0.0;
    Cargo->bLocked = true;
    ExpectConvergence(Ada);
    const ACargo& Seen = Mirror(Ada, Cargo);
    EXPECT_EQ(Seen.Stocked.Name.View(), "FIRE");
    EXPECT_EQ(Seen.Stocked.Grid[0][0].View(), "A");
    EXPECT_TRUE(std::signbit(Seen.All.Double));
    EXPECT_TRUE(Seen.bLocked && Seen.bOpen);
}

TEST_F(Types, AnExactFloatKeepsNaNAndInfinityAndIsNotSentForEver)
{
    FTestClient& Ada = Join("Ada");
    auto* Cargo = Deliver<ACargo>(Ada);
    Cargo->All.Double = NotANumber;
    Cargo->All.Float = -std::numeric_limits<float>::infinity();
    ExpectConvergence(Ada);
    EXPECT_EQ(std::bit_cast<uint64>(Mirror(Ada, Cargo).All.Double), std::bit_cast<uint64>(NotANumber));
    EXPECT_EQ(Mirror(Ada, Cargo).All.Float, -Infinity);
}

TEST_F(Types, AClassWith65Or300PropertiesReplicatesThemAll)
{
    static UClass* const Classes[] = {DeriveWideClass(65), DeriveWideClass(300)};
    FTestClient& Ada = Join("Ada");
    for (UClass* Class : Classes)
    {
        AActor* Wide = World().SpawnActor(Class);
        const auto Properties = Class->GetProperties().subspan(AProbe::StaticClass()->GetProperties().size());
        Wait();
        for (const size_t Stride : {size_t{1}, size_t{64}, Properties.size() - 1})
        {
            for (size_t Index = 0; Index < Properties.size(); Index += Stride)
            {
                *Properties[Index].ContainerPtrToValuePtr<int32>(Wide) += static_cast<int32>(Index) + 1;
            }
            Wait();
            for (const FProperty& Property : Properties)
            {
                ASSERT_EQ(*Property.ContainerPtrToValuePtr<int32>(&Mirror(Ada, Wide)),
                          *Property.ContainerPtrToValuePtr<int32>(Wide))
                    << *Property.GetName();
            }
        }
    }
    ExpectConvergence(Ada);
}

TEST_F(Containers, OneElementOfAThousandCostsAboutOneElementAlsoAfterALongSilence)
{
    FTestClient& Ada = Join("Ada");
    auto* Cargo = Spawn<ACargo>();
    const FRandomStream Random(1);
    Cargo->All.Grid.SetNum(1);
    for (int32 Index = 0; Index < 1000; ++Index)
    {
        const auto Number = static_cast<int32>(Random.GetUnsignedInt());
        Cargo->List.Add(Number);
        Cargo->Set.Add(Number);
        Cargo->Map.Add(Index, {"Arrow", {Number}});
        Cargo->All.Grid[0].Add(FString::FromInt(Number));
    }
    ExpectConvergence(Ada);
    ASSERT_GT(CountCargoBytes(), 10'000U);

    for (const int32 IdleSeconds : {0, 60})
    {
        SCOPED_TRACE(IdleSeconds);
        Wait(IdleSeconds);
        ExpectCheap(Ada, "array, changed", [&] { ++Cargo->List[500]; });
        ExpectCheap(Ada, "array, appended", [&] { Cargo->List.Add(7); });
        ExpectCheap(Ada, "array, swapped out", [&] { Cargo->List.RemoveAtSwap(3); });
        ExpectCheap(Ada, "set, added", [&] { Cargo->Set.Add(IdleSeconds); });
        ExpectCheap(Ada, "set, removed", [&] { Cargo->Set.Remove(Cargo->Set.Array()[0]); });
        ExpectCheap(Ada, "map, changed", [&] { Cargo->Map[500].Charges.Add(1); });
        ExpectCheap(Ada, "map, removed", [&] { Cargo->Map.Remove(IdleSeconds); });
        ExpectCheap(Ada, "nested, changed", [&] { Cargo->All.Grid[0][500] += "!"; });
        ExpectCheap(Ada, "nested, appended", [&] { Cargo->All.Grid[0].Add("new"); });
    }
    EXPECT_EQ(Cargo->Map, Mirror(Ada, Cargo).Map);
    EXPECT_EQ(Cargo->Set, Mirror(Ada, Cargo).Set);
}

TEST_F(Containers, AnArrayEditedAtRandomUnderLossIsAlwaysOneThatTheServerHeld)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    Ada.SetLink(BadLink);
    const FRandomStream Random(2);
    FNumbers Model;
    std::vector<FNumbers> History = {Model};
    for (int32 Step = 1; Step <= 1000; ++Step)
    {
        const int32 Last = Probe->Numbers.Num() - 1;
        const int32 A = Random.RandRange(0, Last);
        const int32 B = Random.RandRange(0, Last);
        const int32 Roll = Last < 0 ? 0 : Random.RandRange(0, 99);
        if (Roll < 50)
        {
            Probe->Numbers.Insert(Step, A);
            Model.insert(Model.begin() + A, Step);
        }
        else if (Roll < 75)
        {
            Probe->Numbers.RemoveAt(A);
            Model.erase(Model.begin() + A);
        }
        else if (Roll < 98)
        {
            Probe->Numbers.Swap(A, B);
            std::swap(Model[A], Model[B]);
        }
        else
        {
            Probe->Numbers.Empty();
            Model.clear();
        }
        Probe->Ammo = Step;
        History.push_back(Model);
        Tick();
        const AProbe& Seen = Mirror(Ada, Probe);
        ASSERT_EQ(FNumbers(Seen.Numbers.begin(), Seen.Numbers.end()), History.at(Seen.Ammo)) << "at step " << Step;
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(Mirror(Ada, Probe).Ammo, 1000);
}

TEST_F(Containers, AnElementAddedWhileTheSpawnIsUnderWayAppearsOnce)
{
    FTestClient& Ada = Join("Ada");
    FJournal::Scripts["Server.BeginPlay"] = [](UObject& Probe) { Cast<AProbe>(&Probe)->Numbers.Add(0); };
    AProbe* Probe = Spawn();
    for (int32 Number = 1; Number < 6; ++Number)
    {
        TickWith(Ada, {.Copies = Number % 3});
        Probe->Numbers.Add(Number);
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(Mirror(Ada, Probe).Numbers, (TArray<int32>{0, 1, 2, 3, 4, 5}));
}

TEST_F(Containers, AnArrayThatTheClientEditedIsPutRightByTheNextChange)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Spawn();
    Probe->Numbers = {1, 2, 3};
    Wait();
    Mirror(Ada, Probe).Numbers.Empty();
    Probe->Numbers[2] = 4;
    Wait();
    EXPECT_EQ(Mirror(Ada, Probe).Numbers, (TArray<int32>{1, 2, 4}));
}

TEST_F(Quantising, RoundsTheMirrorToItsStepAndLeavesTheServerAlone)
{
    FTestClient& Ada = Join("Ada");
    auto* Cargo = Spawn<ACargo>(FVector(10.4, -10.6, 0));
    Cargo->SetActorRotation(FRotator(0, 12.3456, 0));
    Cargo->SetActorScale3D(FVector(1.23456));
    Cargo->Path = {FVector(1.2, 1.3, -0.8)};
    ExpectConvergence(Ada);
    const ACargo& Seen = Mirror(Ada, Cargo);
    EXPECT_EQ(Seen.GetActorLocation(), FVector(10, -11, 0));
    EXPECT_NEAR(Seen.GetActorRotation().Yaw, 12.35, 1e-9);
    EXPECT_NEAR(Seen.GetActorScale3D().Z, 1.235, 1e-9);
    EXPECT_EQ(Seen.Path, TArray<FVector>{FVector(1, 1.5, -1)});
    EXPECT_EQ(Cargo->Path[0].X, 1.2);
}

TEST_F(Quantising, CreepingByATenthOfTheStepNeverErrsByMoreThanOneStep)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    for (int32 Step = 0; Step < 300; ++Step)
    {
        Probe->AddActorWorldOffset(FVector(0.1, 0, 0));
        Probe->Angle -= 0.001;
        Tick();
        ASSERT_NEAR(Mirror(Ada, Probe).GetActorLocation().X, Probe->GetActorLocation().X, 1);
        ASSERT_NEAR(Mirror(Ada, Probe).Angle, Probe->Angle, 0.01);
    }
}

TEST_F(Quantising, NaNBecomesZeroAndWhatIsOutOfRangeIsClamped)
{
    constexpr double Steps = 2147483648.0;
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    AProbe* Unowned = Spawn();
    for (const auto& [Value, Clamped] :
         {std::pair{Infinity, Steps}, {-Infinity, -Steps}, {NotANumber, 0}, {1e300, Steps}})
    {
        SCOPED_TRACE(Value);
        Probe->Angle = Value;
        Probe->SetActorLocation(FVector(Value));
        Unowned->SetActorLocation(FVector(0, Value, 0));
        ExpectConvergence(Ada);
        EXPECT_NEAR(Mirror(Ada, Probe).Angle, Clamped / 100, 0.011);
        EXPECT_NEAR(Mirror(Ada, Probe).GetActorLocation().Y, Clamped, 1);
        PawnOf(Ada).SetActorLocation(FVector(-Value));
        ExpectConvergence(Ada);
    }
}

TEST_F(Notifies, ThoseThatDifferFromTheDefaultRunBeforeBeginPlayAndNeverOnTheServer)
{
    FTestClient& Ada = Join("Ada");
    Journal();
    Spawn()->Health = 40;
    Wait();
    EXPECT_EQ(Journal(Ada), "Health(100>40) BeginPlay");
    EXPECT_EQ(Journal(), "BeginPlay");
}

TEST_F(Notifies, RunOncePerChangeInOrderOfDeclarationAfterAllValuesAreIn)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    int32 AmmoAtHealth = 0;
    FJournal::Scripts["Client.Health"] = [&](UObject& Seen) { AmmoAtHealth = Cast<AProbe>(&Seen)->Ammo; };
    Probe->Ammo = 3;
    Probe->Health = 60;
    Wait();
    EXPECT_EQ(Journal(Ada), "Health(100>60) Ammo(3)");
    EXPECT_EQ(AmmoAtHealth, 3);
    Probe->Health = 50;
    Wait();
    EXPECT_EQ(Journal(Ada), "Health(60>50)");
}

TEST_F(Notifies, AValueThatTheClientPredictedNotifiesOnlyIfItSaysAlways)
{
    FTestClient& Ada = Join("Ada");
    auto* Ported = Deliver<APorted>(Ada);
    APorted& Seen = Mirror(Ada, Ported);
    Seen.Notified.Empty();
    Seen.Always = Seen.OnChanged = Ported->Always = Ported->OnChanged = 5;
    Wait();
    EXPECT_STREQ(*Seen.Notified, "Always");
}

TEST_F(Notifies, AClassDefaultThatOnlyTheServerHadStillReachesTheClient)
{
    FTestClient& Ada = Join("Ada");
    Troupe::SetClassDefault("Probe.Health=7");
    const AProbe* Probe = Spawn();
    Troupe::ResetClassDefaults();
    Wait();
    EXPECT_EQ(Mirror(Ada, Probe).Health, 7);
}
