#include "ActorState.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Internal/WorldAccess.h>

#include <algorithm>

namespace Troupe
{
namespace
{
using Internal::FWorldAccess;

FPart::FNeeds GetNeeds(ELifetimeCondition Condition)
{
    switch (Condition)
    {
    case COND_InitialOnly: return {Audience::Nobody, 0};
    case COND_InitialOrOwner: return {Audience::Owner, 0};
    case COND_OwnerOnly: return {Audience::Owner, Audience::Owner};
    case COND_SkipOwner: return {Audience::NotOwner, Audience::NotOwner};
    case COND_SimulatedOnly: return {Audience::Simulated, Audience::Simulated};
    case COND_AutonomousOnly: return {Audience::Autonomous, Audience::Autonomous};
    default: return {};
    }
}

const UObject* FindObject(const AActor& Actor, uint32 ComponentId)
{
    return ComponentId == 0 ? static_cast<const UObject*>(&Actor) : FWorldAccess::FindComponent(Actor, ComponentId);
}

std::string GetPath(const FPart& Part, size_t Property)
{
    return Part.Class->Net->Name + "." + Part.GetLayout().Members[Property].Name;
}

const FCapturePlan& GetPlan(const FClassBinding& Class, const UObject& Object, FCaptureContext& Context)
{
    const size_t Index = Class.Net->Index;
    if (Index >= Context.Plans.size() || Context.Plans[Index] == nullptr)
    {
        Context.Plans.resize(std::max(Context.Plans.size(), Index + 1));
        Context.Plans[Index] = std::make_unique<FCapturePlan>(Class, Object);
    }
    return *Context.Plans[Index];
}

void CompareProperties(FPart& Part, const UObject& Object, FCaptureContext& Context)
{
    const FCapturePlan& Plan = GetPlan(*Part.Class, Object, Context);
    Context.Capture.ComparePlainFields(Plan, Object, Part.Values);
    const std::vector<FBinding>& Properties = Part.Class->Properties;
    for (const uint16 Index : Plan.OtherProperties)
    {
        try
        {
            Context.Capture.CompareProperty(Properties[Index], Object, Part.Values);
            std::erase(Part.OverLimit, Index);
        }
        catch (const FError& Error)
        {
            if (std::ranges::count(Part.OverLimit, Index) == 0)
            {
                Part.OverLimit.push_back(Index);
                ++Context.ValuesOverLimit;
                Log(ELogLevel::Error, GetPath(Part, Index) + " of " + *Object.GetName() +
                                          " keeps its last value on clients: " + Error.what());
            }
        }
    }
}
}

void FPart::Prefetch() const
{
    Troupe::Prefetch(std::span(Values));
    Troupe::Prefetch(std::span(ChangedTicks));
}

void FPart::PrefetchContents() const
{
    std::ranges::for_each(Values, &FNetValue::PrefetchContents);
}

bool FActorState::Capture(const AActor& Actor, uint32 Tick, FCaptureContext& Context)
{
    if (Parts.empty())
    {
        AddPart(*Context.Bindings.Find(Actor.GetClass()), 0, Tick);
        ClassIndex = Parts.front().Class->Net->Index;
    }
    bool bChanged = CapturePart(Parts.front(), Actor, Tick, Context);
    if (GetComponentsTick() == Tick)
    {
        MatchComponents(Tick, Context.Bindings);
    }
    for (FPart& Part : std::span(Parts).subspan(1))
    {
        const UObject* Component = FindObject(Actor, Part.ComponentId);
        bChanged |= Component != nullptr && CapturePart(Part, *Component, Tick, Context);
    }
    return bChanged;
}

bool FActorState::CapturePart(FPart& Part, const UObject& Object, uint32 Tick, FCaptureContext& Context)
{
    Context.Capture.Changes.clear();
    CompareProperties(Part, Object, Context);
    const bool bFirst = Part.AddedTick == Tick;
    uint32 PoseFields = 0;
    for (auto& [Field, Value] : Context.Capture.Changes)
    {
        if (Part.IsPoseField(Field))
        {
            PoseFields |= 1U << Field;
        }
        else if (!bFirst)
        {
            Part.Histories.resize(Part.Values.size());
            Part.Histories[Field].Push(Part.ChangedTicks[Field], std::move(Part.Values[Field]), Context.History);
            OtherChangeTick = Tick;
            if (Audience::Includes(Audience::Bystander, Part.GetFieldNeeds(Field).Later))
            {
                OtherPublicChangeTick = Tick;
            }
        }
        Part.Values[Field] = std::move(Value);
        Part.ChangedTick = Part.ChangedTicks[Field] = Tick;
    }
    if (PoseFields != 0 || (bFirst && Part.ComponentId == 0))
    {
        Poses.Push(Tick, PoseFields, Part.Values, Context.History);
    }
    return Part.ChangedTick == Tick;
}

FAudience FActorState::AskRules(const AActor& Actor, const APlayerController* Viewer) const
{
    FAudience Granted = 0;
    for (const FRule& Rule : Rules)
    {
        if (const UObject* Object = FindObject(Actor, Rule.ComponentId))
        {
            Internal::RunGameCode(*Object, "a ReplicatedIf rule",
                                  [&] { Granted |= Rule.Function(*Object, Viewer) ? Rule.Bit : 0; });
        }
    }
    return Granted;
}

const FPart* FActorState::FindPart(uint32 ComponentId) const
{
    const auto Found = std::ranges::find(Parts, ComponentId, &FPart::ComponentId);
    return Found != Parts.end() ? &*Found : nullptr;
}

std::string FActorState::DescribeLargestProperty() const
{
    std::pair<size_t, std::string> Largest;
    for (const FPart& Part : Parts)
    {
        for (size_t Field = 0; Field < Part.Values.size(); ++Field)
        {
            Largest = std::max(Largest,
                               {Part.Values[Field].GetWeight(), GetPath(Part, Part.GetLayout().FieldMembers[Field])});
        }
    }
    return Largest.second;
}

void FActorState::AddPart(const FClassBinding& Class, uint32 ComponentId, uint32 Tick)
{
    FPart& Part =
        Parts.emplace_back(FPart{.Class = &Class, .ComponentId = ComponentId, .AddedTick = Tick, .ChangedTick = Tick});
    OtherChangeTick = OtherPublicChangeTick = Tick;
    const FNetType& Layout = Part.GetLayout();
    Part.Values.resize(Layout.Fields.size());
    Part.ChangedTicks.resize(Layout.Fields.size());
    if (std::ranges::none_of(Layout.Members, &FNetMember::IsConditional))
    {
        return;
    }
    for (size_t Index = 0; Index < Layout.Members.size(); ++Index)
    {
        const FPart::FNeeds Needs = GetNeeds(Layout.Members[Index].Condition);
        const FAudience Rule = Layout.Members[Index].bHasRule ? GetRuleBit(Part, *Class.Properties[Index].Property) : 0;
        Part.Needs.push_back({Needs.Later | Rule, Needs.AtFirst | Rule});
        AudienceUsed |= Needs.Later | Rule;
    }
}

FAudience FActorState::GetRuleBit(const FPart& Part, const FProperty& Property)
{
    FAudience Free = Audience::Rules;
    for (const FRule& Rule : Rules)
    {
        if (Rule.ComponentId == Part.ComponentId && Rule.Function == Property.GetSpec().Rule)
        {
            return Rule.Bit;
        }
        Free &= ~Rule.Bit;
    }
    if (Free == 0)
    {
        Log(ELogLevel::Error, Part.Class->Net->Name + "." + Property.GetSpec().Name +
                                  " goes to nobody: an actor and its components can have 27 ReplicatedIf rules");
        return Audience::Nobody;
    }
    return Rules.emplace_back(FRule{Part.ComponentId, Property.GetSpec().Rule, Free & (0 - Free)}).Bit;
}

/// Ids only grow and the list keeps its order, so the parts stay in the list's order too.
void FActorState::MatchComponents(uint32 Tick, const FBindings& Bindings)
{
    const FNetValue List = Parts.front().Values[ActorField::Components];
    const FNetValues Entries = List.GetItems();
    const auto IsGone = [&](const auto& Holder)
    {
        bool bListed = Holder.ComponentId == 0;
        for (size_t Entry = 0; Entry < Entries.size(); Entry += ActorField::PerComponent)
        {
            bListed |= Entries[Entry].GetBits() == Holder.ComponentId;
        }
        return !bListed;
    };
    std::erase_if(Parts, IsGone);
    std::erase_if(Rules, IsGone);
    for (size_t Entry = (Parts.size() - 1) * ActorField::PerComponent; Entry < Entries.size();
         Entry += ActorField::PerComponent)
    {
        AddPart(Bindings[Entries[Entry + 2].GetBits() - 1], static_cast<uint32>(Entries[Entry].GetBits()), Tick);
    }
}
}
