#include "Scenario.h"

#include "Courier.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Testing/TestSession.h>

#include <limits>

namespace
{
class FScenario
{
public:
    explicit FScenario(const std::string& File)
        : Session(ACourierMode::StaticClass(), MakeSettings()),
          Ada(Session.Join({.Name = "Ada", .bTypedMirrors = false, .RecordFile = File}))
    {
    }

    void Play()
    {
        for (const auto Act : {&FScenario::ChangeValues, &FScenario::EditContainers, &FScenario::SwitchConditions,
                               &FScenario::MoveReferences, &FScenario::Call, &FScenario::WalkOnABadLink,
                               &FScenario::Travel, &FScenario::Resume})
        {
            (this->*Act)();
            Settle();
        }
    }

private:
    static constexpr FVector OutOfView{100'000, 0, 0};
    static constexpr Troupe::FLinkSettings GoodLink = {.RoundTripMs = 60};

    static Troupe::FTestSettings MakeSettings()
    {
        Troupe::FTestSettings Settings{.Link = GoodLink};
        Settings.Server.Level = "Road";
        Settings.Server.LevelTexts = {{"Road", "format = 1"}, {"Inn", "format = 1"}};
        Settings.Server.CheckIntervalTicks = 2;
        // Short, so that a bad link outruns it.
        Settings.Server.HistoryLength = 6;
        return Settings;
    }

    template <class T>
    T* Spawn(AActor* Owner = nullptr, const FVector& Location = {})
    {
        return Session.GetWorld().SpawnActor<T>(Location, {}, {.Owner = Owner});
    }

    void Settle()
    {
        if (const std::string Difference = Session.Converge(); !Difference.empty())
        {
            throw Troupe::FError(Difference);
        }
    }

    FParcel MakeParcel() const
    {
        constexpr double Infinity = std::numeric_limits<double>::infinity();
        return {.To = Cargo,
                .In = Courier->Satchel,
                .Weight = -12.34f,
                .Price = Infinity,
                .Floats = {std::numeric_limits<float>::infinity(), 1e-45f, -0.25f},
                .Doubles = {-Infinity, 5e-324, 1e300},
                .ByMood = {{EMood::Grim, INT64_MAX}, {EMood::Merry, -1}},
                .ByNumber = {{3, NAME_None}, {UINT64_MAX, "Last"}},
                .ByBool = {{true, "\xEF\xBB\xBFyes"}},
                .ByName = {{"__proto__", Courier}, {"Nobody", nullptr}}};
    }

    void ChangeValues()
    {
        Cargo = Spawn<ACargo>(Ada.GetServerController(), {1, -2, 3});
        Courier = Spawn<ACourier>(Ada.GetServerController());
        Settle();
        Cargo->All = FAllTypes::MakeFull();
        Cargo->Stocked = {};
        Cargo->bOpen = false;
        Courier->Parcel = MakeParcel();
        Settle();

        // From one end of each range to the other, which is the widest difference.
        static_cast<FScalars&>(Cargo->All) = {false, 0, INT8_MAX,   INT16_MAX, INT32_MAX, INT64_MAX, 0,
                                              0,     0, 1ULL << 63, -0.f,      0,         EMood{12}};
        Cargo->All.String = "\xFF is no UTF-8";
        Cargo->All.Text = FText::Format(NSLOCTEXT("Inn", "Bill", "{0} owes {1}"), INVTEXT("Ada"), 3);
        Cargo->SetActorScale3D({0.5, 2, -1});
        Courier->Parcel.Price = -1e30;
        Courier->Parcel.Floats.Add(std::numeric_limits<float>::signaling_NaN());
        Courier->Parcel.Doubles.Add(-std::numeric_limits<double>::quiet_NaN());
        // Time for every property's checksum.
        Session.TickFor(1);
    }

    void EditContainers()
    {
        Cargo->List = {1, 2, 3, 4, 5, 6, 7, 8};
        Cargo->Set = {5, -5};
        Cargo->Map = {{-1, {"Wand", {1, 2, 3}}}, {2, {"Rope", {}}}};
        Cargo->Path = {{0.5, 1, -1.5}, {2, 2, 2}};
        Settle();
        Cargo->List.Insert(99, 3);
        Cargo->Set.Add(7);
        Cargo->Map[-1].Charges[1] = 20;
        Cargo->Path[1].Y = 100.25;
        Session.Tick();
        Cargo->List.RemoveAt(0);
        Cargo->Map.Remove(-1);
        Cargo->All.Grid[0].Add("c");
        Session.Tick();
        Cargo->List[1] = -2;
        Cargo->List.Add(9);
        Cargo->Set.Empty();
        Settle();

        // Too large for a packet, as a delta and as a spawn.
        Courier->Story = std::string(1500, 'a');
        Spawn<ACourier>()->Story = std::string(1000, 'b');
    }

    void SwitchConditions()
    {
        const auto Fill = [](AConditions& Actor, const FString& Text)
        {
            Actor.InitialOnly = Actor.OwnerOnly = Actor.SkipOwner = Text;
            Actor.SimulatedOnly = Actor.AutonomousOnly = Actor.InitialOrOwner = Text;
        };
        AConditions* Stranger = Spawn<AConditions>();
        Fill(*Stranger, "first");
        Fill(*CastChecked<AConditions>(Ada.GetServerController()->GetPawn()), "own");
        Courier->Passwords = {"Swordfish"};
        Session.Tick();
        // The spawn is still being repeated.
        Fill(*Stranger, "second");
        Settle();
        Stranger->SetOwner(Ada.GetServerController());
        Fill(*Stranger, "third");
        Courier->bTrusts = true;
        Settle();
        Courier->bTrusts = false;
        Courier->Passwords.Add("Unseen");
    }

    void MoveReferences()
    {
        ACourier* Far = Spawn<ACourier>(nullptr, OutOfView);
        Courier->Friends = {Far, Courier, nullptr};
        Courier->Satchel->Next = Far->Satchel;
        Settle();
        Far->SetActorLocation({500, 0, 0});
        Settle();

        USatchel* Spare = NewObject<USatchel>(Courier, "Spare");
        Spare->Seal = "Wax";
        Spare->RegisterComponent();
        Far->Parcel.In = Spare;
        Settle();
        Spare->Letters = 0;
        Settle();
        Spare->DestroyComponent();
        Far->Parcel.In = nullptr;
        Settle();

        Far->SetActorLocation(OutOfView);
        Settle();
        Far->TeleportTo({-500, 0, 0}, {});
        Settle();
        Far->Destroy();
    }

    void Call()
    {
        Cargo->ClientLoad(FAllTypes::MakeFull(), EMood::Merry, {false, true});
        // A client cannot say a text's namespace and key, so this is the call that it can write back bit for bit.
        FAllTypes Goods = FAllTypes::MakeFull();
        Goods.Text = INVTEXT("Leave");
        Cargo->ClientLoad(Goods, EMood{-1}, {});
        Courier->ClientDeliver(MakeParcel());
        Courier->ClientKnock();
        Courier->Satchel->MulticastRattle(-33);
        Courier->MulticastTell(std::string(1000, 'c'));

        ACourier* Brief = Spawn<ACourier>();
        Brief->MulticastTell("spawned for this call");
        Session.Tick();
        Brief->Destroy();
    }

    void WalkOnABadLink()
    {
        ACourier* const Walkers[] = {Spawn<ACourier>(), Spawn<ACourier>(), Spawn<ACourier>()};
        Ada.SetLink(
            {.RoundTripMs = 150, .JitterMs = 60, .LossPercent = 25, .DuplicatePercent = 10, .ReorderPercent = 20});
        for (int32 Step = 0; Step < 70; ++Step)
        {
            Walkers[0]->SetActorLocation({Step * 17.0, Step * -40.0, 0});
            const int32 Turns = Step / 3;
            const int32 Rolls = Step / 9;
            Walkers[2]->SetActorRotation({0, Turns * 33.3, Rolls * 1.0});
            Walkers[1]->Satchel->Letters = Step / 5 % 2;
            if (Step % 10 == 0)
            {
                Cargo->List.Insert(Step, 1);
                Walkers[1]->MulticastTell(FString::FromInt(Step));
            }
            Session.Tick();
        }
        Ada.SetLink(GoodLink);
    }

    void Travel()
    {
        Cargo->Destroy();
        Courier->Story = "";
        Session.GetServer().Travel("Inn");
    }

    void Resume()
    {
        Ada.ChangeAddress();
        Courier->Story = "back again";
    }

    Troupe::FTestSession Session;
    Troupe::FTestClient& Ada;
    ACargo* Cargo = nullptr;
    ACourier* Courier = nullptr;
};
}

void RecordScenario(const std::string& File)
{
    FScenario(File).Play();
}
