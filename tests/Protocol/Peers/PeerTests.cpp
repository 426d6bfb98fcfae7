#include "PeersFixture.h"

#include <Troupe/Protocol/DeltaCodes.h>
#include <Troupe/Protocol/ValueCodec.h>
#include <Troupe/Transport/Ticket.h>

#include <openssl/ec.h>
#include <openssl/pem.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

using namespace Troupe;

namespace
{
using EitherSide = FPeersFixture;
using ALyingClient = FPeersFixture;
using ALyingServer = FPeersFixture;
using OtherReleases = FPeersFixture;
using Tokens = FFolderFixture;
using Recordings = FFolderFixture;

constexpr std::array BothWays = {ETo::Server, ETo::Client};
/// The mimic would otherwise have the new loot by name and the old by inheritance.
const FNameSwapper::FPairs OldForNew = {
    {"AOldChest", "ANewChest"}, {"FOldLoot", "FNewLoot"}, {"AMimicChest", "AAlienChest"}};

/// A second of examples/vault. Do not record it anew: it stands for the recordings that users have kept.
constexpr const char* KeptRecording = TROUPE_SOURCE "/tests/Protocol/Peers/Format1.rec";

std::string ReadFile(const std::string& Path)
{
    std::ifstream Stream(Path, std::ios::binary);
    return {std::istreambuf_iterator<char>(Stream), {}};
}

FBytes Pack(std::initializer_list<std::pair<uint64, uint32>> NumbersAndOrders)
{
    FBitWriter Writer;
    for (const auto& [Number, Order] : NumbersAndOrders)
    {
        Writer.WriteNumber(Number, Order);
    }
    return {Writer.GetBytes().begin(), Writer.GetBytes().end()};
}

/// One group of deltas, as far as these codes and the number after each. That of a pose is its fields.
FBytes PackGroup(std::initializer_list<std::pair<EDeltaCode, uint64>> Entries)
{
    FBitWriter Writer;
    Writer.WriteBit(true);
    for (const auto& [Code, Number] : Entries)
    {
        Writer.Write(ToBits(Code), DeltaCodeBits);
        Code == EDeltaCode::Pose ? Writer.Write(Number, NumPoseFields)
                                 : Writer.WriteNumber(Number, Code == EDeltaCode::Baseline ? SmallOrder : 0);
    }
    return {Writer.GetBytes().begin(), Writer.GetBytes().end()};
}

/// A client whose hello bears this epoch and token.
FTestClient& Claim(FTestSession& Session, uint64 Epoch, FBytesView Token)
{
    FTestClient& Client = Session.AddClient();
    Tamper(Client, ETo::Server,
           [Epoch, Kept = FBytes(Token.begin(), Token.end())](FPacket& Packet)
           {
               Packet.Hello =
                   Packet.Hello ? std::optional(FHello{ProtocolVersion, "Ada", "", Epoch, Kept}) : std::nullopt;
               return true;
           });
    Session.TickFor(1);
    return Client;
}

FTestClient& JoinOverheard(FTestSession& Session, FNameSwapper& Listener, const FClientSettings& Settings)
{
    FTestClient& Client = Session.AddClient(Settings);
    Tamper(Client, ETo::Client, std::ref(Listener));
    Session.TickFor(3);
    Client.SetScriptToClient({});
    return Client;
}

void WriteKeyPair(const std::string& PrivateFile, const std::string& PublicFile)
{
    using FFile = std::unique_ptr<BIO, decltype(&BIO_free)>;
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> Pair(EVP_EC_gen("P-256"), EVP_PKEY_free);
    const FFile Private(BIO_new_file(PrivateFile.c_str(), "w"), BIO_free);
    const FFile Public(BIO_new_file(PublicFile.c_str(), "w"), BIO_free);
    EXPECT_EQ(PEM_write_bio_PrivateKey(Private.get(), Pair.get(), nullptr, nullptr, 0, nullptr, nullptr), 1);
    EXPECT_EQ(PEM_write_bio_PUBKEY(Public.get(), Pair.get()), 1);
}

bool Succeeds(std::vector<const char*> Command)
{
    Command.push_back(nullptr);
    pid_t Child = 0;
    int Status = -1;
    return posix_spawn(&Child, Command[0], nullptr, nullptr, const_cast<char**>(Command.data()), environ) == 0 &&
           waitpid(Child, &Status, 0) == Child && Status == 0;
}
}

