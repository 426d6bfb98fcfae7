#pragma once

#include <Troupe/Internal/DenseTable.h>

template <typename TKey, typename TValue>
struct TPair
{
    TKey Key{};
    TValue Value{};

    bool operator==(const TPair& Other) const { return Key == Other.Key && Value == Other.Value; }
};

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

    /// A new value is value-initialised, so a number is zero.
    TValue& FindOrAdd(const TKey& Key)
    {
        TValue* Value = Find(Key);
        return Value ? *Value : this->AddNew({Key, TValue()}).Value;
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
