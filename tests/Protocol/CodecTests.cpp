#include "Expect.h"

#include <Troupe/Core/RandomStream.h>
#include <Troupe/Protocol/Channel.h>
#include <Troupe/Protocol/ValueCodec.h>
#include <Troupe/Transport/LinkSimulator.h>

#include <numeric>
#include <set>

using namespace Troupe;
using namespace std::chrono_literals;

namespace
{
FBytes Copy(FBytesView Bytes)
{
    return {Bytes.begin(), Bytes.end()};
}

uint64 DrawWord(const FRandomStream& Random)
{
    const uint64 High = Random.GetUnsignedInt();
    return High << 32 | Random.GetUnsignedInt();
}

FBytes DrawBytes(const FRandomStream& Random, size_t Size)
{
    FBytes Bytes(Size);
    std::ranges::generate(Bytes, [&] { return static_cast<uint8>(Random.GetUnsignedInt()); });
    return Bytes;
}

class Values : public testing::Test
{
protected:
    const FNetType& Make(ETypeKind Kind, const FNetType* Element = nullptr)
    {
        return Manifest.AddType({.Kind = Kind, .Element = Element});
    }

    const FNetType& DrawType(int32 Depth)
    {
        if (Depth == 0)
        {
            const auto Kind = static_cast<ETypeKind>(Random.RandRange(0, static_cast<int32>(ETypeKind::Name)));
            const bool bQuantized = Kind == ETypeKind::Double && Random.FRand() < 0.5;
            return Manifest.AddType({.Kind = Kind, .Step = bQuantized ? 0.01 : 0});
        }
        FNetType Struct{.Kind = ETypeKind::Struct};
        for (int32 Left = Random.RandRange(1, 3); Left > 0; --Left)
        {
            Struct.Members.push_back({"Member", &DrawType(Random.RandRange(0, Depth - 1))});
        }
        return Make(ETypeKind::Array, &Manifest.AddType(std::move(Struct)));
    }

    FNetValue DrawValue(const FNetType& Type, const FNetValue& Base)
    {
        if (Random.RandRange(0, 9) == 0)
        {
            return {};
        }
        if (Type.Element != nullptr)
        {
            return Edit(Type.Element->Fields, Base.GetItems());
        }
        if (Type.bNumber)
        {
            const std::array<uint64, 3> Offsets = {0, Type.Range, DrawWord(Random) & (Type.Range >> 1)};
            return FNetValue(Type.Lowest + Offsets[Random.RandRange(0, 2)]);
        }
        switch (Type.Kind)
        {
        case ETypeKind::Bool: return FNetValue(1);
        case ETypeKind::Float: return FNetValue(Random.GetUnsignedInt());
        case ETypeKind::Double: return FNetValue(DrawWord(Random));
        default:
            const FBytes Text = DrawBytes(Random, Random.RandRange(0, 20));
            return FNetValue::FromText({Text.begin(), Text.end()});
        }
    }

    /// Inserts, removes and changes a few elements.
    FNetValue Edit(const std::vector<const FNetType*>& Fields, FNetValues Base)
    {
        std::vector<FNetValue> Items(Base.begin(), Base.end());
        const auto Stride = static_cast<int32>(Fields.size());
        for (int32 Left = Random.RandRange(0, 4); Left > 0; --Left)
        {
            auto At = Items.begin() + Stride * Random.RandRange(0, static_cast<int32>(Items.size()) / Stride);
            const int32 Choice = At == Items.end() ? 0 : Random.RandRange(0, 2);
            if (Choice == 2)
            {
                Items.erase(At, At + Stride);
                continue;
            }
            At = Items.insert(At, Choice == 0 ? Stride : 0, FNetValue());
            for (int32 Field = 0; Field < Stride; ++Field)
            {
                At[Field] = Random.FRand() < 0.7 ? DrawValue(*Fields[Field], At[Field]) : At[Field];
            }
        }
        return FNetValue::FromItems(std::move(Items));
    }

    static FNetValue Numbers(const std::vector<int64>& From)
    {
        return FNetValue::FromItems(std::vector<FNetValue>(From.begin(), From.end()));
    }

    /// Why the reader refuses what is in `Writer`.
    std::string Refusal(const FNetType& Type, const FNetValue& Base = {}) const
    {
        FBitReader Reader(Writer.GetBytes());
        return ErrorOf([&] { ReadField(Reader, Type, Base, {}); });
    }