TEST_F(EitherSide, DropsAndCountsWhatIsNoPacketAndPlaysOn)
{
    const FBytes Deltas(40, 0xAB);
    FMessageCodec Codec;
    const FBytesView Whole = Codec.Encode(FPacket{.Sequence = 1000, .Deltas = Deltas});
    std::vector<FBytes> Messages;
    for (size_t Size = 1; Size < Whole.size(); ++Size)
    {
        Messages.emplace_back(Whole.begin(), Whole.begin() + Size);
    }
    const size_t RootOffset = 0;
    const size_t DeltasCount = Whole.size() - Deltas.size() - sizeof(uint32);
    for (const size_t At : {RootOffset, DeltasCount - sizeof(uint32), DeltasCount})
    {
        for (const uint32 Lie : {1000U, 0x7FFF'FFFCU, 0xFFFF'FFFCU})
        {
            std::memcpy(&Messages.emplace_back(Whole.begin(), Whole.end())[At], &Lie, sizeof Lie);
        }
    }
    for (const FBytes& Message : Messages)
    {
        Bystander.InjectToServer(Message);
        Bystander.InjectToClient(Message);
    }
    Session.Tick();
    EXPECT_EQ(Stats().MessagesMalformed, Messages.size());
    EXPECT_EQ(Bystander.GetStats().MessagesMalformed, Messages.size());
}

TEST_F(EitherSide, EndsTheConnectionOverAChunkThatNoSenderMakes)
{
    for (const ETo To : BothWays)
    {
        for (const auto& [Index, Size] : {std::pair<uint32, size_t>{0, 0}, {0, MaxChunkBytes + 1}, {StreamWindow, 1}})
        {
            FTestClient& Client = Join();
            ForgeChunk(Client, To, Index, FBytes(Size));
            EXPECT_HOLDS(AwaitFailure(Client), "a chunk is empty, too large or beyond the window");
        }
    }
    EXPECT_EQ(Stats().KickedForProtocol, 3U);
    EXPECT_EQ(Stats().Connections + Stats().AwaitingResume, 1U);
}

TEST_F(EitherSide, RefusesAnEndlessMessageAtItsFirstBytes)
{
    for (const ETo To : BothWays)
    {
        FTestClient& Client = Join();
        ForgeChunk(Client, To, 0, Frame(UINT32_MAX));
        EXPECT_HOLDS(AwaitFailure(Client), To == ETo::Server ? "(MaxCallBytes)" : "(MaxUpdateBytes)");
    }
    EXPECT_EQ(Stats().KickedForProtocol, 1U);
}

TEST_F(EitherSide, EndsTheConnectionOverAReliableMessageThatIsTruncatedOrOutOfPlace)
{
    const FBytes Filler(40, 1);
    FMessageCodec Codec;
    const FBytesView Welcome = Codec.Encode(FWelcome{.ResumeToken = Filler, .Manifest = Filler});
    for (const ETo To : BothWays)
    {
        for (const size_t Size : {size_t{0}, Welcome.size() / 2, Welcome.size()})
        {
            FTestClient& Client = Join();
            ForgeChunk(Client, To, 0, Frame(Size, Welcome.first(Size)));
            EXPECT_HOLDS(AwaitFailure(Client), "a reliable message is malformed");
        }
    }
    EXPECT_EQ(Stats().KickedForProtocol, 3U);
}

