#include "SessionFixture.h"

#include <Troupe/Transport/MemoryNetwork.h>
#include <Troupe/Transport/Ticket.h>

#include <openssl/ec.h>
#include <openssl/pem.h>

#include <ctime>

namespace
{
using Joining = FSessionFixture;
using Leaving = FSessionFixture;

class Tickets : public FSessionFixture
{
protected:
    Tickets() { Settings.Server.AuthPublicKeyFile = Key + ".pub"; }

    /// Returns the private key's file. The public one has ".pub" added.
    std::string MakeKeyPair(const char* Name)
    {
        using FFile = std::unique_ptr<BIO, decltype(&BIO_free)>;
        std::string Path = MakePath(Name);
        const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> Pair(EVP_EC_gen("P-256"), EVP_PKEY_free);
        const FFile Private(BIO_new_file(Path.c_str(), "w"), BIO_free);
        const FFile Public(BIO_new_file((Path + ".pub").c_str(), "w"), BIO_free);
        EXPECT_EQ(PEM_write_bio_PrivateKey(Private.get(), Pair.get(), nullptr, nullptr, 0, nullptr, nullptr), 1);
        EXPECT_EQ(PEM_write_bio_PUBKEY(Public.get(), Pair.get()), 1);
        return Path;
    }

    const std::string Key = MakeKeyPair("key");
    const int64 Tomorrow = std::time(nullptr) + 86400;
};

class Resuming : public FSessionFixture
{
protected:
    Resuming()
    {
        Settings.Server.TimeoutSeconds = 3;
        Settings.Server.ResumeGraceSeconds = 10;
    }

    void AwaitReturn(const FTestClient& Client)
    {
        const uint64 Before = Client.GetStats().Reconnections;
        EXPECT_TRUE(Session().TickUntil([&] { return Client.GetStats().Reconnections > Before; }));
        Wait();
    }
};
}

TEST_F(Joining, AGuestJoinsUnderItsOwnNameAndLearnsOfTheGame)
{
    Settings.Server.GameName = "vault";
    Settings.Server.TickRate = 20;
    FTestClient& Client = Session().AddClient({.Name = "Zoë?Name=雪"});
    EXPECT_EQ(Client.GetState(), EClientState::Connecting);
    ExpectConvergence(Client);
    EXPECT_EQ(Journal(), "PreLogin PostLogin(Zoë?Name=雪)");
    EXPECT_EQ(Client.GetGameName(), "vault");
    EXPECT_EQ(Client.GetTickRate(), 20);
    EXPECT_EQ(std::pair(Stats().Joins, Stats().Connections), (std::pair<uint64, uint64>(1, 1)));
}

TEST_F(Joining, OnABadLinkLogsEachPlayerInOnce)
{
    Settings.Link = BadLink;
    for (int32 Index = 0; Index < 10; ++Index)
    {
        Session().AddClient();
    }
    Wait(10);
    EXPECT_EQ(Session().Converge(), "");
    EXPECT_EQ(Stats().Joins, 10U);
    EXPECT_EQ(Count<APlayerController>(World()), 10);
}

TEST_F(Joining, ANameThatIsTooLongOrNoPlainTextIsRefused)
{
    for (const std::string& Name : {std::string(65, 'a'), std::string("two\nlines"), std::string("\xff")})
    {
        std::string Reason;
        const std::string Error = ErrorOf([&] { Reason = AwaitFailure(Session().AddClient({.Name = Name})); });
        EXPECT_HOLDS(*FString(Reason + Error).ToLower(), "name");
    }
    EXPECT_EQ(Journal(), "");
    EXPECT_EQ(Join(std::string(64, 'a')).GetState(), EClientState::Joined);
}

TEST_F(Joining, PreLoginRefusesWithAReasonAndTheRefusedLearnNothingOfTheWorld)
{
    Settings.Link = BadLink;
    FTestClient& Mallory = Session().AddClient({.Name = "Mallory"});
    const FTap Tap(Mallory);
    EXPECT_HOLDS(AwaitFailure(Mallory), "you are banned");
    EXPECT_FALSE(Tap.Saw("AProbe"));
    EXPECT_EQ(Journal(), "PreLogin");
    EXPECT_EQ(Stats().RefusedByGame, 1U);
    EXPECT_HOLDS(ErrorOf([&] { Join("Mallory"); }), "you are banned");
}

