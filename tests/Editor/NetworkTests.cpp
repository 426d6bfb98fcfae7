#include "EditorFixture.h"

namespace Troupe::Testing
{
class EditorNetwork : public FEditorTest
{
protected:
    FValue Explain(const AActor& Actor, const FTestClient& Client)
    {
        return Ask("GET", PathOf(Actor) + "/relevancy?player=" + IdOf(*Client.GetServerController()));
    }

    /// The reason, once the client has caught up and is found to agree.
    std::string Settle(const AActor& Actor, const FTestClient& Client)
    {
        Session->TickFor(0.5);
        const FValue Report = Explain(Actor, Client);
        EXPECT_EQ(Report["relevant"].AsBool(), Client.FindMirror(Actor.GetActorId()) != nullptr) << Report.ToJson();
        return Report["reason"].AsString();
    }
};

TEST_F(EditorNetwork, EachReasonAgreesWithWhatTheClientHas)
{
    FTestClient& Ada = Session->Join("Ada");
    const FVector View = Ada.GetServerController()->GetPawn()->GetActorLocation();
    const auto MoveTo = [&](double Distance)
    {
        Turret().SetActorLocation(View + FVector(Distance, 0, 0));
        return Settle(Turret(), Ada);
    };
    const auto Set = [&](const std::string& Properties)
    {
        Edit(Turret(), Properties);
        return Settle(Turret(), Ada);
    };

    EXPECT_EQ(MoveTo(14'000), "near");
    EXPECT_EQ(MoveTo(16'000), "hysteresis");
    EXPECT_EQ(MoveTo(17'000), "too_far");
    EXPECT_EQ(MoveTo(16'000), "too_far");
    EXPECT_EQ(Explain(Turret(), Ada)["explanation"].AsString(),
              "It is 16000 cm from the player's view point, beyond its cull distance of 15000 cm.");
    Edit(Turret(), R"("bAlwaysRelevant": true)");
    EXPECT_EQ(Explain(Turret(), Ada)["reason"].AsString(), "pending");
    EXPECT_EQ(Settle(Turret(), Ada), "always_relevant");
    EXPECT_EQ(Set(R"("bAlwaysRelevant": false, "bOnlyRelevantToOwner": true)"), "owner_only");
    Turret().SetOwner(Ada.GetServerController());
    EXPECT_EQ(Settle(Turret(), Ada), "owned");
    EXPECT_EQ(Set(R"("bReplicates": false)"), "not_replicated");

    auto& Ghost = *World().SpawnActor<AGhost>();
    Clock().AttachToActor(&Ghost, FAttachmentTransformRules::KeepWorldTransform);
    EXPECT_EQ(Settle(Clock(), Ada), "custom");
    Ghost.bShown = true;
    EXPECT_EQ(Settle(Clock(), Ada), "custom");
    EXPECT_EQ(Explain(Clock(), Ada)["source"].AsString(), IdOf(Ghost));

    const std::string Path = PathOf(Clock()) + "/relevancy?player=";
    const std::string Player = IdOf(*Ada.GetServerController());
    Ada.SetBlackout(true);
    ASSERT_TRUE(Session->TickUntil([&] { return Session->GetServer().GetStats().AwaitingResume == 1; }));
    EXPECT_EQ(Ask("GET", Path + Player)["reason"].AsString(), "disconnected");
    EXPECT_THAT(Refusal("GET", Path + IdOf(Ghost)), HasSubstr("404 no player"));
}

TEST_F(EditorNetwork, AnActorThatFindsNoSlotSaysSo)
{
    Start({.MaxMirrors = 5});
    const FTestClient& Ada = Session->Join("Ada");

    EXPECT_EQ(Settle(*World().SpawnActor<AClock>(), Ada), "too_many_mirrors");
}

TEST_F(EditorNetwork, TheLatestTicksAreGivenByPhase)
{
    for (int32 Left = 600; Left > 0; --Left)
    {
        Session->Tick();
        Admin.Attend(Session->GetServer());
    }

    const FValue All = Ask("GET", "/api/ticks");

    EXPECT_EQ(All["tick"].AsInt64(), 600);
    EXPECT_EQ(All["phases"].AsObject().size(), 8U);
    EXPECT_EQ(All["phases"]["send"].AsArray().size(), 512U);
    EXPECT_EQ(Ask("GET", "/api/ticks?after=597")["phases"]["game"].AsArray().size(), 3U);
    EXPECT_EQ(Ask("GET", "/api/ticks?after=601")["phases"]["game"].ToJson(), "[]");
}
}
