#pragma once

#include <Troupe/Internal/DenseTable.h>

/// A hash set. `T` needs `==` and `GetTypeHash`.
///
/// Elements are visited in the order they were added, except that removing one moves the last into its place.
/// Adding or removing invalidates pointers into the set and any range-for over it; `CreateIterator` survives both.
template <typename T>
class TSet : public Troupe::Internal::TDenseTable<T, T>
{
public:
    using TIterator = Troupe::Internal::TContainerIterator<TSet>;
    using TConstIterator = Troupe::Internal::TContainerIterator<const TSet>;

    TSet() = default;
    TSet(std::initializer_list<T> Items) { Append(Items); }
    explicit TSet(const TArray<T>& Items) { Append(Items); }

    /// Replaces an equal element, in its place.
    void Add(T Item, bool* bOutWasPresent = nullptr)
    {
        const int32 NumBefore = this->Num();
        this->AddOrReplace(std::move(Item));
        if (bOutWasPresent)
        {
            *bOutWasPresent = this->Num() == NumBefore;
        }
    }

    /// Adds each element of an array, a set or a braced list.
    template <typename TRange = std::initializer_list<T>>
    void Append(const TRange& Items)
    {
        for (const T& Item : Items)
        {
            Add(Item);
        }
    }

    /// The equal element, or null.
    const T* Find(const T& Item) const
    {
        const int32 Position = this->IndexOf(Item);
        return Position == INDEX_NONE ? nullptr : &Elements[Position];
    }

    [[nodiscard]] TSet Union(const TSet& Other) const
    {
        TSet Result = *this;
        Result.Append(Other);
        return Result;
    }

    [[nodiscard]] TSet Intersect(const TSet& Other) const
    {
        return TSet(Elements.FilterByPredicate([&Other](const T& Item) { return Other.Contains(Item); }));
    }

    /// The elements that the other lacks.
    [[nodiscard]] TSet Difference(const TSet& Other) const
    {
        return TSet(Elements.FilterByPredicate([&Other](const T& Item) { return !Other.Contains(Item); }));
    }

    /// Does it have every element of the other?
    bool Includes(const TSet& Other) const
    {
        return std::all_of(Other.begin(), Other.end(), [this](const T& Item) { return this->Contains(Item); });
    }

    /// Sets the order of iteration, until the next removal.
    template <typename TLess>
    void Sort(TLess Less)
    {
        Elements.Sort(std::move(Less));
        Reindex();
    }

    const T* begin() const { return Elements.begin(); }
    const T* end() const { return Elements.end(); }
    auto CreateIterator() { return Troupe::Internal::TContainerIterator(*this); }
    auto CreateConstIterator() const { return Troupe::Internal::TContainerIterator(*this); }

    /// Order does not matter.
    bool operator==(const TSet& Other) const { return this->Num() == Other.Num() && Includes(Other); }

private:
    friend struct Troupe::Internal::FContainerAccess;

    using Troupe::Internal::TDenseTable<T, T>::Elements;
    using Troupe::Internal::TDenseTable<T, T>::Reindex;
};
