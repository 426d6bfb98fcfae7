#pragma once

#include <Troupe/Core/Name.h>
#include <Troupe/Internal/Specs.h>

#include <span>

class AActor;
class UFunction;

namespace Troupe::Internal
{
/// Numbers what a state can override. A class's Stateful functions follow these.
enum class EStateSlot : uint32
{
    BeginState,
    EndState,
    Tick,
    Latent,
    FirstFunction,
};

/// A state as one class has it, with all that it inherits.
struct FClassState
{
    struct FOverride
    {
        /// Where it was declared.
        const UClass* Class = nullptr;
        FName State;
        const FClosure* Invoke = nullptr;
    };

    /// In the order in which they override each other: the state's own from the newest class up, then its parent's.
    std::span<const FOverride> GetOverrides(EStateSlot Slot) const { return Slots[static_cast<size_t>(Slot)]; }

    FName Name;
    const FClassState* Parent = nullptr;
    std::vector<std::vector<FOverride>> Slots;
};

/// A class's states, resolved once so that a call looks nothing up.
class FStateTable
{
public:
    FStateTable() = default;
    /// Throws FError for an unknown parent, a ring of parents, or an override of what is not Stateful.
    explicit FStateTable(const UClass& Class);
    FStateTable(FStateTable&&) = default;
    FStateTable& operator=(FStateTable&&) = default;

    std::span<const FClassState> GetAll() const { return States; }
    /// Each is null if there is none.
    const FClassState* Find(const FName& Name) const;
    const FClassState* GetAuto() const { return Auto; }
    bool OverridesTick() const { return bOverridesTick; }

private:
    FClassState& FindOrAdd(const FName& Name);
    void Declare(const UClass& Class, const UClass& Declarer);
    void InheritFromParents(const UClass& Class);

    std::vector<FClassState> States;
    const FClassState* Auto = nullptr;
    bool bOverridesTick = false;
};

/// Throws FError unless a state of the class can override a function of that name.
EStateSlot FindStateSlot(const UClass& Class, const FName& Function);

// The world defines these two, for generated code and for scripts.

/// Calls what the actor's state has for a Stateful function.
void InvokeInState(AActor& Actor, const UFunction& Function, void* const* Arguments, void* Result);
/// Calls what comes after the override that `Class` declares in `State`.
void InvokeOverridden(AActor& Actor, const UClass& Class, const FName& State, EStateSlot Slot, void* const* Arguments,
                      void* Result);
}
