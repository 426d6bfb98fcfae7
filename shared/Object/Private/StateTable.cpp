#include <Troupe/Internal/StateTable.h>

#include <Troupe/Core/Error.h>
#include <Troupe/Object/Class.h>

#include <algorithm>
#include <array>

namespace Troupe::Internal
{
namespace
{
/// The class and those of its ancestors that declare states, oldest first.
std::vector<const UClass*> GetStateDeclarers(const UClass& Class)
{
    std::vector<const UClass*> Declarers;
    for (const UClass* Step = &Class; Step != nullptr; Step = Step->GetSuperClass())
    {
        if (!Step->GetSpec().States.empty())
        {
            Declarers.insert(Declarers.begin(), Step);
        }
    }
    return Declarers;
}
}

EStateSlot FindStateSlot(const UClass& Class, const FName& Function)
{
    static const std::array<FName, 4> Events{"BeginState", "EndState", "Tick", "Latent"};
    if (const auto Event = std::ranges::find(Events, Function); Event != Events.end())
    {
        return static_cast<EStateSlot>(Event - Events.begin());
    }
    const UFunction* Found = Class.FindFunction(Function);
    if (Found == nullptr || !Found->HasAnyFunctionFlags(EFunctionFlags::Stateful))
    {
        throw FError(*(Class.GetName() + " has no UFUNCTION(Stateful) named " + Function.ToString()));
    }
    return Found->GetSpec().StateSlot;
}

FStateTable::FStateTable(const UClass& Class)
{
    const std::vector<const UClass*> Declarers = GetStateDeclarers(Class);
    // States point at each other, so all are made first.
    for (const UClass* Declarer : Declarers)
    {
        for (const FStateSpec& Spec : Declarer->GetSpec().States)
        {
            FindOrAdd(Spec.Name).Slots.resize(Class.GetSpec().NumStatefulFunctions +
                                              static_cast<size_t>(EStateSlot::FirstFunction));
        }
    }
    for (const UClass* Declarer : Declarers)
    {
        Declare(Class, *Declarer);
    }
    InheritFromParents(Class);
    bOverridesTick = std::ranges::any_of(States, [](const FClassState& State)
                                         { return !State.GetOverrides(EStateSlot::Tick).empty(); });
}

const FClassState* FStateTable::Find(const FName& Name) const
{
    const auto Found = std::ranges::find(States, Name, &FClassState::Name);
    return Found != States.end() ? &*Found : nullptr;
}

FClassState& FStateTable::FindOrAdd(const FName& Name)
{
    const auto Found = std::ranges::find(States, Name, &FClassState::Name);
    return Found != States.end() ? *Found : States.emplace_back(FClassState{Name});
}

void FStateTable::Declare(const UClass& Class, const UClass& Declarer)
{
    for (const FStateSpec& Spec : Declarer.GetSpec().States)
    {
        FClassState& State = FindOrAdd(Spec.Name);
        if (State.Name.IsNone())
        {
            throw FError(Class.GetSpec().Name + " has a state named None, which stands for no state");
        }
        if (Spec.bReplace)
        {
            State.Parent = nullptr;
            State.Slots.assign(State.Slots.size(), {});
        }
        State.Parent = Spec.Parent.empty() ? State.Parent : Find(Spec.Parent);
        if (!Spec.Parent.empty() && State.Parent == nullptr)
        {
            throw FError(Class.GetSpec().Name + " has no state " + Spec.Parent + " to be the parent of " + Spec.Name);
        }
        Auto = Spec.bAuto ? &State : Auto;
        for (const auto& [Function, Invoke] : Spec.Overrides)
        {
            auto& Overrides = State.Slots[static_cast<size_t>(FindStateSlot(Declarer, Function))];
            Overrides.insert(Overrides.begin(), {&Declarer, State.Name, &Invoke});
        }
    }
}

void FStateTable::InheritFromParents(const UClass& Class)
{
    const std::vector<FClassState> Own = States;
    for (FClassState& State : States)
    {
        size_t Depth = 0;
        for (const FClassState* Parent = State.Parent; Parent != nullptr; Parent = Parent->Parent)
        {
            if (++Depth == States.size())
            {
                throw FError(
                    *("the parents of " + Class.GetName() + "'s state " + State.Name.ToString() + " form a ring"));
            }
            for (size_t Slot = 0; Slot < State.Slots.size(); ++Slot)
            {
                std::ranges::copy(Own[Parent - States.data()].Slots[Slot], std::back_inserter(State.Slots[Slot]));
            }
        }
    }
}
}
