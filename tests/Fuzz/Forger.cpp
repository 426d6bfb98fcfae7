#include "Forger.h"

#include <Troupe/Protocol/Stream.h>

#include <algorithm>

using namespace Troupe;

uint8 FForger::TakeByte()
{
    const uint8 Byte = Input.empty() ? 0 : Input.front();
    Input = Input.subspan(Input.empty() ? 0 : 1);
    return Byte;
}

uint32 FForger::TakeNumber()
{
    uint32 Number = TakeByte();
    if (Number < 240)
    {
        return Number % 16;
    }
    for (int32 Index = 0; Index < 4; ++Index)
    {
        Number = Number << 8 | TakeByte();
    }
    return Number;
}

FBytesView FForger::TakeBytes()
{
    const size_t Wanted = TakeByte();
    const FBytesView Bytes = Input.first(std::min(Wanted, Input.size()));
    Input = Input.subspan(Bytes.size());
    return Bytes;
}

FCall FForger::TakeCall()
{
    return {FActorId{TakeNumber()}, TakeNumber() % 3, static_cast<uint16>(TakeNumber()), TakeBytes()};
}

FSpawn FForger::TakeSpawn()
{
    return {TakeNumber(), TakeNumber() & ~15U, static_cast<FSlot>(TakeNumber()), static_cast<uint16>(TakeNumber())};
}

bool FForger::Act()
{
    switch (TakeByte() % 6)
    {
    case 0:
        if (const FBytesView Bytes = TakeBytes(); !Bytes.empty())
        {
            Inject(Bytes);
        }
        return true;
    case 1: ForgePacket(); return true;
    case 2: ForgeStreamMessage(); return true;
    case 3:
        Damages.push_back({static_cast<uint8>(TakeByte() % 8), uint32{TakeByte()} << 8 | TakeByte(), TakeByte()});
        return true;
    default: return false;
    }
}

void FForger::ForgePacket()
{
    const uint8 Parts = TakeByte();
    const auto Has = [&](int32 Part) { return (Parts >> Part & 1) != 0; };
    const FCall Call = Has(0) ? TakeCall() : FCall();
    const FSpawn Spawn = Has(1) ? TakeSpawn() : FSpawn();
    const FRemoval Removal = Has(2) ? FRemoval{static_cast<FSlot>(TakeNumber()), TakeByte()} : FRemoval();
    const FChunk Chunk =
        Has(3) ? FChunk{ELane{static_cast<uint8>(TakeByte() % 3)}, TakeNumber(), TakeBytes()} : FChunk();
    const std::array<uint16, 3> Sums{1, 0, 2};

    FPacket Packet{.Spawns = {&Spawn, size_t{Has(1)}},
                   .SpawnStates = Has(1) ? TakeBytes() : FBytesView(),
                   .Removals = {&Removal, size_t{Has(2)}},
                   .Calls = {&Call, size_t{Has(0)}},
                   .Chunks = {&Chunk, size_t{Has(3)}}};
    Packet.Deltas = Has(4) ? TakeBytes() : FBytesView();
    Packet.Ack = Has(5) ? FAck{TakeNumber(), TakeNumber()} : FAck();
    if (Has(6))
    {
        Packet.Check = {static_cast<FSlot>(TakeNumber()), TakeNumber(), static_cast<uint16>(TakeNumber()), Sums};
    }
    if (Has(7))
    {
        const FBytesView Name = TakeBytes();
        Packet.Hello = {
            TakeNumber(), {reinterpret_cast<const char*>(Name.data()), Name.size()}, "", TakeNumber(), Name};
    }
    Send(Packet);
}

void FForger::ForgeStreamMessage()
{
    const uint8 Choice = TakeByte();
    const FStreamMessage Message =
        Choice % 2 == 0 ? FStreamMessage(TakeCall())
                        : FState{Tick + TakeNumber(), Choice % 4 == 1 ? 0 : TakeNumber(), TakeSpawn(), TakeBytes()};
    FStreamSender Framer;
    Framer.Push(Choice < 240 ? Codec.Encode(Message) : TakeBytes());
    const size_t Lane = Choice % 8 == 7 ? 1 : 0;
    const FChunk Chunk{static_cast<ELane>(Lane), NextChunks[Lane]++, Framer.TakeChunk({}, {}, MaxChunkBytes)->Data};
    Send({.Chunks = {&Chunk, 1}});
}

void FForger::Send(FPacket Packet)
{
    Packet.Sequence = ++Sequence;
    Packet.Tick = ++Tick;
    if (const FBytesView Bytes = Codec.Encode(Packet); Bytes.size() <= MaxMessageBytes)
    {
        Inject(Bytes);
    }
}

FDelivery FForger::Intercept(FBytesView Message)
{
    const FPacket& Packet = *Codec.DecodePacket(Message);
    Sequence = std::max(Sequence, Packet.Sequence);
    Tick = std::max(Tick, Packet.Tick);
    for (const FChunk& Chunk : Packet.Chunks)
    {
        uint32& Next = NextChunks.at(static_cast<size_t>(Chunk.Lane));
        Next = std::max(Next, Chunk.Index + 1);
    }

    FBytes Damaged(Message.begin(), Message.end());
    const size_t Hits = std::erase_if(Damages,
                                      [&](FDamage& Damage)
                                      {
                                          Damaged[Damage.Offset % Damaged.size()] ^=
                                              Damage.MessagesToSkip == 0 ? Damage.Bits : 0;
                                          return Damage.MessagesToSkip-- == 0;
                                      });
    if (Hits > 0)
    {
        Inject(Damaged);
    }
    return {.Copies = Hits > 0 ? 0 : 1};
}