    FManifest Manifest{FValueLimits().MaxNesting};
    const FNetType& Array = Make(ETypeKind::Array, &Make(ETypeKind::Int32));
    FRandomStream Random;
    FBitWriter Writer;
};

/// One end of a connection, with the link that leads away from it.
struct FEnd
{
    void Send(FTime Now)
    {
        std::vector<FChunk> Chunks;
        Channel.BeginPacket().Tick = ++PacketsSent;
        Channel.AddChunks(Now, PacketCost::Room, Chunks);
        FPacket Packet{.Tick = PacketsSent, .Chunks = Chunks};
        const FBytesView Bytes = Channel.Seal(Packet, Codec, Now);
        EXPECT_LE(Bytes.size(), MaxMessageBytes);
        Link.Send(Now, Bytes);
    }

    void Receive(FEnd& Peer, FTime Now)
    {
        for (FBytes Bytes; Peer.Link.Receive(Now, Bytes);)
        {
            if (const FPacket& Packet = *Codec.DecodePacket(Bytes); Channel.IsNew(Packet.Sequence))
            {
                EXPECT_TRUE(Kept.insert(Packet.Sequence).second) << "taken twice: " << Packet.Sequence;
                Channel.Receive(Packet, Now);
                Channel.Acknowledge(Packet);
            }
        }
        Channel.Settle([this](const FSentPacket& Packet)
                       { EXPECT_TRUE(Fates.emplace(Packet.Tick, Packet.bAcknowledged).second) << "settled twice"; });
        for (const ELane Lane : {ELane::Calls, ELane::Bulk})
        {
            for (FBytes Message; Channel.GetReceiver(Lane).Pop(Message, SIZE_MAX, "");)
            {
                Popped[Lane].push_back(Message);
            }
        }
    }

    void Push(ELane Lane, FBytes Message)
    {
        Channel.GetSender(Lane).Push(Pushed[Lane].emplace_back(std::move(Message)));
    }

    FLinkSimulator Link;
    FChannel Channel;
    FMessageCodec Codec;
    uint32 PacketsSent = 0;
    std::set<uint32> Kept;
    /// Whether each settled packet was acknowledged.
    std::map<uint32, bool> Fates;
    std::map<ELane, std::vector<FBytes>> Pushed;
    std::map<ELane, std::vector<FBytes>> Popped;
};

void Exchange(FEnd& Near, FEnd& Far, FTime& Now, int32 Rounds)
{
    for (int32 Round = 0; Round < Rounds; ++Round)
    {
        Near.Send(Now);
        Far.Send(Now);
        Now += 10ms;
        Near.Receive(Far, Now);
        Far.Receive(Near, Now);
    }
}
}

TEST(Bits, NumbersMatchTheirTestVectors)
{
    const std::vector<std::tuple<uint64, uint32, size_t, FBytes>> Vectors = {
        {0, 0, 1, {0x01}}, {1, 0, 3, {0x02}},  {2, 0, 3, {0x06}},        {6, 0, 5, {0x1C}},
        {5, 2, 5, {0x0A}}, {63, 6, 7, {0x7F}}, {64, 6, 9, {0x02, 0x00}}, {1000, 6, 15, {0x10, 0x50}}};
    for (const auto& [Value, Order, Count, Bytes] : Vectors)
    {
        FBitWriter Writer;
        Writer.WriteNumber(Value, Order);
        EXPECT_EQ(Writer.GetBitCount(), Count) << Value;
        EXPECT_EQ(Copy(Writer.GetBytes()), Bytes) << Value;
        EXPECT_EQ(FBitReader(Bytes).ReadNumber(Order), Value);
    }
}

TEST(Bits, NumbersAroundEveryPowerOfTwoSurviveAtEveryAlignment)
{
    std::vector<uint64> Extremes = {UINT64_MAX};
    for (uint64 Power = 1; Power != 0; Power <<= 1)
    {
        Extremes.insert(Extremes.end(), {Power - 1, Power, Power + 1});
    }
    for (const uint32 Order : {0U, SmallOrder, ValueOrder})
    {
        for (uint32 Offset = 0; Offset < 8; ++Offset)
        {
            for (const uint64 Wide : Extremes)
            {
                const uint64 Value = Order == 0 ? std::min<uint64>(Wide, INT64_MAX) : Wide;
                FBitWriter Writer;
                Writer.Write(0, Offset);
                Writer.WriteWide(Wide, 64);
                Writer.WriteNumber(Value, Order);
                FBitReader Reader(Writer.GetBytes());
                Reader.Read(Offset);
                ASSERT_EQ(Reader.ReadWide(64), Wide);
                ASSERT_EQ(Reader.ReadNumber(Order), Value) << "order " << Order << ", offset " << Offset;
                ASSERT_EQ(Writer.GetBytes().size() * 8 - Reader.GetBitsLeft(), Writer.GetBitCount());
            }
        }
    }
}