TEST_F(Joining, AFullServerSaysSoAtOnce)
{
    Settings.Server.MaxConnections = 1;
    Join("Ada");
    EXPECT_HOLDS(AwaitFailure(Session().AddClient(), 1), "full");
    EXPECT_EQ(Stats().RefusedFull, 1U);
    EXPECT_EQ(Journal(), "PreLogin PostLogin(Ada)");
}

TEST_F(Joining, WhoeverTakesADepartedPlayersPlaceInheritsNothing)
{
    Settings.Server.MaxConnections = 1;
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    SpawnFor<AConditions>(Ada)->OwnerOnly = "for Ada alone";
    Probe->Health = 1;
    Wait();
    Ada.SetScriptToClient(Always({.Copies = 0}));
    Probe->ClientTell("for Ada alone");
    Tick();
    Session().Remove(Ada);
    Wait();

    FTestClient& Bob = Session().AddClient({.Name = "Bob"});
    const FTap Tap(Bob);
    Wait(2);
    Mirror(Bob, Probe).ServerSay(1);
    Wait();
    EXPECT_FALSE(Tap.Saw("for Ada alone"));
    EXPECT_EQ(Journal(Bob), "Health(100>1) BeginPlay");
    EXPECT_EQ(Probe->Heard, FNumbers{});
    ExpectConvergence(Bob);
}

TEST_F(Joining, AServerThatNeverAnswersIsGivenUpOnAfterTheTimeout)
{
    FTestClient& Client = Session().AddClient({.TimeoutSeconds = 2});
    Client.SetBlackout(true);
    EXPECT_EQ(AwaitFailure(Client, 1.8), "it did not fail");
    EXPECT_HOLDS(AwaitFailure(Client, 0.5), "answer");
}

TEST_F(Tickets, TheHolderJoinsUnderTheTicketsName)
{
    JoinWith({.Name = "Admin", .Ticket = Troupe::MintTicket(Key, "Ada", Tomorrow)});
    EXPECT_EQ(Journal(), "PreLogin(Ada) PostLogin(Ada)");
}

TEST_F(Tickets, OneThatIsMissingExpiredOrSignedByAnotherNeverReachesTheGame)
{
    using enum Troupe::ETicketRefusal;
    const auto Refuse = [&](const std::string& Ticket)
    { return AwaitFailure(Session().AddClient({.Ticket = Ticket})); };
    EXPECT_HOLDS(Refuse(""), "ticket");
    EXPECT_HOLDS(Refuse(std::string(500, 'a')), std::string(Describe(Malformed)));
    EXPECT_HOLDS(Refuse(Troupe::MintTicket(Key, "Ada", 1)), std::string(Describe(Expired)));
    EXPECT_HOLDS(Refuse(Troupe::MintTicket(MakeKeyPair("other"), "Ada", Tomorrow)),
                 std::string(Describe(BadSignature)));
    EXPECT_EQ(Stats().RefusedTicket, 4U);
    EXPECT_HOLDS(ErrorOf([&] { Refuse(std::string(3000, 'a')); }), "too long");
    EXPECT_EQ(Journal(), "");
}

TEST_F(Tickets, ASecondHolderOfTheSameNameTakesThePlayerOverForGood)
{
    const std::string Ticket = Troupe::MintTicket(Key, "Ada", Tomorrow);
    const FTestClient& First = JoinWith({.Ticket = Ticket});
    const FActorId Pawn = First.GetPawnId();
    FTestClient& Second = JoinWith({.Ticket = Ticket});
    EXPECT_HOLDS(AwaitFailure(First), "somewhere else");
    Session().RemoveFailed();
    ExpectConvergence(Second);
    EXPECT_EQ(Second.GetPawnId(), Pawn);
    EXPECT_EQ(Journal(), "PreLogin(Ada) PostLogin(Ada)");
}

TEST_F(Tickets, AHelloThatIsHeldUpPastTheNextTryChangesNothing)
{
    Settings.Server.TimeoutSeconds = 8;
    Settings.Server.ResumeGraceSeconds = 1;
    FTestClient& Ada = JoinWith({.Ticket = Troupe::MintTicket(Key, "Ada", Tomorrow)});
    Ada.SetBlackout(true);
    Wait(11);
    Ada.SetBlackout(false);
    Ada.SetScriptToServer(Always({.ExtraDelayMs = 6500}));
    Wait(5.3);
    Ada.SetScriptToServer({});
    Wait(15);
    EXPECT_EQ(Ada.GetState(), EClientState::Joined);
    EXPECT_EQ(Stats().Resumes, 0U);
}

