#pragma once

#include <Troupe/Internal/DenseTable.h>

template <typename TKey, typename TValue>
struct TPair
{
    TKey Key{};
    TValue Value{};

    bool operator==(const TPair& Other) const { return Key == Other.Key && Value == Other.Value; }
};

template <typename TKey, typename TValue>
uint32 GetTypeHash(const TPair<TKey, TValue>& Pair)
{
    return HashCombine(GetTypeHash(Pair.Key), GetTypeHash(Pair.Value));
}

/// A hash map. `TKey` needs `==` and `GetTypeHash`. Never change a key in place.
///
/// Pairs are visited in the order they were added, except that removing one moves the last into its place.
/// Adding or removing invalidates pointers into the map and any range-for over it; `CreateIterator` survives both.
template <typename TKey, typename TValue>
class TMap : public Troupe::Internal::TDenseTable<TKey, TPair<TKey, TValue>>
{
    using FPair = TPair<TKey, TValue>;

public:
    using KeyType = TKey;
    using ValueType = TValue;
    using TIterator = Troupe::Internal::TContainerIterator<TMap>;
    using TConstIterator = Troupe::Internal::TContainerIterator<const TMap>;

    TMap() = default;
    TMap(std::initializer_list<FPair> Pairs)
    {
        for (const FPair& Pair : Pairs)
        {
            Add(Pair.Key, Pair.Value);
        }
    }

    /// Replaces the pair with an equal key, in its place.
    TValue& Add(TKey Key, TValue Value) { return this->AddOrReplace({std::move(Key), std::move(Value)}).Value; }
    TValue& Add(TKey Key) { return Add(std::move(Key), TValue()); }
    TValue& Emplace(TKey Key, TValue Value = TValue()) { return Add(std::move(Key), std::move(Value)); }

    /// The other's values replace those with equal keys.
    void Append(const TMap& Other)
    {
        for (const FPair& Pair : Other)
        {
            Add(Pair.Key, Pair.Value);
        }
    }

    /// A new value is value-initialised, so a number is zero.
    TValue& FindOrAdd(const TKey& Key)
    {
        TValue* Value = Find(Key);
        return Value ? *Value : this->AddNew({Key, TValue()}).Value;
    }

    TValue& FindOrAdd(const TKey& Key, TValue NewValue)
    {
        TValue* Value = Find(Key);
        return Value ? *Value : this->AddNew({Key, std::move(NewValue)}).Value;
    }

    /// Null if the key is absent.
    const TValue* Find(const TKey& Key) const
    {
        const int32 Position = this->IndexOf(Key);
        return Position == INDEX_NONE ? nullptr : &Elements[Position].Value;
    }
    TValue* Find(const TKey& Key) { return const_cast<TValue*>(std::as_const(*this).Find(Key)); }

    /// A copy of the value, or a default one if the key is absent.
    TValue FindRef(const TKey& Key) const
    {
        const TValue* Value = Find(Key);
        return Value ? *Value : TValue();
    }

    /// Throws Troupe::FError if the key is absent, as does `[]`, which never adds.
    const TValue& FindChecked(const TKey& Key) const
    {
        const TValue* Value = Find(Key);
        if (!Value)
        {
            Troupe::Internal::ThrowMissingKey();
        }
        return *Value;
    }
    TValue& FindChecked(const TKey& Key) { return const_cast<TValue&>(std::as_const(*this).FindChecked(Key)); }
    const TValue& operator[](const TKey& Key) const { return FindChecked(Key); }
    TValue& operator[](const TKey& Key) { return FindChecked(Key); }

    /// The first key with that value, or null. It looks at every pair.
    const TKey* FindKey(const TValue& Value) const
    {
        const FPair* Found = Elements.FindByPredicate([&Value](const FPair& Pair) { return Pair.Value == Value; });
        return Found ? &Found->Key : nullptr;
    }

    /// False, with `OutValue` as it was, if the key is absent.
    bool RemoveAndCopyValue(const TKey& Key, TValue& OutValue)
    {
        if (!this->Contains(Key))
        {
            return false;
        }
        OutValue = FindAndRemoveChecked(Key);
        return true;
    }

    TValue FindAndRemoveChecked(const TKey& Key)
    {
        TValue Value = std::move(FindChecked(Key));
        this->Remove(Key);
        return Value;
    }

    /// These two set the order of iteration, until the next removal.
    template <typename TLess>
    void KeySort(TLess Less)
    {
        Elements.StableSort([&Less](const FPair& A, const FPair& B) { return Less(A.Key, B.Key); });
        Reindex();
    }

    template <typename TLess>
    void ValueSort(TLess Less)
    {
        Elements.StableSort([&Less](const FPair& A, const FPair& B) { return Less(A.Value, B.Value); });
        Reindex();
    }

    void GenerateKeyArray(TArray<TKey>& OutKeys) const { GetKeys(OutKeys); }

    /// Replaces the contents of `OutKeys`, and returns their number.
    int32 GetKeys(TArray<TKey>& OutKeys) const
    {
        OutKeys.Reset();
        for (const FPair& Pair : Elements)
        {
            OutKeys.Add(Pair.Key);
        }
        return OutKeys.Num();
    }

    /// Replaces the contents of `OutValues`.
    void GenerateValueArray(TArray<TValue>& OutValues) const
    {
        OutValues.Reset();
        for (const FPair& Pair : Elements)
        {
            OutValues.Add(Pair.Value);
        }
    }

    FPair* begin() { return Elements.begin(); }
    FPair* end() { return Elements.end(); }
    const FPair* begin() const { return Elements.begin(); }
    const FPair* end() const { return Elements.end(); }
    auto CreateIterator() { return Troupe::Internal::TContainerIterator(*this); }
    auto CreateConstIterator() const { return Troupe::Internal::TContainerIterator(*this); }

    /// Order does not matter.
    bool operator==(const TMap& Other) const
    {
        const auto IsInOther = [&Other](const FPair& Pair)
        {
            const TValue* Value = Other.Find(Pair.Key);
            return Value && *Value == Pair.Value;
        };
        return this->Num() == Other.Num() && std::all_of(begin(), end(), IsInOther);
    }

private:
    friend struct Troupe::Internal::FContainerAccess;

    using Troupe::Internal::TDenseTable<TKey, FPair>::Elements;
    using Troupe::Internal::TDenseTable<TKey, FPair>::Reindex;
};
