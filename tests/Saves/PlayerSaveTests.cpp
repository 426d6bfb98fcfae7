#include "SaveFixture.h"

#include <Troupe/Transport/Ticket.h>

#include <openssl/pem.h>

using namespace Troupe;
using testing::HasSubstr;

namespace
{
class SavingPlayers : public FSaveFixture
{
protected:
    void AskForTickets()
    {
        Settings.Server.AuthPublicKeyFile = Folder + "/public.pem";
        EVP_PKEY* Key = EVP_EC_gen("P-256");
        BIO* Public = BIO_new_file(Settings.Server.AuthPublicKeyFile.c_str(), "w");
        BIO* Private = BIO_new_file((Folder + "/private.pem").c_str(), "w");
        PEM_write_bio_PUBKEY(Public, Key);
        PEM_write_bio_PrivateKey(Private, Key, nullptr, nullptr, 0, nullptr, nullptr);
        BIO_free(Public);
        BIO_free(Private);
        EVP_PKEY_free(Key);
    }

    FClientSettings WithTicket(const std::string& Name) const
    {
        return {.Ticket = MintTicket(Folder + "/private.pem", Name, std::time(nullptr) + 600)};
    }

    std::string FailToJoin(const std::string& Name)
    {
        FTestClient& Refused = Session->AddClient({.Name = Name});
        Session->Tick(10);
        std::string Reason = Refused.GetReason();
        Session->Remove(Refused);
        return Reason;
    }

