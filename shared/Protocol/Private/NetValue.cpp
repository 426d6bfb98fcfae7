#include <Troupe/Protocol/NetValue.h>

#include <Troupe/Protocol/Manifest.h>

#include <algorithm>
#include <cstring>

namespace Troupe
{
namespace
{
/// Part of the wire format, through the checksums: every client has to hash alike.
uint64 Mix(uint64 Hash, uint64 Word)
{
    Hash = (Hash ^ Word) * 0x9E3779B97F4A7C15;
    return Hash ^ (Hash >> 32);
}

uint64 MixAll(uint64 Hash, FNetValues Values)
{
    for (const FNetValue& Value : Values)
    {
        Hash = Mix(Hash, Value.GetBits());
    }
    return Hash;
}
}

FNetValue FNetValue::FromText(std::string Text)
{
    FNetValue Value(Mix(Text.size(), 0));
    for (size_t Offset = 0; Offset < Text.size(); Offset += 8)
    {
        uint64 Word = 0;
        std::memcpy(&Word, Text.data() + Offset, std::min<size_t>(8, Text.size() - Offset));
        Value.Bits = Mix(Value.Bits, Word);
    }
    if (!Text.empty())
    {
        const size_t Weight = sizeof(FNode) + Text.size();
        Value.Node = new FNode{.Text = std::move(Text), .Weight = Weight};
    }
    return Value;
}

FNetValue FNetValue::FromItems(std::vector<FNetValue> Items)
{
    FNetValue Value(MixAll(Mix(Items.size(), 0), Items));
    if (!Items.empty())
    {
        size_t Weight = sizeof(FNode);
        for (const FNetValue& Item : Items)
        {
            Weight += sizeof(FNetValue) + Item.GetWeight();
        }
        Value.Node = new FNode{.Items = std::move(Items), .Weight = Weight};
    }
    return Value;
}

void FNetValue::Release()
{
    if (--Node->Holders == 0)
    {
        delete Node;
    }
}

bool FNetValue::HasSameContents(const FNetValue& Other) const
{
    return GetText() == Other.GetText() && std::ranges::equal(GetItems(), Other.GetItems());
}

FNetValues GetZeroValues()
{
    static const auto* const Zeros = new std::vector<FNetValue>(MaxFields);
    return *Zeros;
}

uint16 GetChecksum(FNetValues Fields, uint32 Tick)
{
    return static_cast<uint16>(MixAll(Mix(Tick, 0), Fields) % 0xFFFF + 1);
}
}