TEST_F(EitherSide, RunsACallOnceAndOnlyWhenItIsWholeHoweverItsChunksOverlap)
{
    const FBytes NoText = Pack({{0, SmallOrder}});
    for (const ETo To : BothWays)
    {
        FTestClient& Client = Join();
        const AMule& Mule = To == ETo::Server ? MuleOf(Client) : MirrorAs<AMule>(Client, MuleOf(Client));
        FMessageCodec Codec;
        const FBytesView Call = Codec.Encode(
            FCall{Mule.GetActorId(), 0, GetMuleFunction(To == ETo::Server ? "ServerHand" : "ClientHand"), NoText});
        const FBytes Whole = Frame(Call.size(), Call);
        ForgeChunk(Client, To, 0, {Whole.begin(), Whole.begin() + 10});
        ForgeChunk(Client, To, 0, Whole);
        Session.Tick(5);
        EXPECT_EQ(Mule.Calls, 0);
        ForgeChunk(Client, To, 1, {Whole.begin() + 10, Whole.end()});
        ForgeChunk(Client, To, 1, Whole);
        Session.Tick(5);
        EXPECT_EQ(Mule.Calls, 1);
    }
}

TEST_F(EitherSide, FillsPacketsCloseToTheLimitAndNeverPastIt)
{
    FTestClient& Client = Join();
    std::map<ETo, size_t> Largest;
    const auto Measure = [&](ETo To)
    {
        return [&Largest, To](FBytesView Message)
        {
            Largest[To] = std::max(Largest[To], Message.size());
            return FDelivery{};
        };
    };
    Client.SetScriptToServer(Measure(ETo::Server));
    Client.SetScriptToClient(Measure(ETo::Client));

    AMule& Mule = MuleOf(Client);
    AMule& Mirror = MirrorAs<AMule>(Client, Mule);
    constexpr int32 Sizes = 860;
    for (int32 Size = 0; Size < Sizes; ++Size)
    {
        const FString Rising = std::string(Size, 'r');
        const FString Falling = std::string(Sizes - Size, 'f');
        AMule& Passing = SpawnFor<AMule>(Client);
        Passing.Pack = Falling;
        Passing.SetLifeSpan(0.2F);
        Mule.Pack = std::string(Size % 100, 'p');
        Mule.ClientToss(Rising);
        Mule.ClientHand(Falling);
        Mirror.ServerToss(Rising);
        Mirror.ServerHand(Falling);
        Session.Tick();
    }
    Session.TickFor(2);
    EXPECT_EQ(Session.Converge(), "");
    EXPECT_EQ(Mule.Calls, 2 * Sizes);
    EXPECT_EQ(Mirror.Calls, 2 * Sizes);
    for (const ETo To : BothWays)
    {
        EXPECT_GT(Largest[To], PacketCost::Room - PacketCost::Call);
        EXPECT_LE(Largest[To], MaxMessageBytes);
    }
    Session.Remove(Client);
}

TEST_F(ALyingClient, ThatSendsChunksWithoutEndIsKickedAtTheQueuesLimit)
{
    FTestClient& Client = Join();
    for (uint32 Index = 0; Index <= FServerSettings().MaxReceiveQueueBytes / MaxChunkBytes; ++Index)
    {
        ForgeChunk(Client, ETo::Server, Index, FBytes(MaxChunkBytes));
    }
    EXPECT_HOLDS(AwaitFailure(Client), "MaxReceiveQueueBytes");
    EXPECT_EQ(Stats().KickedForBacklog, 1U);
}

TEST_F(ALyingClient, ThatSendsStateIsKicked)
{
    const FBytes Byte = {1};
    const FRemoval Removal;
    const FChunk Bulk{ELane::Bulk, 0, Byte};
    for (const FPacket& Packet : {FPacket{.Deltas = Byte}, {.Removals = {&Removal, 1}}, {.Chunks = {&Bulk, 1}}})
    {
        FTestClient& Client = Join();
        Forge(Client, ETo::Server, Packet);
        EXPECT_EQ(AwaitFailure(Client), "kicked: a client cannot send state");
    }
    EXPECT_EQ(Stats().KickedForProtocol, 3U);
}

