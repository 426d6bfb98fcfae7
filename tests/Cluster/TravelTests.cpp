#include "ClusterFixture.h"
#include "PlayerBucket.h"

#include <Troupe/Protocol/Manifest.h>
#include <Troupe/Protocol/Messages.h>
#include <Troupe/Transport/Ticket.h>
#include <Troupe/Transport/UdpClient.h>

namespace Troupe::Testing
{
namespace
{
class Zones : public FClusterFixture
{
protected:
    /// The reason of the goodbye that a hello with that pass gets, or `welcome`.
    std::string Present(const FServer& Server, const FBytes& Pass)
    {
        struct FEar : IClientTransport::IListener
        {
            void OnOpened() override {}
            void OnClosed(std::string_view /*Reason*/, bool /*bFinal*/) override {}
            void OnMessage(FBytesView Message) override
            {
                const FPacket& Packet = *Codec.DecodePacket(Message);
                Answer = Packet.Goodbye ? Packet.Goodbye->Reason : "welcome";
            }

            FMessageCodec Codec;
            std::string Answer;
        } Ear;
        const auto Link = ConnectUdp({Server.GetAddress()});
        Link->Open();
        PlayUntil("an answer",
                  [&]
                  {
                      Link->Send(Ear.Codec.Encode(FPacket{.Hello = FHello{.Version = ProtocolVersion, .Pass = Pass}}));
                      Link->Poll(Ear);
                      return !Ear.Answer.empty();
                  });
        return Ear.Answer;
    }
};

TEST_F(Zones, APlayerTravelsThereAndBackWithAllThatItOwns)
{
    const FServer& East = Serve("East");
    const FServer& West = Serve("West");
    const FClient& Ada = Join(East, {.Name = "Ада Л."});
    const FActorId Pawn = Ada.GetPawnId();
    FindPawn(East, Ada)->Pack->Items = {1, 2};
    FindPawn(East, Ada)->Mule->Items = {3};

    Travel(East, Ada, "West");
    PlayUntilIn(Ada, "West");
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
    EXPECT_EQ(FindPawn(East, Ada), nullptr);
    EXPECT_TRUE(East.GetPlayers().empty());
    EXPECT_EQ(FindPawn(West, Ada)->GetActorLocation(), FVector(7, 8, 0));
    EXPECT_EQ(FindPawn(West, Ada)->Pack->Items, (TArray<int64>{1, 2}));
    FindPawn(West, Ada)->Mule->Items.Add(4);

    Travel(West, Ada, "East");
    PlayUntilIn(Ada, "East");
    EXPECT_EQ(FindPawn(East, Ada)->Mule->Items, (TArray<int64>{3, 4}));
    EXPECT_EQ(Ada.GetStats().ServerChanges, 2U);
    EXPECT_EQ(Ada.GetStats().Reconnections, 0U);
    EXPECT_EQ(East.GetStats().ZoneArrivals + East.GetStats().ZoneDepartures, 2U);
}

TEST_F(Zones, AJoinThroughAnyServerLeadsToWhereThePlayerLives)
{
    const FServer& East = Serve("East");
    const FServer& West = Serve("West");
    FClient& Ada = Join(West, {.Name = "Ada"});
    FindPawn(West, Ada)->Pack->Items = {5};
    EXPECT_EQ(Join(East, {.Name = "Ada"}).GetReason(), "refused: somebody is playing under that name");

    Ada.Disconnect();
    const FClient& Again = Join(East, {.Name = "Ada"});
    ASSERT_EQ(GetZone(Again), "West") << Again.GetReason();
    EXPECT_EQ(FindPawn(West, Again)->Pack->Items, TArray<int64>{5});

    Stop(West);
    PlayFor(0.05);
    EXPECT_EQ(Join(East, {.Name = "Ada"}).GetReason(), "refused: the zone West is down");
}

TEST_F(Zones, PlayersSpreadOverAZonesInstancesUntilAllAreFull)
{
    const FServer& First = Serve("East", {.MaxConnections = 3});
    const FServer& Second = Serve("East", {.MaxConnections = 3});
    Join(First, {.Name = "0"});
    Join(First, {.Name = "1"});
    EXPECT_EQ(Second.GetPlayers().size(), 1U);

    for (const char* Name : {"2", "3", "4", "5"})
    {
        EXPECT_EQ(GetZone(Join(First, {.Name = Name})), "East");
    }
    EXPECT_EQ(Join(First, {.Name = "6"}).GetReason(), "refused: the zone East is full");
}

TEST_F(Zones, APlayerStaysIfTheZoneIsFullOrDownAndTheGameIsToldWhy)
{
    const FServer& East = Serve("East");
    const FServer& West = Serve("West", {.MaxConnections = 1});
    const FClient& Ada = Join(East, {.Name = "Ada"});
    const FClient& Bob = Join(East, {.Name = "Bob"});
    EXPECT_EQ(FailToTravel(East, Ada, "North"), EZoneTravelFailure::ZoneDown);
    EXPECT_EQ(GetMode(East).LastReason, "the zone North is down");
    EXPECT_THAT(ErrorOf([&] { Travel(East, Ada, "no.such *"); }), HasSubstr("ASCII letters"));

    // Bob's seat is kept, though he has yet to take it.
    Frozen = {&Bob};
    Travel(East, Bob, "West");
    Travel(East, Bob, "West");
    PlayUntil("Bob's leaving", [&] { return FindPawn(East, Bob) == nullptr; });
    EXPECT_EQ(GetMode(East).Failures.Pop(), EZoneTravelFailure::AlreadyTravelling);
    EXPECT_EQ(FailToTravel(East, Ada, "West"), EZoneTravelFailure::ZoneFull);
    Frozen.clear();
    PlayUntilIn(Bob, "West");

    Stop(West);
    PlayFor(0.05);
    EXPECT_EQ(FailToTravel(East, Ada, "West"), EZoneTravelFailure::ZoneDown);
    Travel(East, Ada, "East");
    Play();
    EXPECT_EQ(FindPawn(East, Ada)->GetActorLocation(), FVector(7, 8, 0));
    EXPECT_EQ(Ada.GetStats().ServerChanges + Ada.GetStats().Reconnections, 0U);
}

TEST_F(Zones, APlayerWhoseTargetStopsMidwayArrivesOnceTheZoneIsBack)
{
    const FServer& East = Serve("East");
    const FServer& West = Serve("West");
    const FClient& Ada = Join(East, {.Name = "Ada"});
    Frozen = {&Ada};
    Travel(East, Ada, "West");
    PlayUntil("Ada's leaving", [&] { return FindPawn(East, Ada) == nullptr; });
    Stop(West);
    Frozen.clear();
    PlayUntil("a refusal", [&] { return Ada.GetReason() == "the zone West is down"; });

    const FServer& NewWest = Serve("West");
    PlayUntilIn(Ada, "West");
    EXPECT_EQ(FindPawn(NewWest, Ada)->GetActorLocation(), FVector(7, 8, 0));
}

TEST_F(Zones, APassStandsInForTheTicketAndWorksOnce)
{
    ASSERT_EQ(FProcess("openssl", {"ecparam", "-name", "prime256v1", "-genkey", "-noout", "-out", "key"}).Wait(), 0);
    ASSERT_EQ(FProcess("openssl", {"ec", "-in", "key", "-pubout", "-out", "public"}).Wait(), 0);
    const FServer& East = Serve("East", {.AuthPublicKeyFile = GetScratchPath("public")});
    const FServer& West = Serve("West", {.AuthPublicKeyFile = GetScratchPath("public")});
    const FClient& Ada = Join(East, {.Ticket = MintTicket(GetScratchPath("key"), "Ada", std::time(nullptr) + 600)});
    FBytes Forged(16);
    Forged.insert(Forged.end(), {'A', 'd', 'a'});
    EXPECT_THAT(Present(East, Forged), HasSubstr("the pass has been used"));
    EXPECT_THAT(Present(West, Forged), HasSubstr("the pass has been used"));
    EXPECT_THAT(Present(West, {1}), HasSubstr("a name is"));

    Frozen = {&Ada};
    Travel(East, Ada, "West");
    const Cluster::FNats Observer({.Urls = Nats.GetUrl()});
    FBytes Pass;
    PlayUntil("a pass", [&]
              { return !(Pass = Cluster::FPlayerBucket(Observer, "troupe-players").Read("player:Ada").Pass).empty(); });
    EXPECT_THAT(Present(West, Forged), HasSubstr("the pass has been used"));
    Frozen.clear();
    PlayUntilIn(Ada, "West");

    EXPECT_EQ(West.GetStats().ZoneArrivals, 1U);
    EXPECT_THAT(Present(West, Pass), HasSubstr("the pass has been used"));
    EXPECT_THAT(Present(East, Pass), HasSubstr("the pass has been used"));
    EXPECT_EQ(GetZone(Ada), "West");

    // Home refuses a ticket that has expired, which is no reason to give up the server that has the player.
    const int64 Expiry = std::time(nullptr) + 3;
    const FClient& Bob = Join(East, {.Ticket = MintTicket(GetScratchPath("key"), "Bob", Expiry), .TimeoutSeconds = 1});
    Travel(East, Bob, "West");
    PlayUntilIn(Bob, "West");
    Frozen = {&West};
    PlayUntil("a refusal", [&] { return Bob.GetReason().ends_with("the ticket has expired"); });
    Frozen.clear();
    PlayUntilIn(Bob, "West");
}

TEST_F(Zones, DrainingMovesPlayersToAnotherInstanceAsTheyStand)
{
    FServer& Old = Serve("East");
    const FClient& Ada = Join(Old, {.Name = "Ada"});
    FindPawn(Old, Ada)->SetActorLocation({50, 0, 0});
    Old.Drain();
    EXPECT_FALSE(Old.IsMovingPlayers());
    EXPECT_EQ(Join(Old, {.Name = "Bob"}).GetReason(), "refused: the zone East is down");

    const FServer& New = Serve("East");
    PlayUntil("the move", [&] { return Ada.GetStats().ServerChanges == 1 && !GetZone(Ada).empty(); });
    EXPECT_FALSE(Old.IsMovingPlayers());
    EXPECT_EQ(FindPawn(New, Ada)->GetActorLocation(), FVector(50, 0, 0));
    EXPECT_NE(FindPawn(New, Join(Old, {.Name = "Bob"})), nullptr);
}

TEST_F(Zones, APlayerFromBeforeTheClusterComesAlongFromTheSaveFile)
{
    const FServerSettings Alone{.Listen = "127.0.0.1:0", .DataDirectory = GetScratchPath("before")};
    const FServer& Before = Servers.emplace_back(ATrekMode::StaticClass(), Alone);
    const FClient& Ada = Clients.emplace_back(FClientSettings{Before.GetAddress(), "Ada"});
    PlayUntil("a pawn", [&] { return FindPawn(Before, Ada) != nullptr; });
    FindPawn(Before, Ada)->Pack->Items = {9};
    Stop(Before);

    const FServer& East = Serve("East", Alone);
    EXPECT_EQ(FindPawn(East, Join(East, {.Name = "Ada"}))->Pack->Items, TArray<int64>{9});

    for (const char* Count : {"imported 1 players", "imported 0 players"})
    {
        FProcess("trek-server", {"--import-players", "--data", "before", "--cluster", Nats.GetUrl(), "--zone", "West"})
            .WaitFor(Count);
    }
    const FServer& West = Serve("West", {.GameName = "trek"});
    const FClient& Imported = Join(Serve("North", {.GameName = "trek"}), {.Name = "Ada"});
    EXPECT_EQ(FindPawn(West, Imported)->Pack->Items, TArray<int64>{9});
}

TEST_F(Zones, StructsReachEveryZoneOrOneOnceAndInOrder)
{
    const std::array Worlds{&Serve("East"), &Serve("West"), &Serve("West")};
    const FShout Sent{"héllo \"all\"\n",
                      ETone::Loud,
                      {{"Inn", {1, 2.5, 3}}},
                      FText::FromString("onward"),
                      AMule::StaticClass(),
                      UINT64_MAX,
                      5};
    Worlds[0]->GetWorld().Publish(Sent);
    Worlds[0]->GetWorld().Publish(FShout{"second"});
    PlayUntil("two", [&] { return GetMode(*Worlds[1]).Heard.Num() == 2 && GetMode(*Worlds[2]).Heard.Num() == 2; });
    Worlds[1]->GetWorld().Publish(FShout{"west"}, "West");
    PlayUntil("the third", [&] { return GetMode(*Worlds[2]).Heard.Num() == 3; });
    PlayFor(0.05);

    EXPECT_EQ(GetMode(*Worlds[0]).Heard.Num(), 2);
    EXPECT_EQ(GetMode(*Worlds[1]).Heard.Num(), 3);
    const FShout& Got = GetMode(*Worlds[2]).Heard[0];
    EXPECT_EQ(std::tie(Got.Words, Got.Tone, Got.Kind, Got.Large),
              std::tie(Sent.Words, Sent.Tone, Sent.Kind, Sent.Large));
    EXPECT_EQ(Got.Places.FindRef("Inn"), FVector(1, 2.5, 3));
    EXPECT_EQ(Got.Motto.ToString(), "onward");
    EXPECT_EQ(Got.Scratch, 0);
    EXPECT_THAT(ErrorOf([&] { Worlds[0]->GetWorld().Publish(FShout{std::string(70'000, 'x')}); }),
                HasSubstr("at most 65536 bytes"));
}

TEST_F(Zones, AnotherProgramMayPublishAndWhatDoesNotFitIsDropped)
{
    const FServer& East = Serve("East");
    const Cluster::FNats Other({.Urls = Nats.GetUrl()});
    for (const char* Json : {"{", R"({"Words": 5})", R"({"Tone": "Shrill"})", R"({"Words": "hi", "Unknown": 1})"})
    {
        Other.Publish("troupe.all.FShout", Json);
    }
    PlayUntil("a shout", [&] { return !GetMode(East).Heard.IsEmpty(); });

    EXPECT_EQ(GetMode(East).Heard[0].Words, "hi");
    EXPECT_EQ(East.GetStats().ZoneMessagesDropped, 3U);
}

TEST_F(Zones, WithoutAClusterTravelFailsAndStructsStayInTheWorld)
{
    FServer& Alone = Servers.emplace_back(ATrekMode::StaticClass(), FServerSettings{.Listen = "127.0.0.1:0"});
    const FClient& Ada = Clients.emplace_back(FClientSettings{Alone.GetAddress()});
    PlayUntil("a pawn", [&] { return FindPawn(Alone, Ada) != nullptr; });
    Alone.GetWorld().Publish(FShout{"hello"});

    EXPECT_EQ(FailToTravel(Alone, Ada, "West"), EZoneTravelFailure::NoCluster);
    EXPECT_EQ(GetMode(Alone).Heard.Num(), 1);
    EXPECT_THAT(ErrorOf([&] { Alone.Drain(); }), HasSubstr("in a cluster"));
}
}
}
