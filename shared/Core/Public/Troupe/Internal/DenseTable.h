#pragma once

#include <Troupe/Core/Array.h>
#include <Troupe/Core/Hash.h>
#include <Troupe/Internal/HashIndex.h>

namespace Troupe::Internal
{
struct FContainerAccess;

/// What TSet and TMap share: elements packed in an array, which is how replication sends them, beside a hash index.
/// `TElement` is `TKey` itself, or has it as the member `Key`.
template <typename TKey, typename TElement>
class TDenseTable
{
public:
    using ElementType = TElement;

    int32 Num() const { return Elements.Num(); }
    bool IsEmpty() const { return Elements.IsEmpty(); }
    bool Contains(const TKey& Key) const { return IndexOf(Key) != INDEX_NONE; }
    /// A copy of the elements, in iteration order.
    TArray<TElement> Array() const { return Elements; }

    /// Returns how many elements went: 0 or 1.
    int32 Remove(const TKey& Key)
    {
        const int32 Position = IndexOf(Key);
        if (Position == INDEX_NONE)
        {
            return 0;
        }
        RemoveAt(Position);
        return 1;
    }

    void Reserve(int32 Count) { Elements.Reserve(Count); }

    /// Removes everything, and keeps the memory.
    void Reset()
    {
        Elements.Reset();
        Index.Reset();
    }

    /// Removes everything, and keeps memory for `Slack` elements.
    void Empty(int32 Slack = 0)
    {
        Elements.Empty(Slack);
        Index = {};
    }

protected:
    int32 IndexOf(const TKey& Key) const
    {
        int32 Position = Index.GetFirst(GetTypeHash(Key));
        while (Position != INDEX_NONE && !HasKeyAt(Position, Key))
        {
            Position = Index.GetNext(Position);
        }
        return Position;
    }

    /// The element's key must be absent.
    TElement& AddNew(TElement&& Element)
    {
        const int32 Position = Elements.Add(std::move(Element));
        const TKey& Key = KeyOf(Elements[Position]);
        // A key with a NaN in it equals nothing, itself included. Filed by hash, copies of it would form one long
        // chain.
        Index.Append(HasKeyAt(Position, Key) ? GetTypeHash(Key) : HashCombine(Position, Position));
        return Elements[Position];
    }

    TElement& AddOrReplace(TElement&& Element)
    {
        const int32 Position = IndexOf(KeyOf(Element));
        return Position == INDEX_NONE ? AddNew(std::move(Element)) : Elements[Position] = std::move(Element);
    }

    void RemoveAt(int32 Position)
    {
        Elements.RemoveAtSwap(Position);
        Index.RemoveAtSwap(Position);
    }

    /// Rebuilds the index after `Elements` was edited directly. Of elements with equal keys, the first stays.
    void Reindex()
    {
        TArray<TElement> Edited = std::exchange(Elements, {});
        Index.Reset();
        Elements.Reserve(Edited.Num());
        for (TElement& Element : Edited)
        {
            if (!Contains(KeyOf(Element)))
            {
                AddNew(std::move(Element));
            }
        }
    }

    TArray<TElement> Elements;

private:
    friend struct FContainerAccess;
    template <typename TContainer>
    friend class TContainerIterator;

    static const TKey& KeyOf(const TElement& Element)
    {
        if constexpr (std::is_same_v<TKey, TElement>)
        {
            return Element; // NOLINT(bugprone-return-const-ref-from-parameter): never given a temporary.
        }
        else
        {
            return Element.Key;
        }
    }

    bool HasKeyAt(int32 Position, const TKey& Key) const { return KeyOf(Elements[Position]) == Key; }

    FHashIndex Index;
};
}