TEST(Bits, ANumberThatEndsEarlyOrNeverIsRefused)
{
    EXPECT_HOLDS(ErrorOf([] { FBitReader(FBytes{}).ReadBit(); }), "end early");
    EXPECT_HOLDS(ErrorOf([] { FBitReader(FBytes{0x80}).ReadNumber(0); }), "end early");
    EXPECT_HOLDS(ErrorOf([] { FBitReader(FBytes(100)).ReadNumber(0); }), "too long");
}

TEST(Bits, IndicesMatchTheirTestVectorAndStayBelowTheLimit)
{
    const std::vector<size_t> Indices = {0, 1, 5};
    FBitWriter Writer;
    FIndexWriter List(Writer);
    std::ranges::for_each(Indices, [&](size_t Index) { List.Write(Index); });
    List.End();
    EXPECT_EQ(Copy(Writer.GetBytes()), (FBytes{0x9F, 0x00}));

    const auto ReadBelow = [&](size_t Limit)
    {
        std::vector<size_t> Read;
        FBitReader Reader(Writer.GetBytes());
        ReadIndices(Reader, Limit, [&](size_t Index) { Read.push_back(Index); });
        return Read;
    };
    EXPECT_EQ(ReadBelow(6), Indices);
    for (size_t Limit = 0; Limit < 6; ++Limit)
    {
        EXPECT_HOLDS(ErrorOf([&] { ReadBelow(Limit); }), "out of range");
    }
}

TEST_F(Values, AnArrayMatchesItsTestVector)
{
    WriteField(Writer, Array, {}, Numbers({1, -1}));
    EXPECT_EQ(Copy(Writer.GetBytes()), (FBytes{0x2D, 0x0C, 0x00}));
}

TEST_F(Values, NestedContainersSurviveAgainstAnyEarlierValue)
{
    for (int32 Seed = 0; Seed < 200; ++Seed)
    {
        Random.Initialize(Seed);
        const FNetType& Type = DrawType(Seed % 5);
        std::vector<FNetValue> History(1);
        for (int32 Step = 0; Step < 30; ++Step)
        {
            const FNetValue Base = History[Random.RandRange(0, Step)];
            const FNetValue& Value = History.emplace_back(DrawValue(Type, History.back()));
            Writer.Reset();
            WriteField(Writer, Type, Base, Value);
            FBitReader Reader(Writer.GetBytes());
            ASSERT_TRUE(ReadField(Reader, Type, Base, {}) == Value) << "seed " << Seed << ", step " << Step;
            ASSERT_EQ(Writer.GetBytes().size() * 8 - Reader.GetBitsLeft(), Writer.GetBitCount()) << "seed " << Seed;
        }
    }
}

TEST_F(Values, AnInsertionAnywhereInALongArrayCostsAFewBytes)
{
    std::vector<int64> Long(1000);
    std::iota(Long.begin(), Long.end(), 0);
    for (const int32 At : {0, 500, 1000})
    {
        std::vector<int64> Longer = Long;
        Longer.insert(Longer.begin() + At, -1);
        Writer.Reset();
        WriteField(Writer, Array, Numbers(Long), Numbers(Longer));
        EXPECT_LE(Writer.GetBytes().size(), 8U) << At;
    }
}

TEST_F(Values, ANumberJustOutsideItsTypeIsRefused)
{
    for (const auto& [Kind, Number] : {std::pair<ETypeKind, int64>{ETypeKind::Int8, 128},
                                       {ETypeKind::Int8, -129},
                                       {ETypeKind::UInt16, -1},
                                       {ETypeKind::UInt32, int64{1} << 32}})
    {
        Writer.Reset();
        WriteField(Writer, Make(ETypeKind::Int64), {}, FNetValue(Number));
        EXPECT_HOLDS(Refusal(Make(Kind)), "out of its type's range") << Number;
    }
}