TEST_F(ALyingClient, HasCallsThatMakeNoSenseDroppedAndCounted)
{
    FTestClient& Client = Join();
    const FActorId Own = Client.GetPawnId();
    const uint16 Toss = GetMuleFunction("ServerToss");
    const FBytes NoText = Pack({{0, SmallOrder}});
    const FBytes MissingText = Pack({{1000, SmallOrder}});
    const std::vector<FCall> Calls = {{Own, 0, Toss, MissingText},
                                      {Own, 0, Toss, {}},
                                      {Own, 0, UINT16_MAX, NoText},
                                      {Own, 0, GetMuleFunction("ClientToss"), NoText},
                                      {Own, 0, GetMuleFunction("ServerHand"), NoText},
                                      {Own, 77, Toss, NoText},
                                      {Bystander.GetPawnId(), 0, Toss, NoText},
                                      {Own, 0, Toss, NoText}};
    Forge(Client, ETo::Server, {.Calls = Calls});
    Session.Tick();
    EXPECT_EQ(Stats().CallsMalformed, 5U);
    EXPECT_EQ(Stats().CallsOnDeadTarget, 1U);
    EXPECT_EQ(Stats().CallsOnUnownedTarget, 1U);
    EXPECT_EQ(MuleOf(Client).Calls, 1);
}