TEST_F(Tickets, AKeyFileThatIsMissingStopsTheServerFromStarting)
{
    Settings.Server.AuthPublicKeyFile = MakePath("missing.pub");
    EXPECT_HOLDS(ErrorOf([&] { Session(); }), "missing.pub");
}

TEST_F(Leaving, AndComingBackLeavesNoGhostOnEitherSide)
{
    FTestClient& Bob = Join("Bob");
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    Mirror(Ada, Probe).ServerSay(1);
    Ada.Disconnect();
    Wait();
    EXPECT_EQ(Ada.GetState(), EClientState::Left);
    EXPECT_EQ(Journal(), "ServerSay(1) Logout(Ada)");

    ExpectConvergence(Join("Ada"));
    EXPECT_EQ(Count<APawn>(World()), 2);
    EXPECT_EQ(Count<APawn>(Bob.GetWorld()), 2);
    EXPECT_EQ(Count<APlayerState>(Bob.GetWorld()), 2);
}

TEST_F(Leaving, AKickedPlayerLearnsWhyEvenIfTheFirstWordIsLostAndStaysOut)
{
    FTestClient& Ada = Join("Ada");
    Journal();
    Ada.GetServerController()->Kick("no running");
    TickWith(Ada, {.Copies = 0});
    EXPECT_HOLDS(AwaitFailure(Ada), "no running");
    Wait(10);
    EXPECT_EQ(Journal(), "Logout(Ada)");
    EXPECT_EQ(Stats().KickedByGame, 1U);
    EXPECT_EQ(Stats().Connections + Stats().AwaitingResume, 0U);
}