TEST_F(Values, ASizeThatLiesIsRefused)
{
    Writer.WriteNumber(1000, SmallOrder);
    EXPECT_HOLDS(Refusal(Array), "size is not what it says");
    EXPECT_HOLDS(Refusal(Make(ETypeKind::String)), "size is not what it says");

    Writer.Reset();
    Writer.WriteNumber(UINT64_MAX, SmallOrder);
    EXPECT_HOLDS(Refusal(Array), "MaxContainerElements");
    EXPECT_HOLDS(Refusal(Make(ETypeKind::String)), "MaxStringBytes");
}

TEST_F(Values, ATailLongerThanTheBaseIsRefused)
{
    WriteField(Writer, Array, Numbers({1, 2, 3}), Numbers({0, 1, 2, 3}));
    EXPECT_HOLDS(Refusal(Array, Numbers({2, 3})), "size is not what it says");
}

TEST(Streams, OverlappingChunksNeverReplaceWhatCameFirst)
{
    FStreamReceiver Stream;
    FBytes Message;
    Stream.Accept(1, FBytes{0, 0, 7});
    Stream.Accept(1, FBytes{9, 9, 9, 9});
    Stream.Accept(0, FBytes{2, 0});
    Stream.Accept(0, FBytes{9});
    EXPECT_FALSE(Stream.Pop(Message, 2, "Limit"));
    Stream.Accept(2, FBytes{8});
    EXPECT_TRUE(Stream.Pop(Message, 2, "Limit"));
    EXPECT_EQ(Message, (FBytes{7, 8}));
    EXPECT_EQ(Stream.GetBacklog(), 0U);
}

TEST(Streams, ASenderRunsOnlyAWindowAheadOfAMissingChunk)
{
    FStreamSender Sender;
    FStreamReceiver Receiver;
    Sender.Push(FBytes(2 * StreamWindow * MaxChunkBytes));
    const auto Take = [&] { return Sender.TakeChunk(FTime(1s), FTime(), MaxChunkBytes); };
    ASSERT_EQ(Take().value().Index, 0U);
    while (const auto Chunk = Take())
    {
        Receiver.Accept(Chunk->Index, Chunk->Data);
        Sender.Acknowledge(Chunk->Index);
    }
    EXPECT_EQ(Sender.GetDelivered(), 0U);
    Sender.Acknowledge(0);
    EXPECT_EQ(Sender.GetDelivered(), StreamWindow * MaxChunkBytes);
    EXPECT_EQ(Take().value().Index, StreamWindow);
}

TEST(Channels, OnABadLinkBothLanesArriveInOrderAndNoAcknowledgementLies)
{
    for (int32 Seed = 1; Seed <= 12; ++Seed)
    {
        SCOPED_TRACE(Seed);
        const FRandomStream Random(Seed);
        const FLinkSettings Bad = {.RoundTripMs = 100,
                                   .JitterMs = 30,
                                   .LossPercent = 4.0 * Seed,
                                   .DuplicatePercent = 20,
                                   .ReorderPercent = 20,
                                   .ReorderMs = 600,
                                   .Seed = static_cast<uint64>(Seed)};
        FEnd Near{FLinkSimulator(Bad, 0)};
        FEnd Far{FLinkSimulator(Bad, 1)};
        FTime Now;
        for (int32 Count = 0; Count < 100; ++Count)
        {
            const ELane Lane = Random.FRand() < 0.5 ? ELane::Calls : ELane::Bulk;
            (Count % 2 == 0 ? Near : Far).Push(Lane, DrawBytes(Random, Random.RandRange(0, 1 << Count % 14)));
            Exchange(Near, Far, Now, 2);
        }
        Exchange(Near, Far, Now, 1000);

        EXPECT_TRUE(Far.Popped == Near.Pushed && Near.Popped == Far.Pushed);
        EXPECT_EQ(Near.Channel.GetChunkBytesDue(Now + 1h), 0U);
        for (uint32 Sequence = 1; Sequence <= 1000; ++Sequence)
        {
            ASSERT_TRUE(Near.Fates.contains(Sequence)) << Sequence;
            ASSERT_TRUE(!Near.Fates[Sequence] || Far.Kept.contains(Sequence)) << Sequence;
        }
    }
}