TEST_F(ALyingServer, IsLeftWithTheReason)
{
    const uint16 Mule = GetClass("AMule").Index;
    const std::vector<FSpawn> Spawns = {FSpawn::Make(FActorId{999}, 500, Mule), FSpawn::Make(FActorId{999}, 0, Mule),
                                        FSpawn::Make(FActorId{999}, 500, UINT16_MAX),
                                        FSpawn::Make(FActorId{999}, 500, GetClass("UObject").Index),
                                        FSpawn::Make(Bystander.GetPawnId(), 500, Mule)};
    const auto Spawn = [&](size_t Index) { return std::span(Spawns).subspan(Index, 1); };
    const FCall NoFunction{Bystander.GetPawnId(), 0, UINT16_MAX};
    const FBytes MissingText = Pack({{1000, SmallOrder}});
    const FCall NoArguments{Bystander.GetPawnId(), 0, GetMuleFunction("ClientToss"), MissingText};
    // The number 0 of order 0 is a set bit.
    const FBytes FarIndex = Pack({{0, 0}, {60'000, 0}});
    const FBytes FarSlot = PackGroup({{EDeltaCode::Baseline, 1}, {EDeltaCode::Skip, 60'000}, {EDeltaCode::Pose, 1}});
    const FBytes BeforeTime = PackGroup({{EDeltaCode::Baseline, 1'000'000}, {EDeltaCode::Pose, 1}});
    const FBytes NoBaseline = PackGroup({{EDeltaCode::Pose, 1}});
    const FBytes NoFields = PackGroup({{EDeltaCode::Baseline, 1}, {EDeltaCode::Pose, 0}});
    const FBytes NoEnd = PackGroup({{EDeltaCode::Baseline, 1}});

    const std::vector<std::pair<FPacket, const char*>> Lies = {
        {{.Spawns = Spawn(0)}, "packed values end early"},
        {{.Spawns = Spawn(0), .SpawnStates = FarIndex}, "an index is out of range"},
        {{.Spawns = Spawn(1)}, "a spawn has a bad slot, class or id"},
        {{.Spawns = Spawn(2)}, "a spawn has a bad slot, class or id"},
        {{.Spawns = Spawn(3)}, "a spawn has a bad slot, class or id"},
        {{.Spawns = Spawn(4)}, "a spawn has a bad slot, class or id"},
        {{.Deltas = FarSlot}, "an index is out of range"},
        {{.Deltas = NoBaseline}, "a delta has no baseline"},
        {{.Deltas = NoFields}, "a delta has a bad code"},
        {{.Deltas = NoEnd}, "packed values end early"},
        {{.Deltas = BeforeTime}, "a delta has no baseline"},
        {{.Calls = {&NoFunction, 1}}, "a call names no RPC that a client can run"},
        {{.Calls = {&NoArguments, 1}}, "a string's size is not what it says"}};
    for (const auto& [Packet, Reason] : Lies)
    {
        FTestClient& Client = Join();
        Forge(Client, ETo::Client, Packet);
        EXPECT_EQ(AwaitFailure(Client), std::string("cannot follow the server: ") + Reason);
        EXPECT_NE(Client.Dump().ToJson().find("AMule"), std::string::npos);
    }
    EXPECT_EQ(Stats().Connections, 1U);
}

TEST_F(ALyingServer, ThatGetsADeltaWrongIsCaughtByItsChecksums)
{
    FTestClient& Client = Join();
    AOldChest& Chest = SpawnFor<AOldChest>(Client);
    Session.TickFor(1);
    Tamper(Client, ETo::Client,
           [Deltas = FBytes()](FPacket& Packet) mutable
           {
               // The last set bit ends the group, and the one before is the difference's. Moving that doubles it.
               Deltas.assign(Packet.Deltas.begin(), Packet.Deltas.end());
               int32 Seen = 0;
               for (size_t Bit = Deltas.size() * 8; Bit-- > 0;)
               {
                   if ((Deltas[Bit / 8] >> Bit % 8 & 1) != 0 && ++Seen == 2)
                   {
                       Deltas[Bit / 8] ^= 1 << Bit % 8;
                       Deltas[(Bit + 1) / 8] ^= 1 << (Bit + 1) % 8;
                       break;
                   }
               }
               Packet.Deltas = Deltas;
               return true;
           });
    Chest.Gold = 101;
    Session.TickFor(10);
    EXPECT_EQ(MirrorAs<AOldChest>(Client, Chest).Gold, 102);
    EXPECT_GT(Client.GetStats().MirrorMismatches, 0U);
    EXPECT_TRUE(Log.Contains("mirror mismatch at tick "));
    EXPECT_TRUE(Log.Contains("AOldChest.Gold of actor " + std::to_string(static_cast<uint64>(Chest.GetActorId()))));
}

TEST_F(OtherReleases, AnotherProtocolIsRefusedWithBothVersions)
{
    const FTestClient& Client = JoinThrough(ETo::Server,
                                            [](FPacket& Packet)
                                            {
                                                Packet.Hello = FHello{.Version = 99, .Name = "Ada"};
                                                return true;
                                            });
    EXPECT_EQ(AwaitFailure(Client), "refused: the server speaks protocol 2, and this client 99");
    EXPECT_EQ(Stats().RefusedVersion, 1U);
    EXPECT_EQ(Stats().Joins, 1U);
}

TEST_F(OtherReleases, PropertiesAndMembersMayBeAddedRemovedAndReordered)
{
    const FTestClient& Client = JoinThrough(ETo::Client, FNameSwapper(OldForNew));
    ANewChest& Chest = SpawnFor<ANewChest>(Client);
    for (int32 Round = 1; Round <= 3; ++Round)
    {
        Chest.Gold = Round;
        Chest.Added.Add("unknown to the client");
        Chest.Loot.Add({.Item = "gem", .Added = FVector(1, 2, 3), .Count = 10 * Round});
        Session.TickFor(3);

        const AOldChest& Mirror = MirrorAs<AOldChest>(Client, Chest);
        EXPECT_EQ(Mirror.Gold, Round);
        EXPECT_EQ(Mirror.Dropped, -1);
        ASSERT_EQ(Mirror.Loot.Num(), Round);
        EXPECT_EQ(Mirror.Loot.Last().Item, "gem");
        EXPECT_EQ(Mirror.Loot.Last().Count, 10 * Round);
        EXPECT_EQ(Mirror.Loot.Last().Dropped, -1);
    }
    EXPECT_GT(Client.GetStats().MirrorChecks, 0U);
    EXPECT_EQ(Client.GetStats().MirrorMismatches, 0U);
}

TEST_F(OtherReleases, CallsAndParametersMayBeAddedRemovedAndReordered)
{
    const FTestClient& Client = JoinThrough(ETo::Client, FNameSwapper(OldForNew));
    ANewChest& Chest = SpawnFor<ANewChest>(Client);
    Chest.ClientAdded();
    Chest.ClientGive("gem", 9, 3);
    Session.TickFor(1);
    AOldChest& Mirror = MirrorAs<AOldChest>(Client, Chest);
    Mirror.ServerDropped();
    Mirror.ServerTake(5, "key", true);
    Session.TickFor(1);
    EXPECT_EQ(Mirror.Heard, "3 gem false");
    EXPECT_EQ(Chest.Heard, "5 key 0");
    EXPECT_EQ(Client.GetStats().CallsDropped, 2U);
}

TEST_F(OtherReleases, ARetypedPropertyIsRefusedByName)
{
    const FTestClient& Client = JoinThrough(ETo::Client, FNameSwapper({std::pair{"AOldSafe", "ANewSafe"}}));
    EXPECT_HOLDS(AwaitFailure(Client), "AOldSafe.Code is FString on the server, but int32 here");
    EXPECT_EQ(Stats().Connections, 1U);
}

TEST_F(OtherReleases, AnUnknownClassIsMirroredAsItsNearestKnownAncestor)
{
    const FTestClient& Client = JoinThrough(ETo::Client, FNameSwapper({std::pair{"AMimicChest", "AAlienChest"}}));
    AMimicChest& Mimic = SpawnFor<AMimicChest>(Client);
    Mimic.Gold = 7;
    Mimic.ClientGive(1, "bite", true);
    Session.TickFor(1);
    const AOldChest& Mirror = MirrorAs<AOldChest>(Client, Mimic);
    EXPECT_EQ(Mirror.GetClass(), AOldChest::StaticClass());
    EXPECT_EQ(Mirror.Gold, 7);
    EXPECT_EQ(Mirror.Heard, "1 bite true");
    EXPECT_EQ(Client.FindMirror(Mimic.GetActorId())->GetClassName(), "AAlienChest");
    EXPECT_EQ(Client.FindMirror(Mimic.GetActorId())->GetProperty("Teeth").AsInt64(), 32);
}

TEST_F(Tokens, OnlyTheExactOneGetsThePawn)
{
    FTestSession Session(AMuleMode::StaticClass());
    FNameSwapper Listener;
    const FTestClient& Ada = JoinOverheard(Session, Listener, {.Name = "Ada"});
    const FActorId Pawn = Ada.GetPawnId();
    const FWelcome Welcome = Listener.GetWelcome();
    const auto ExpectNewcomer = [&](FTestClient& Guesser)
    {
        EXPECT_NE(Guesser.GetPawnId(), FActorId{});
        EXPECT_NE(Guesser.GetPawnId(), Pawn);
        Session.Remove(Guesser);
    };
    for (size_t Index = 0; Index < Welcome.ResumeToken.size(); ++Index)
    {
        FBytes Guess(Welcome.ResumeToken.begin(), Welcome.ResumeToken.end());
        Guess[Index] ^= 1;
        ExpectNewcomer(Claim(Session, Welcome.Epoch, Guess));
        ExpectNewcomer(Claim(Session, Welcome.Epoch, Welcome.ResumeToken.first(Index)));
    }
    ExpectNewcomer(Claim(Session, Welcome.Epoch + 1, Welcome.ResumeToken));
    EXPECT_EQ(Session.GetServer().GetStats().Resumes, 0U);
    EXPECT_EQ(Ada.GetState(), EClientState::Joined);
    EXPECT_EQ(Claim(Session, Welcome.Epoch, Welcome.ResumeToken).GetPawnId(), Pawn);
}

TEST_F(Tokens, AStolenOneIsWorthlessOnceThePlayerHasShownItsTicketAgain)
{
    WriteKeyPair(Folder + "/key", Folder + "/key.pub");
    const std::string Ticket = MintTicket(Folder + "/key", "Ada", std::time(nullptr) + 86400);
    FTestSession Session(AMuleMode::StaticClass(), {.Server = {.AuthPublicKeyFile = Folder + "/key.pub"}});
    FNameSwapper Thief;
    const FActorId Pawn = JoinOverheard(Session, Thief, {.Ticket = Ticket}).GetPawnId();
    const FWelcome Stolen = Thief.GetWelcome();
    EXPECT_EQ(Claim(Session, Stolen.Epoch, Stolen.ResumeToken).GetPawnId(), Pawn);

    const FTestClient& Ada = Session.Join({.Ticket = Ticket});
    EXPECT_EQ(Claim(Session, Stolen.Epoch, Stolen.ResumeToken).GetReason(), "refused: the server asks for a ticket");
    EXPECT_EQ(Ada.GetState(), EClientState::Joined);
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
}

TEST_F(Recordings, OneOfEachProtocolPlaysWithoutItsGame)
{
    for (const std::string Name : {"Format1", "Protocol2"})
    {
        const std::string Path = TROUPE_SOURCE "/tests/Protocol/Peers/" + Name;
        FClient Replay({.bTypedMirrors = false, .ReplayFile = Path + ".rec"});
        while (Replay.GetState() < EClientState::Left)
        {
            Replay.Tick();
        }
        EXPECT_EQ(Replay.GetReason(), "the recording has ended") << Name;
        EXPECT_EQ(Replay.Dump().ToJson(), FValue::FromJson(ReadFile(Path + ".json")).ToJson()) << Name;
        EXPECT_GT(Replay.GetStats().MirrorChecks, 0U) << Name;
        EXPECT_EQ(Replay.GetStats().MirrorMismatches, 0U) << Name;
    }
}

TEST_F(Recordings, FlatcDecodesOneWithNothingButTheSchemas)
{
    const std::string Schema = TROUPE_SOURCE "/schemas/Recording.fbs";
    ASSERT_TRUE(Succeeds({TROUPE_FLATC, "--json", "--strict-json", "--size-prefixed", "--no-warnings", "-o",
                          Folder.c_str(), Schema.c_str(), "--", KeptRecording}));
    const FValue Frame = FValue::FromJson(ReadFile(Folder + "/Format1.json"));
    EXPECT_EQ(Frame["format_version"].AsInt64(), 1);
    const FValue& Packet = Frame["received"][1]["message"];
    EXPECT_EQ(Packet["sequence"].AsInt64(), 1);
    EXPECT_EQ(Packet["chunks"].AsArray().at(0)["data"].AsArray().size(), MaxChunkBytes);
}

TEST_F(Recordings, OneCutInsideItsFirstFrameIsToldFromAFileThatIsNone)
{
    const std::string File = Folder + "/cut";
    const auto Refusal = [&](const std::string& Contents)
    {
        std::ofstream(File, std::ios::binary) << Contents;
        return ErrorOf([&] { FClient({.ReplayFile = File}); });
    };
    const std::string Whole = ReadFile(KeptRecording);
    EXPECT_EQ(Refusal(Whole.substr(0, 12)), File + " is damaged or cut short at byte 0");
    EXPECT_EQ(Refusal(Whole.substr(0, 500)), File + " is damaged or cut short at byte 0");
    EXPECT_EQ(Refusal(Whole.substr(4)), File + " is no recording");
    EXPECT_EQ(Refusal(""), File + " is no recording");
}
