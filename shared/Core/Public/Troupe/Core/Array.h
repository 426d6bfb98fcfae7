#pragma once

#include <Troupe/Core/Types.h>
#include <Troupe/Internal/ContainerChecks.h>
#include <Troupe/Internal/ContainerIterator.h>

#include <algorithm>
#include <initializer_list>
#include <type_traits>
#include <utility>
#include <vector>

template <class T>
class TObjectPtr;

namespace Troupe::Internal
{
/// Stands in for bool inside std::vector, which would pack it into bits that have no address.
struct FBoolCell
{
    FBoolCell(bool bInValue = false) : bValue(bInValue) {}
    bool bValue;
};

template <typename T>
inline constexpr bool IsObjectPtr = false;
template <typename T>
inline constexpr bool IsObjectPtr<TObjectPtr<T>> = true;
}

/// A contiguous, growing array. A bad index or a negative count throws Troupe::FError and changes nothing.
///
/// Adding or removing invalidates pointers into the array and any range-for over it; `CreateIterator` survives both.
/// `T` may be incomplete where the array is declared.
template <typename T>
class TArray
{
public:
    using ElementType = T;
    using TIterator = Troupe::Internal::TContainerIterator<TArray>;
    using TConstIterator = Troupe::Internal::TContainerIterator<const TArray>;

    TArray() = default;
    TArray(std::initializer_list<T> InItems) : Items(InItems.begin(), InItems.end()) {}
    TArray(const T* First, int32 Count) : Items(First, First + Troupe::Internal::ToSize(Count)) {}