TEST(Channels, AStreamOutlastsABlackoutOfMorePacketsThanAreRemembered)
{
    FEnd Near{FLinkSimulator({.LossPercent = 100})};
    FEnd Far;
    FTime Now;
    Near.Push(ELane::Calls, DrawBytes(1, 5000));
    Exchange(Near, Far, Now, 3000);
    Near.Link.SetSettings({});
    Exchange(Near, Far, Now, 100);
    EXPECT_TRUE(Far.Popped == Near.Pushed);
    EXPECT_EQ(Near.Channel.GetSender(ELane::Calls).GetBacklog(), 0U);
}

TEST(Channels, ALatePacketIsTakenOnceAndOnlyWhileItCanBeAcknowledged)
{
    FChannel Channel;
    FMessageCodec Codec;
    for (const uint32 Sequence : {8, 40, 38})
    {
        EXPECT_TRUE(Channel.IsNew(Sequence));
        Channel.Acknowledge({.Sequence = Sequence});
        EXPECT_FALSE(Channel.IsNew(Sequence));
    }
    EXPECT_TRUE(Channel.IsNew(9));
    EXPECT_FALSE(Channel.IsNew(7));

    FPacket Answer;
    Channel.BeginPacket();
    Channel.Seal(Answer, Codec, {});
    EXPECT_EQ(Answer.Ack.Latest, 40U);
    EXPECT_EQ(Answer.Ack.Earlier, 0x8000'0002U);
}

TEST(Channels, AnAcknowledgementOfWhatWasNeverSentSettlesNothing)
{
    FEnd Near;
    Near.Push(ELane::Calls, {1});
    Near.Send({});
    for (const uint32 Latest : {0U, 2U, 5U, UINT32_MAX})
    {
        Near.Channel.Receive({.Ack = {Latest, UINT32_MAX}}, {});
    }
    Near.Channel.Settle([](const FSentPacket& Packet) { ADD_FAILURE() << Packet.Tick; });
    EXPECT_EQ(Near.Channel.GetSender(ELane::Calls).GetDelivered(), 0U);
}

TEST(Packets, OneFilledToItsCostWithAnyMixOfPartsFitsAMessage)
{
    const FBytes Filler(MaxMessageBytes, 0xFF);
    const std::array<uint16, FCheck::MaxSums> Sums{};
    FMessageCodec Codec;
    for (int32 Seed = 0; Seed < 20'000; ++Seed)
    {
        const FRandomStream Random(Seed);
        FPacket Packet{.Sequence = 1, .Ack = {1, 1}, .Tick = 1, .EpochTick = 1, .PausedTicks = 1};
        size_t Room = PacketCost::Room;
        const auto Take = [&](size_t Cost, size_t Bytes)
        {
            Bytes = std::min(Bytes, Room - Cost);
            Room -= Cost + Bytes;
            return FBytesView(Filler).first(Bytes);
        };
        if (Seed % 2 == 0)
        {
            Room -= PacketCost::Check;
            Packet.Check = {1, 1, 1, std::span(Sums).subspan(Random.RandRange(0, 1))};
        }
        const std::vector<FSpawn> Spawns(Random.RandRange(0, 2));
        const std::vector<FRemoval> Removals(Random.RandRange(0, 2));
        Packet.Spawns = Spawns;
        Packet.Removals = Removals;
        Packet.SpawnStates = Take(Packet.Spawns.size_bytes() + Packet.Removals.size_bytes(), Random.RandRange(0, 9));

        // A field that is 0 is left out, so tables of several shapes appear, each with a vtable of its own.
        std::vector<FCall> Calls;
        std::vector<FChunk> Chunks;
        const auto Flip = [&] { return static_cast<uint8>(Random.RandRange(0, 1)); };
        for (int32 Left = Random.RandRange(0, 1 << Seed % 5); Left > 0 && Room > PacketCost::Call; --Left)
        {
            Calls.push_back({FActorId{1}, Flip(), Flip(), Take(PacketCost::Call, Random.RandRange(0, 9))});
        }
        for (int32 Left = Random.RandRange(0, 4); Left > 0 && Room > PacketCost::Chunk; --Left)
        {
            Chunks.push_back({ELane{Flip()}, Flip(), Take(PacketCost::Chunk, Random.RandRange(1, 9))});
        }
        Packet.Calls = Calls;
        Packet.Chunks = Chunks;
        // The bit that ends the deltas is not charged for, and may begin a byte.
        Packet.Deltas = FBytesView(Filler).first(Room + 1);
        ASSERT_LE(Codec.Encode(Packet).size(), MaxMessageBytes) << "seed " << Seed;
    }
}