TEST_F(Leaving, AReasonOfAnyLengthStillEndsTheConnection)
{
    FTestClient& Ada = Join("Ada");
    Ada.GetServerController()->Kick("because " + MakeText(10'000));
    EXPECT_HOLDS(AwaitFailure(Ada, 1), "because xxx");
}

TEST_F(Leaving, AServerThatStopsTellsItsClientsAndLogsThemOut)
{
    Troupe::FMemoryNetwork Network;
    auto Server = std::make_unique<Troupe::FServer>(ATestMode::StaticClass(), Settings.Server, Network.Listen());
    auto [Transport, Link] = Network.AddClient();
    Link.SetSettings(Settings.Link);
    Troupe::FClient Client({.Name = "Ada"}, std::move(Transport));
    int32 Logouts = 0;
    FJournal::Scripts["Server.Logout"] = [&](UObject&) { ++Logouts; };
    for (int32 Step = 0; Step < 60; ++Step)
    {
        Network.Advance(Troupe::FromSeconds(1.0 / 30));
        Step < 50 ? Server->Tick() : Server.reset();
        Client.Tick();
    }
    EXPECT_EQ(Client.GetState(), EClientState::Left);
    EXPECT_HOLDS(Client.GetReason(), "stopping");
    EXPECT_NE(Client.FindMirror(Client.GetPawnId()), nullptr);
    EXPECT_EQ(Logouts, 1);
}

TEST_F(Resuming, APlayerWhoseLinkDropsGetsItsPawnBackAndTheWorldAsItNowIs)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    AProbe* Doomed = Deliver(Ada);
    const FActorId Pawn = Ada.GetPawnId();
    Ada.SetBlackout(true);
    Wait(6);
    EXPECT_EQ(Ada.GetState(), EClientState::Reconnecting);
    EXPECT_EQ(std::tuple(Stats().Timeouts, Stats().Connections, Stats().AwaitingResume), std::tuple(1U, 0U, 1U));
    EXPECT_FALSE(Ada.Call(Probe->GetActorId(), "ServerSay", {0}));
    EXPECT_EQ(Count<AProbe>(Ada.GetWorld()), 2);

    Doomed->Destroy();
    Probe->Health = 1;
    Ada.SetBlackout(false);
    AwaitReturn(Ada);
    Mirror(Ada, Probe).ServerSay(1);
    ExpectConvergence(Ada);
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
    EXPECT_EQ(Journal(), "EndPlay(Destroyed) ServerSay(1)");
    EXPECT_EQ(Journal(Ada), "EndPlay(RemovedFromWorld) EndPlay(RemovedFromWorld) Health(100>1) BeginPlay");
    EXPECT_EQ(Stats().Resumes, 1U);
}

TEST_F(Resuming, ANewAddressIsTakenUpAgainAndAgainEvenOnAFullServerThatNoticedNothing)
{
    Settings.Server.TimeoutSeconds = 60;
    Settings.Server.MaxConnections = 1;
    FTestClient& Ada = Join("Ada");
    const FActorId Pawn = Ada.GetPawnId();
    for (int32 Round = 0; Round < 3; ++Round)
    {
        Ada.ChangeAddress();
        AwaitReturn(Ada);
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
    EXPECT_EQ(Journal(), "PreLogin PostLogin(Ada)");
}

TEST_F(Resuming, SurvivesLosingTheServersAnswerToAnEarlierTry)
{
    Settings.Server.ResumeGraceSeconds = 30;
    FTestClient& Ada = Join("Ada");
    const FActorId Pawn = Ada.GetPawnId();
    Ada.ChangeAddress();
    Ada.SetScriptToClient(Always({.Copies = 0}));
    Wait(13);
    Ada.SetScriptToClient({});
    AwaitReturn(Ada);
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
}

TEST_F(Resuming, AHelloThatIsHeldUpPastTheNextTryChangesNothing)
{
    Settings.Server.TimeoutSeconds = 60;
    FTestClient& Ada = Join("Ada");
    Ada.ChangeAddress();
    Ada.SetScriptToServer(Always({.ExtraDelayMs = 9000}));
    Wait(10);
    Ada.SetScriptToServer({});
    AwaitReturn(Ada);
    Wait(10);
    EXPECT_EQ(Ada.GetState(), EClientState::Joined);
    EXPECT_EQ(Stats().Resumes, 1U);
}

TEST_F(Resuming, AnAbsentPlayerKeepsItsPlaceAndANamesakeCannotClaimItsPawn)
{
    Settings.Server.MaxConnections = 2;
    FTestClient& Ada = Join("Ada");
    const FActorId Pawn = Ada.GetPawnId();
    Ada.SetBlackout(true);
    Wait(4);
    EXPECT_NE(Join("Ada").GetPawnId(), Pawn);
    EXPECT_HOLDS(AwaitFailure(Session().AddClient()), "full");
    Ada.SetBlackout(false);
    AwaitReturn(Ada);
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
}

TEST_F(Resuming, AfterTheGracePeriodThePlayerIsLoggedOutAndComesBackAsANewOne)
{
    FTestClient& Ada = Join("Ada");
    const FActorId Pawn = Ada.GetPawnId();
    Journal();
    Ada.SetBlackout(true);
    Wait(12);
    EXPECT_EQ(Journal(), "");
    Wait(2);
    EXPECT_EQ(Journal(), "Logout(Ada)");
    EXPECT_EQ(World().FindActor(Pawn), nullptr);
    Ada.SetBlackout(false);
    AwaitReturn(Ada);
    ExpectConvergence(Ada);
    EXPECT_EQ(Journal(), "PreLogin PostLogin(Ada)");
}

TEST_F(Resuming, CanBeTurnedOffOnEitherSide)
{
    Settings.Server.ResumeGraceSeconds = 0;
    FTestClient& Ada = JoinWith({.Name = "Ada", .TimeoutSeconds = 2, .ReconnectSeconds = 0});
    Journal();
    Ada.SetBlackout(true);
    EXPECT_NE(AwaitFailure(Ada, 2.3), "it did not fail");
    Wait(1.5);
    EXPECT_EQ(Journal(), "Logout(Ada)");
}

TEST_F(Resuming, AClientGivesUpAfterItsReconnectTime)
{
    FTestClient& Ada = Session().Join({.TimeoutSeconds = 2, .ReconnectSeconds = 7});
    Ada.SetBlackout(true);
    EXPECT_EQ(AwaitFailure(Ada, 8.5), "it did not fail");
    EXPECT_NE(AwaitFailure(Ada, 1), "it did not fail");
}

TEST_F(Resuming, AfterARestartTheClientMirrorsTheNewWorldAndNothingOfTheOld)
{
    FTestClient& Ada = Join("Ada");
    AProbe* Old = Deliver(Ada);
    Mirror(Ada, Old).ServerSay(1);
    Session().RestartServer();
    Journal();
    FJournal::Scripts["Server.PostLogin"] = [&](UObject& Player)
    { World().SpawnActor<AProbe>({.Owner = Cast<AActor>(&Player)})->Health = 2; };
    AwaitReturn(Ada);
    ExpectConvergence(Ada);
    EXPECT_EQ(Journal(Ada), "EndPlay(RemovedFromWorld) Health(100>2) BeginPlay");
    EXPECT_EQ(Journal(), "PreLogin PostLogin(Ada) BeginPlay");
}
