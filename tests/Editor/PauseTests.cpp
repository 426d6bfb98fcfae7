#include "EditorFixture.h"

namespace Troupe::Testing
{
using EditorPause = FEditorTest;

TEST_F(EditorPause, TheWorldStandsAndStepsWhileEditsReplicate)
{
    const FTestClient& Ada = Session->Join("Ada");
    EXPECT_EQ(Refusal("POST", "/api/step"), "409 the game is not paused");
    Sampler().SetLifeSpan(5);
    const int32 Ticks = Clock().Ticks;
    const double Seconds = World().GetTimeSeconds();

    Ask("POST", "/api/pause", R"({"paused": true})");
    Edit(Turret(), R"("TotalDamage": 300)");
    Session->TickFor(20);
    EXPECT_EQ(Ask("GET", "/api/status")["time_seconds"].AsDouble(), Seconds);
    EXPECT_EQ(Ada.Find(&Turret())->TotalDamage, 300);
    EXPECT_EQ(Sampler().GetLifeSpan(), 5);

    EXPECT_EQ(Refusal("POST", "/api/step", R"({"ticks": 0})"), "422 ticks has to be a whole number from 1 to 1000");
    Ask("POST", "/api/step");
    EXPECT_EQ(Ask("POST", "/api/step", R"({"ticks": 2})")["steps_left"].AsInt64(), 3);
    Session->TickFor(1);
    EXPECT_EQ(Clock().Ticks, Ticks + 3);

    EXPECT_FALSE(Ask("POST", "/api/pause", R"({"paused": false})")["paused"].AsBool());
    Session->Tick(10);
    EXPECT_EQ(Clock().Ticks, Ticks + 13);
    EXPECT_EQ(Ada.GetStats().Reconnections, 0U);
}

TEST_F(EditorPause, ClientsClocksStandAndThenGoOnWithTheServers)
{
    std::vector<const FTestClient*> Clients{&Session->Join("Before")};
    const auto ExpectInTime = [&](double Seconds, double Tolerance)
    {
        for (double Last = 0; (Seconds -= 1 / 30.0) > 0; Last = Clients[0]->GetServerTimeSeconds(), Session->Tick())
        {
            ASSERT_GE(Clients[0]->GetServerTimeSeconds(), Last);
        }
        for (const FTestClient* Client : Clients)
        {
            EXPECT_NEAR(Client->GetServerTimeSeconds(), World().GetTimeSeconds(), Tolerance);
        }
    };
    ExpectInTime(3, 0.05);

    Ask("POST", "/api/pause", R"({"paused": true})");
    ExpectInTime(5, 0.5);
    Clients.push_back(&Session->Join("During"));
    ExpectInTime(5, 0.5);

    Ask("POST", "/api/pause", R"({"paused": false})");
    Clients.push_back(&Session->Join("After"));
    ExpectInTime(3, 0.05);
}

TEST_F(EditorPause, PredictionRecovers)
{
    const FTestClient& Ada = Session->Join("Ada");
    ASSERT_EQ(Session->Converge(), "");
    const auto* Pawn = Ada.GetServerController()->GetPawn<AApprentice>();
    const AApprentice* Mirror = Ada.Find(Pawn);
    Mirror->Movement->SetInput({.Direction = FVector(0, -1, 0)});
    Session->TickFor(1);

    Ask("POST", "/api/pause", R"({"paused": true})");
    const FVector Paused = Pawn->GetActorLocation();
    Session->TickFor(5);
    EXPECT_EQ(Pawn->GetActorLocation(), Paused);

    Ask("POST", "/api/pause", R"({"paused": false})");
    Session->TickFor(2.5);
    const uint64 Corrections = Ada.GetStats().Corrections;
    Session->TickFor(2);
    EXPECT_EQ(Ada.GetStats().Corrections, Corrections);
    EXPECT_LT(Pawn->GetActorLocation().Y, Paused.Y - 1000);
    EXPECT_LT(FVector::Dist(Mirror->GetDisplayLocation(), Pawn->GetActorLocation()), 200);
}
}
