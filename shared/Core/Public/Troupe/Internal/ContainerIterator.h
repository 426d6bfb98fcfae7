#pragma once

#include <Troupe/Internal/ContainerChecks.h>

namespace Troupe::Internal
{
/// What `CreateIterator` returns. It holds a position rather than a pointer, so the container may change under it.
template <typename TContainer>
class TContainerIterator
{
public:
    explicit TContainerIterator(TContainer& InContainer) : Container(&InContainer) {}

    explicit operator bool() const { return Index < Container->Num(); }
    TContainerIterator& operator++()
    {
        ++Index;
        bRemoved = false;
        return *this;
    }
    void operator++(int) { ++*this; }

    auto& operator*() const { return Container->begin()[CheckedIndex()]; }
    auto* operator->() const { return &**this; }
    /// For a map.
    const auto& Key() const { return (**this).Key; }
    /// For a map.
    auto& Value() const { return (**this).Value; }
    int32 GetIndex() const { return Index; }

    /// The loop still visits every other element once. Until the next `++` there is no current element.
    void RemoveCurrent()
    {
        Container->RemoveAt(CheckedIndex());
        StepBack();
    }

    /// For an array. It takes constant time, and moves the last element here.
    void RemoveCurrentSwap()
    {
        Container->RemoveAtSwap(CheckedIndex());
        StepBack();
    }

private:
    void StepBack()
    {
        --Index;
        bRemoved = true;
    }

    int32 CheckedIndex() const
    {
        CheckIndex(bRemoved ? INDEX_NONE : Index, Container->Num());
        return Index;
    }

    TContainer* Container;
    int32 Index = 0;
    bool bRemoved = false;
};
}
