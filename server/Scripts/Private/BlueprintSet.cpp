#include "BlueprintSet.h"

#include "Definition.h"
#include "Handles.h"
#include "LatentCode.h"
#include "MathValues.h"
#include "Members.h"
#include "Sandbox.h"
#include "Succession.h"
#include "Views.h"
#include "WorldMethods.h"

#include <Troupe/Internal/Objects.h>

#include <absl/cleanup/cleanup.h>

#include <ranges>

namespace Troupe::Scripts
{
namespace
{
using Internal::FDerivedClasses;

/// Parents first. One whose ancestors form a ring comes last, and then finds no parent.
template <class TDrafts>
std::vector<const FDraft*> OrderByDescent(const TDrafts& Drafts)
{
    const auto GetDepth = [&](const FDraft* Draft)
    {
        size_t Depth = 0;
        for (auto Parent = Drafts.find(Draft->Parent.substr(1)); Parent != Drafts.end() && Depth <= Drafts.size();
             ++Depth)
        {
            Parent = Drafts.find(Parent->second->Parent.substr(1));
        }
        return Depth;
    };
    std::vector<const FDraft*> Ordered;
    std::ranges::transform(Drafts, std::back_inserter(Ordered), [](const auto& Entry) { return Entry.second.get(); });
    std::ranges::sort(Ordered, {}, [&](const FDraft* Draft) { return std::pair(GetDepth(Draft), Draft->Name); });
    return Ordered;
}

void OpenAll(lua_State* L)
{
    for (const auto Open :
         {OpenSandbox, OpenHandles, OpenViews, OpenMathValues, OpenLatentCode, OpenWorldMethods, OpenLibraries})
    {
        Open(L);
    }
}

/// A C++ constructor may throw any exception.
void MakeDefaultObject(const UClass& Class)
{
    try
    {
        Class.GetDefaultObject();
    }
    catch (const std::exception& Error)
    {
        throw FError("constructing " + Class.GetSpec().Name + " threw: " + Error.what());
    }
}
}

std::shared_ptr<FBlueprintSet> FBlueprintSet::Share(const FScriptLimits& Limits)
{
    static std::weak_ptr<FBlueprintSet> Shared;
    std::shared_ptr<FBlueprintSet> Set = Shared.lock();
    Shared = Set = Set != nullptr ? Set : std::make_shared<FBlueprintSet>(Limits);
    Set->Machine->Limits = Limits;
    return Set;
}

FBlueprintSet::FBlueprintSet(const FScriptLimits& Limits)
{
    Machine->Limits = {INT32_MAX, Limits.MaxBytes};
    if (const std::optional<FFault> Fault = Machine->Run(OpenAll))
    {
        throw FError("cannot start Lua: " + Fault->Text);
    }
}

FBlueprintSet::~FBlueprintSet()
{
    // A class lasts, and would keep the machine alive through its functions.
    for (const FDraft* Draft : OrderByDescent(Running))
    {
        FDerivedClasses::Redefine(*Classes.at(Draft->Name), {});
        FDerivedClasses::Withdraw(*Classes.at(Draft->Name));
    }
    FDerivedClasses::RetireAllDefaults();
}

FBlueprintSet::FOutcome FBlueprintSet::Apply(const FBlueprintTexts& Texts, const std::function<void()>& CheckClasses)
{
    FOutcome Outcome;
    FDrafts Changed;
    for (const auto& [Name, Text] : Texts)
    {
        try
        {
            if (!Running.contains(Name) || Running.at(Name)->Text != Text)
            {
                // The script that has used up the memory may be the one that this replaces.
                constexpr int64 Headroom = 16 << 20;
                Machine->Limits.MaxBytes += Headroom;
                const absl::Cleanup TakeBack = [this] { Machine->Limits.MaxBytes -= Headroom; };
                Changed.emplace(Name, FDraft::Read(*Machine, Name, Text));
            }
        }
        catch (const FError& Error)
        {
            Outcome.Faults.emplace_back(Error.what());
        }
    }

    FSuccession Succession;
    std::ranges::for_each(Classes, [&](const auto& Entry) { Succession.NoteClass(*Entry.second); });
    const bool bFirst = Running.empty();
    while (!Changed.empty())
    {
        try
        {
            Install(Changed);
            // A C++ constructor may look for a Blueprint by name.
            bFirst ? FDerivedClasses::RetireAllDefaults() : void();
            AtHand.clear();
            Concerning(Changed.begin()->first + (Changed.size() > 1 ? ".lua, or one saved with it" : ".lua"),
                       CheckClasses);
            break;
        }
        catch (const FError& Error)
        {
            const std::string Suspect = DropSuspects(Changed);
            Outcome.Faults.push_back((Suspect == AtHand || Suspect.empty() ? "" : Suspect + ".lua would break ") +
                                     Error.what());
            Revert();
        }
    }
    for (const auto& [Name, Draft] : Changed)
    {
        Running[Name] = Draft;
        Outcome.Loaded.push_back(Name);
    }
    if (!Changed.empty() && !bFirst)
    {
        std::erase(Worlds, nullptr);
        std::ranges::for_each(Worlds, [&](const auto& World) { Succession.UpdateValues(*World); });
        Succession.UpdateValues(Internal::FObjects::GetThreadRoot());
        Succession.Announce();
        Machine->CollectGarbage();
    }
    Reloads += Changed.empty() ? 0 : 1;
    return Outcome;
}

void FBlueprintSet::Install(const FDrafts& Changed)
{
    FDrafts All = Changed;
    All.insert(Running.begin(), Running.end());
    const std::vector<const FDraft*> Ordered = OrderByDescent(All);
    Touched.clear();
    Machine->ForgetClasses();
    for (const FDraft* Draft : Ordered)
    {
        if (Changed.contains(Draft->Name) || Touched.contains(Draft->Parent.substr(1)))
        {
            Touched.insert(AtHand = Draft->Name);
            Define(*Draft);
        }
    }
    // A default may point at a default object, which the first round can only make from incomplete defaults.
    for (int32 Round = 0; Round < 2; ++Round)
    {
        std::ranges::for_each(Classes, [](const auto& Entry) { FDerivedClasses::RetireDefaults(*Entry.second); });
        std::ranges::for_each(Ordered,
                              [&](const FDraft* Draft) { DefineDefaults(*Draft, *Classes.at(AtHand = Draft->Name)); });
    }
    std::ranges::for_each(Ordered, [&](const FDraft* Draft)
                          { At(Draft->Place, [&] { MakeDefaultObject(*Classes.at(AtHand = Draft->Name)); }); });
}

void FBlueprintSet::Define(const FDraft& Draft)
{
    Internal::FAdditions Additions = MakeAdditions(Draft);
    auto& Parent = const_cast<UClass&>(GetParent(Draft));
    const auto Existing = Classes.find(Draft.Name);
    At(Draft.Place,
       [&]
       {
           if (Existing == Classes.end())
           {
               Classes.emplace(Draft.Name,
                               &FDerivedClasses::Derive(Draft.GetClassName(), Parent, std::move(Additions)));
               return;
           }
           if (Existing->second->GetSuperClass() != &Parent)
           {
               throw FError("another parent takes a restart, or a reload of the whole server");
           }
           FDerivedClasses::Redefine(*Existing->second, std::move(Additions));
       });
}

void FBlueprintSet::Revert()
{
    FDrafts Old;
    for (const std::string& Name : Touched)
    {
        if (Running.contains(Name))
        {
            Old.emplace(Name, Running.at(Name));
        }
        else if (const auto New = Classes.extract(Name))
        {
            FDerivedClasses::Redefine(*New.mapped(), {});
            FDerivedClasses::Withdraw(*New.mapped());
        }
    }
    Install(Old);
}

std::string FBlueprintSet::DropSuspects(FDrafts& Changed) const
{
    std::string Suspect = AtHand;
    while (!Changed.contains(Suspect) && Running.contains(Suspect) && Running.at(Suspect)->Parent.substr(1) != Suspect)
    {
        Suspect = Running.at(Suspect)->Parent.substr(1);
    }
    return Changed.erase(Suspect) > 0 ? Suspect : (Changed.clear(), "");
}

const UClass* FBlueprintSet::FindClassOf(const std::string& Name) const
{
    return Classes.contains(Name) ? Classes.at(Name) : nullptr;
}

FBlueprintTexts FBlueprintSet::GetRunningTexts() const
{
    FBlueprintTexts Texts;
    std::ranges::for_each(Running, [&](const auto& Entry) { Texts.emplace(Entry.first, Entry.second->Text); });
    return Texts;
}

void FBlueprintSet::SeedRandom()
{
    Machine->Run([](lua_State* L) { luaL_dostring(L, "math.randomseed(1)"); });
}
}
