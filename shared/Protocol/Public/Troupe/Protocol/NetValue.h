#pragma once

#include <Troupe/Core/Types.h>
#include <Troupe/Internal/Prefetch.h>

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace Troupe
{
/// The value of one field as it travels. A number is quantised to 64 bits. Text and containers are immutable and
/// shared, so that keeping a history of them is cheap. Zero, false, null and empty are all the default value.
///
/// Copying counts references without locking: threads may only read the values that they share.
class FNetValue
{
public:
    constexpr FNetValue() = default;
    explicit FNetValue(uint64 InBits) : Bits(InBits) {}
    static FNetValue FromText(std::string Text);
    /// The fields of a container's elements, one element after another.
    static FNetValue FromItems(std::vector<FNetValue> Items);

    FNetValue(const FNetValue& Other) : Bits(Other.Bits), Node(Other.Node)
    {
        if (Node != nullptr)
        {
            ++Node->Holders;
        }
    }

    FNetValue(FNetValue&& Other) noexcept : Bits(std::exchange(Other.Bits, 0)), Node(std::exchange(Other.Node, nullptr))
    {
    }

    FNetValue& operator=(const FNetValue& Other) { return *this = FNetValue(Other); }

    /// The old value is left in `Other`.
    FNetValue& operator=(FNetValue&& Other) noexcept
    {
        std::swap(Bits, Other.Bits);
        std::swap(Node, Other.Node);
        return *this;
    }

    ~FNetValue()
    {
        if (Node != nullptr)
        {
            Release();
        }
    }

    /// For text or a container, a hash of all that it holds.
    uint64 GetBits() const { return Bits; }
    std::string_view GetText() const { return Node != nullptr ? std::string_view(Node->Text) : std::string_view(); }
    std::span<const FNetValue> GetItems() const
    {
        return Node != nullptr ? std::span<const FNetValue>(Node->Items) : std::span<const FNetValue>();
    }
    /// Roughly the memory behind it.
    size_t GetWeight() const { return Node != nullptr ? Node->Weight : 0; }
    void PrefetchContents() const
    {
        if (Node != nullptr)
        {
            PrefetchLine(Node);
        }
    }
    bool IsZero() const { return Bits == 0 && Node == nullptr; }

    bool operator==(const FNetValue& Other) const
    {
        return Bits == Other.Bits && (Node == Other.Node || HasSameContents(Other));
    }

private:
    struct FNode
    {
        std::string Text;
        std::vector<FNetValue> Items;
        size_t Weight = 0;
        size_t Holders = 1;
    };

    void Release();
    bool HasSameContents(const FNetValue& Other) const;

    uint64 Bits = 0;
    FNode* Node = nullptr;
};

using FNetValues = std::span<const FNetValue>;

struct FFieldChange
{
    uint32 Field = 0;
    FNetValue Value;
};

/// As many default values as a type can have fields.
FNetValues GetZeroValues();

/// What a Check holds for a property. Never 0, and salted so that a collision does not last.
uint16 GetChecksum(FNetValues Fields, uint32 Tick);
}