    int32 Num() const { return static_cast<int32>(Items.size()); }
    int32 Max() const { return static_cast<int32>(Items.capacity()); }
    bool IsEmpty() const { return Items.empty(); }
    bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); }

    T* GetData() { return reinterpret_cast<T*>(Items.data()); }
    const T* GetData() const { return reinterpret_cast<const T*>(Items.data()); }
    T& operator[](int32 Index) { return GetData()[Checked(Index)]; }
    const T& operator[](int32 Index) const { return GetData()[Checked(Index)]; }
    T& Last(int32 IndexFromEnd = 0) { return (*this)[Num() - 1 - IndexFromEnd]; }
    const T& Last(int32 IndexFromEnd = 0) const { return (*this)[Num() - 1 - IndexFromEnd]; }
    T& Top() { return Last(); }
    const T& Top() const { return Last(); }

    T* begin() { return GetData(); }
    T* end() { return GetData() + Items.size(); }
    const T* begin() const { return GetData(); }
    const T* end() const { return GetData() + Items.size(); }
    auto CreateIterator() { return Troupe::Internal::TContainerIterator(*this); }
    auto CreateConstIterator() const { return Troupe::Internal::TContainerIterator(*this); }

    /// Returns the new element's index, as do the other ways of adding one.
    template <typename... TArguments>
    int32 Emplace(TArguments&&... Arguments)
    {
        Items.emplace_back(std::forward<TArguments>(Arguments)...);
        return Num() - 1;
    }
    int32 Add(const T& Item) { return Emplace(Item); }
    int32 Add(T&& Item) { return Emplace(std::move(Item)); }
    void Push(T Item) { Emplace(std::move(Item)); }
    T& Add_GetRef(T Item) { return (*this)[Emplace(std::move(Item))]; }
    T& AddDefaulted_GetRef() { return (*this)[Emplace()]; }

    template <typename... TArguments>
    T& Emplace_GetRef(TArguments&&... Arguments)
    {
        return (*this)[Emplace(std::forward<TArguments>(Arguments)...)];
    }

    /// Returns the index of the first.
    int32 AddDefaulted(int32 Count = 1)
    {
        Items.resize(Items.size() + Troupe::Internal::ToSize(Count));
        return Num() - Count;
    }

    /// Returns the index of the equal element, if there is one already.
    int32 AddUnique(const T& Item)
    {
        const int32 Index = Find(Item);
        return Index == INDEX_NONE ? Add(Item) : Index;
    }

    int32 Insert(T Item, int32 Index)
    {
        Troupe::Internal::CheckRange(Index, 0, Num());
        Items.insert(Items.begin() + Index, std::move(Item));
        return Index;
    }

    void Append(TArray Other)
    {
        Items.insert(Items.end(), std::make_move_iterator(Other.Items.begin()),
                     std::make_move_iterator(Other.Items.end()));
    }

    TArray& operator+=(TArray Other)
    {
        Append(std::move(Other));
        return *this;
    }

    /// New elements are value-initialised, so numbers are zero.
    void SetNum(int32 Count) { Items.resize(Troupe::Internal::ToSize(Count)); }
    void Init(const T& Item, int32 Count) { Items = decltype(Items)(Troupe::Internal::ToSize(Count), Item); }
    void Reserve(int32 Count) { Items.reserve(Troupe::Internal::ToSize(Count)); }
    void Shrink() { Items.shrink_to_fit(); }
    /// Removes everything, and keeps the memory.
    void Reset() { Items.clear(); }

    /// Removes everything, and keeps memory for `Slack` elements.
    void Empty(int32 Slack = 0)
    {
        TArray Fresh;
        Fresh.Reserve(Slack);
        Items.swap(Fresh.Items);
    }

    void RemoveAt(int32 Index, int32 Count = 1)
    {
        Troupe::Internal::CheckRange(Index, Count, Num());
        Items.erase(Items.begin() + Index, Items.begin() + Index + Count);
    }

    /// Fills the hole from the end, so the time and what has to replicate follow `Count` and not the array's size.
    void RemoveAtSwap(int32 Index, int32 Count = 1)
    {
        Troupe::Internal::CheckRange(Index, Count, Num());
        const int32 Moved = std::min(Count, Num() - Index - Count);
        std::move(Items.end() - Moved, Items.end(), Items.begin() + Index);
        Items.erase(Items.end() - Count, Items.end());
    }

    T Pop()
    {
        T Item = std::move(Last());
        Items.pop_back();
        return Item;
    }

    /// Keeps the order of the rest, and returns how many went, as do `Remove` and `RemoveSingle`.
    template <typename TPredicate>
    int32 RemoveAll(TPredicate Predicate)
    {
        const auto Removed = static_cast<int32>(end() - std::remove_if(begin(), end(), std::move(Predicate)));
        RemoveAt(Num() - Removed, Removed);
        return Removed;
    }

    int32 Remove(const T& Item)
    {
        // A copy, because `Item` may be one of the elements that are about to move.
        return RemoveAll([Unwanted = Item](const T& Element) { return Element == Unwanted; });
    }

    int32 RemoveSingle(const T& Item)
    {
        const int32 Index = Find(Item);
        if (Index == INDEX_NONE)
        {
            return 0;
        }
        RemoveAt(Index);
        return 1;
    }

    /// These three do not keep the order.
    template <typename TPredicate>
    int32 RemoveAllSwap(TPredicate Predicate)
    {
        const int32 NumBefore = Num();
        for (int32 Index = 0; Index < Num();)
        {
            Predicate(begin()[Index]) ? RemoveAtSwap(Index) : static_cast<void>(++Index);
        }
        return NumBefore - Num();
    }

    int32 RemoveSwap(const T& Item)
    {
        return RemoveAllSwap([Unwanted = Item](const T& Element) { return Element == Unwanted; });
    }

    int32 RemoveSingleSwap(const T& Item)
    {
        const int32 Index = Find(Item);
        if (Index == INDEX_NONE)
        {
            return 0;
        }
        RemoveAtSwap(Index);
        return 1;
    }

    /// The first match's index, or INDEX_NONE, as with `IndexOfByKey` and `Find`.
    template <typename TPredicate>
    int32 IndexOfByPredicate(TPredicate Predicate) const
    {
        const T* Found = std::find_if(begin(), end(), std::move(Predicate));
        return Found == end() ? INDEX_NONE : static_cast<int32>(Found - begin());
    }

    template <typename TKey = T>
    int32 IndexOfByKey(const TKey& Key) const
    {
        const T* Found = std::find(begin(), end(), Key);
        return Found == end() ? INDEX_NONE : static_cast<int32>(Found - begin());
    }

    int32 Find(const T& Item) const { return IndexOfByKey(Item); }
    bool Find(const T& Item, int32& OutIndex) const { return (OutIndex = Find(Item)) != INDEX_NONE; }

    int32 FindLast(const T& Item) const
    {
        const auto Found = std::find(std::reverse_iterator(end()), std::reverse_iterator(begin()), Item);
        return static_cast<int32>(Found.base() - begin()) - 1;
    }

    template <typename TKey = T>
    bool Contains(const TKey& Key) const
    {
        return IndexOfByKey(Key) != INDEX_NONE;
    }

    template <typename TPredicate>
    bool ContainsByPredicate(TPredicate Predicate) const
    {
        return IndexOfByPredicate(std::move(Predicate)) != INDEX_NONE;
    }

    /// The first match, or null.
    template <typename TPredicate>
    const T* FindByPredicate(TPredicate Predicate) const
    {
        const int32 Index = IndexOfByPredicate(std::move(Predicate));
        return Index == INDEX_NONE ? nullptr : begin() + Index;
    }

    template <typename TPredicate>
    T* FindByPredicate(TPredicate Predicate)
    {
        return const_cast<T*>(std::as_const(*this).FindByPredicate(std::move(Predicate)));
    }

    template <typename TKey = T>
    const T* FindByKey(const TKey& Key) const
    {
        return FindByPredicate([&Key](const T& Element) { return Element == Key; });
    }

    template <typename TKey = T>
    T* FindByKey(const TKey& Key)
    {
        return const_cast<T*>(std::as_const(*this).FindByKey(Key));
    }

    template <typename TPredicate>
    [[nodiscard]] TArray FilterByPredicate(TPredicate Predicate) const
    {
        TArray Matches;
        std::copy_if(begin(), end(), std::back_inserter(Matches.Items), std::move(Predicate));
        return Matches;
    }

    void Swap(int32 A, int32 B) { std::swap((*this)[A], (*this)[B]); }

    /// As in Unreal, an array of pointers is sorted by what they point at, and that is what `Less` receives.
    template <typename TLess>
    void Sort(TLess Less)
    {
        std::sort(begin(), end(), [&Less](const T& A, const T& B) { return Less(Pointee(A), Pointee(B)); });
    }

    void Sort()
    {
        Sort([](const auto& A, const auto& B) { return A < B; });
    }

    /// Equal elements keep their order.
    template <typename TLess>
    void StableSort(TLess Less)
    {
        // Not std::stable_sort, which in libstdc++ 12 draws a warning from clang.
        std::vector<T*> Order;
        std::transform(begin(), end(), std::back_inserter(Order), [](T& Item) { return &Item; });
        std::sort(Order.begin(), Order.end(), [&Less](const T* A, const T* B)
                  { return A < B ? !Less(Pointee(*B), Pointee(*A)) : Less(Pointee(*A), Pointee(*B)); });
        TArray Sorted;
        std::for_each(Order.begin(), Order.end(), [&Sorted](T* Item) { Sorted.Add(std::move(*Item)); });
        Items.swap(Sorted.Items);
    }

    void StableSort()
    {
        StableSort([](const auto& A, const auto& B) { return A < B; });
    }

    bool operator==(const TArray& Other) const { return std::equal(begin(), end(), Other.begin(), Other.end()); }

private:
    int32 Checked(int32 Index) const
    {
        Troupe::Internal::CheckIndex(Index, Num());
        return Index;
    }

    static auto& Pointee(const T& Item)
    {
        if constexpr (std::is_pointer_v<T> || Troupe::Internal::IsObjectPtr<T>)
        {
            return *Item;
        }
        else
        {
            return Item;
        }
    }

    std::vector<std::conditional_t<std::is_same_v<T, bool>, Troupe::Internal::FBoolCell, T>> Items;
};
