#pragma once

#include <Troupe/Internal/Objects.h>

namespace Troupe::Internal
{
class FWorldState;

/// A world's part in the collection of its garbage.
class FWorldGarbage final : private IHeapOwner
{
public:
    /// One tick's share, or with `bNow` a whole collection.
    static void Collect(UWorld& World, bool bNow);

private:
    explicit FWorldGarbage(FWorldState& InState) : State(InState) {}

    bool IsReadyToCollect() const override;
    void ForgetGarbage(const FObjectSet& Garbage) override;

    FWorldState& State;
};
}