    /// Its hello is the next thing that the server hears.
    FTestClient& Knock(const std::string& Name)
    {
        FTestClient& Newcomer = Session->AddClient({.Name = Name});
        bool bSaidHello = false;
        Newcomer.SetScriptToServer([&](std::span<const uint8> /*Message*/) { return bSaidHello = true, FDelivery(); });
        Session->TickUntil([&] { return bSaidHello; });
        Newcomer.SetScriptToServer({});
        return Newcomer;
    }
};

TEST_F(SavingPlayers, APlayerTakesWhatItOwnsAlongAndBringsItBack)
{
    Start();
    AKeep& Home = Spawn("Home");
    AHero& Hero = Join("Ada");
    const FActorId Id = Hero.GetActorId();
    Hero.Coins = 5;
    Hero.GetPlayerState()->SetScore(6);
    Hero.Things = {&Home, &Spawn("Tent", &Hero)};
    Spawn("Quiver", &Spawn<AArrow>(NAME_None, &Hero));
    for (const bool bRestart : {false, true})
    {
        Story.Empty();
        Leave();
        EXPECT_EQ(FString::Join(Story, ", "), "") << "Destroyed would drop loot that the player also keeps";
        EXPECT_EQ(GetAll().size(), 1);
        EXPECT_EQ(GetAll<APawn>().size() + GetAll<APlayerState>().size(), 0);
        bRestart ? Start() : void();

        AHero& Back = Join("Ada");
        APlayerController& Player = *Client->GetServerController();
        EXPECT_TRUE(Player.WasRestored() && Back.WasRestored() && Back.HasActorBegunPlay());
        EXPECT_EQ(Back.GetActorId(), Id);
        EXPECT_EQ(Back.Coins, 5);
        EXPECT_EQ(Back.GetController(), &Player);
        EXPECT_EQ(Player.GetPlayerName(), "Ada");
        EXPECT_EQ(Back.GetPlayerState()->GetScore(), 6);
        EXPECT_EQ(GetWorld().GetGameState()->PlayerArray, TArray<APlayerState*>({Player.PlayerState}));
        ASSERT_EQ(GetAll().size(), 3);
        EXPECT_EQ(Back.Things, TArray<UObject*>({&Get(0), &Get(1)}));
        EXPECT_TRUE(Get(1).GetOwner() == &Back && Get(2).GetOwner() == &Back);
        EXPECT_EQ(Session->Converge(), "");
    }
    EXPECT_EQ(Join("Bob").Coins, 0);
}

TEST_F(SavingPlayers, AClientGetsItsPawnBackByItselfAfterARestart)
{
    Start();
    Join("Ada").Coins = 5;
    Session->RestartServer();
    EXPECT_EQ(GetAll<AHero>().size(), 0);
    ASSERT_TRUE(Session->TickUntil([&] { return GetStats().Joins == 1; }));
    EXPECT_EQ(Session->Converge(), "");
    EXPECT_EQ(Client->Find(&Get<AHero>())->Coins, 5);
}

TEST_F(SavingPlayers, ACrashNeverLeavesACoinInTwoPlaces)
{
    Start();
    Spawn().Gold = 1;
    AHero& Hero = Join("Ada");
    Save();
    std::swap(Hero.Coins, Get().Gold);
    Leave();
    Crash();
    EXPECT_EQ(Get().Gold, 1);
    EXPECT_EQ(Join("Ada").Coins, 0);

    std::swap(Get<AHero>().Coins, Get().Gold);
    Leave();
    Save();
    Crash();
    EXPECT_EQ(Get().Gold, 0);
    EXPECT_EQ(Join("Ada").Coins, 1);
}

TEST_F(SavingPlayers, OneWhoLeftAndCameBackIsSavedAsItIsNow)
{
    Start();
    Join("Ada").Coins = 1;
    Leave();
    Join("Ada").Coins = 2;
    Save();
    EXPECT_EQ(GetStats().UnsavedBytes, 0);
    Crash();
    EXPECT_EQ(GetAll<AHero>().size(), 0);
    EXPECT_EQ(Join("Ada").Coins, 2);
}

TEST_F(SavingPlayers, AnObjectThatTheWorldSharesStaysOneAndAPlayersOwnComesBackWhole)
{
    Start();
    Spawn().Things = {NewObject<UTrinket>()};
    AHero& Hero = Join("Ada");
    auto* Own = NewObject<UTrinket>();
    Own->Friend = &Hero;
    Hero.Things = {Get().Things[0], Own};
    for (const bool bRestart : {false, true})
    {
        bRestart ? Start() : (Save(), Leave(), Session->TickFor(2));
        const AHero& Back = Join("Ada");
        EXPECT_EQ(Back.Things[0], Get().Things[0]);
        EXPECT_EQ(CastChecked<UTrinket>(Back.Things[1])->Friend, &Back);
    }
}

TEST_F(SavingPlayers, AnObjectThatTheWorldSharesStaysOneBeforeItsFirstSaveToo)
{
    Start();
    Spawn().Things = Join("Ada").Things = {NewObject<UTrinket>()};
    Leave();
    EXPECT_EQ(Join("Ada").Things, Get().Things);
}

TEST_F(SavingPlayers, APlayersOwnObjectComesBackWholeBeforeAnyCollectionIsDue)
{
    Start();
    AHero& Hero = Join("Ada");
    auto* Own = NewObject<UTrinket>(&GetWorld());
    Own->Friend = &Hero;
    Hero.Things = {Own};
    const TWeakObjectPtr<UTrinket> Old = Own;
    Leave();
    EXPECT_TRUE(Old.IsValid());
    const AHero& Back = Join("Ada");
    EXPECT_EQ(CastChecked<UTrinket>(Back.Things[0])->Friend, &Back);
    EXPECT_FALSE(Old.IsValid());
}

TEST_F(SavingPlayers, AnObjectThatOnlyPlayersShareStaysOne)
{
    Start();
    AHero& Bob = Join("Bob");
    Join("Ada").Things = Bob.Things = {NewObject<UTrinket>()};
    Leave();
    CastChecked<UTrinket>(Bob.Things[0])->Charges = 7;
    EXPECT_EQ(Join("Ada").Things, Bob.Things);
    Start();
    const AHero& Ada = Join("Ada");
    EXPECT_EQ(Join("Bob").Things, Ada.Things);
    EXPECT_EQ(CastChecked<UTrinket>(Ada.Things[0])->Charges, 7);
}

TEST_F(SavingPlayers, OneWhoComesBackInTheTickThatItLeavesHasItsState)
{
    Start();
    Join("Ada").Coins = 5;
    Knock("Ada");
    Leave();
    Session->Tick(3);
    EXPECT_EQ(Get<AHero>().Coins, 5);
}

TEST_F(SavingPlayers, OneWhoseControllerIsDestroyedAsItComesBackIsOnePlayer)
{
    Start();
    Join("Ada").Coins = 5;
    Knock("Ada");
    Client->GetServerController()->Destroy();
    Session->Tick(6);
    EXPECT_EQ(Client->GetState(), EClientState::Failed);
    EXPECT_EQ(GetStats().Connections, 1);
    EXPECT_EQ(Get<AHero>().Coins, 5);
}

TEST_F(SavingPlayers, ASecondGuestOfOneNameGetsNoCopyAndOverwritesNothing)
{
    Start();
    Join("Ada").Coins = 5;
    Save();
    AHero& Second = Join("Ada");
    EXPECT_EQ(std::exchange(Second.Coins, 9), 0);
    EXPECT_TRUE(Logs.Contains("another guest has the name Ada"));
    Spawn("Tent", &Second);
    Save();
    Crash();
    EXPECT_EQ(Join("Ada").Coins, 5);
    EXPECT_EQ(GetAll().size(), 0);
}

TEST_F(SavingPlayers, AGuestNeverGetsATicketHoldersState)
{
    AskForTickets();
    Start();
    Session->Join(WithTicket("Ada"));
    Get<AHero>().Coins = 5;
    const std::string Key = std::exchange(Settings.Server.AuthPublicKeyFile, "");
    Start();
    EXPECT_EQ(Join("Ada").Coins, 0);

    Settings.Server.AuthPublicKeyFile = Key;
    Start();
    Session->AddClient(WithTicket("Ada"));
    Session->AddClient(WithTicket("Ada"));
    Session->Tick(20);
    ASSERT_EQ(GetAll<AHero>().size(), 1) << "two at once are one player";
    EXPECT_EQ(Get<AHero>().Coins, 5);
    EXPECT_EQ(GetStats().Resumes, 1);
}

TEST_F(SavingPlayers, ARefusalOrAKickLosesNothing)
{
    Start();
    Join("Ada").Coins = 5;
    Client->GetServerController()->Destroy();
    Session->Tick(3);
    GetMode().Refusal = "banned";
    EXPECT_THAT(FailToJoin("Ada"), HasSubstr("banned"));
    EXPECT_EQ(GetAll<AHero>().size(), 0);
    GetMode().Refusal = "";
    EXPECT_EQ(Join("Ada").Coins, 5);
}

TEST_F(SavingPlayers, CanBeTurnedOff)
{
    SetClassDefault("RealmMode.bSavePlayers=false");
    Start();
    Spawn("Tent", &Join("Ada"));
    Get<AHero>().Coins = 5;
    Save();
    Crash();
    EXPECT_EQ(GetAll<AActor>().size(), 3);
    EXPECT_EQ(Get().GetOwner(), nullptr);
    EXPECT_EQ(Join("Ada").Coins, 0);
}

TEST_F(SavingPlayers, ABacklogBringsASaveForwardAndIfThatFailsStopsJoins)
{
    Settings.Server.SaveIntervalSeconds = 0;
    Settings.Server.MaxUnsavedBytes = 100;
    Start();
    Join("Ada").Coins = 5;
    Leave();
    EXPECT_EQ(GetStats().SavesWritten, 1);

    Join("Ada").Coins = 6;
    // SQLite can make no journal where there is a folder.
    std::filesystem::create_directory(File + "-journal");
    Leave();
    EXPECT_THAT(FailToJoin("Bob"), HasSubstr("MaxUnsavedBytes"));
    EXPECT_EQ(GetStats().SavesFailed, 1);
    EXPECT_EQ(GetStats().RefusedBySave, 1);

    std::filesystem::remove(File + "-journal");
    Session->TickFor(10);
    Crash();
    EXPECT_EQ(Join("Ada").Coins, 6);
}

TEST_F(SavingPlayers, ABystanderWhoMissedAPlayerLeavingSeesItComeBack)
{
    Start();
    FTestClient& Bystander = Session->Join("Bob");
    Join("Ada");
    ASSERT_EQ(Session->Converge(), "");
    Bystander.SetBlackout(true);
    Leave();
    Join("Ada");
    Bystander.SetBlackout(false);
    EXPECT_EQ(Session->Converge(), "");
}
}
