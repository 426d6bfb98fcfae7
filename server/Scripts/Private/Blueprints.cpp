#include <Troupe/Scripts/Blueprints.h>

#include "Amendments.h"
#include "BlueprintSet.h"
#include "Exposure.h"
#include "Sources.h"

#include <Troupe/Internal/BuiltInFiles.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Object/Interface.h>

#include <absl/strings/str_join.h>

namespace Troupe
{
using Scripts::FBlueprintSet;

class FBlueprints::FImpl
{
public:
    explicit FImpl(FBlueprintSettings InSettings) : Settings(std::move(InSettings))
    {
        Settings.bRepeatable ? Set->SeedRandom() : void();
        Settings.Inherited.empty() ? ApplyOrThrow(Sources.GetTexts()) : Inherit();
        ReloadsAtStart = Set->Reloads;
    }

    /// A file that is saved with a fault just as the server reloads must not end it.
    void Inherit()
    {
        Set->Apply(Sources.GetTexts(), Settings.CheckClasses);
        FBlueprintTexts Missing = Settings.Inherited;
        std::erase_if(Missing, [this](const auto& Entry) { return Set->FindClassOf(Entry.first) != nullptr; });
        Set->Apply(Missing, Settings.CheckClasses);
        const auto IsBroken = [this](const auto& Entry)
        { return Sources.GetTexts().contains(Entry.first) && Set->FindClassOf(Entry.first) == nullptr; };
        std::ranges::any_of(Missing, IsBroken) ? ApplyOrThrow(Sources.GetTexts()) : Reload({});
    }

    void ApplyOrThrow(const FBlueprintTexts& Texts)
    {
        const FBlueprintSet::FOutcome Outcome = Set->Apply(Texts, Settings.CheckClasses);
        if (!Outcome.Faults.empty())
        {
            throw FError(Outcome.Faults.front());
        }
    }

    void Reload(const FBlueprintTexts& Before)
    {
        const FBlueprintSet::FOutcome Outcome = Set->Apply(Sources.GetTexts(), Settings.CheckClasses);
        Refusals += Outcome.Faults.size();
        for (const std::string& Fault : Outcome.Faults)
        {
            Log(ELogLevel::Error, Fault + " (it is not loaded, and what was running goes on)");
        }
        if (!Outcome.Loaded.empty())
        {
            Log(ELogLevel::Info, "loaded " + absl::StrJoin(Outcome.Loaded, ".lua, ") + ".lua");
        }
        for (const auto& [Name, Text] : Before)
        {
            if (!Sources.GetTexts().contains(Name) && Set->FindClassOf(Name) != nullptr)
            {
                Log(ELogLevel::Warning, Name + ".lua has gone, but its class lasts until the server stops");
            }
        }
    }

    void Write(const std::string& Name, const std::string& Text)
    {
        Sources.Write(Name, Text, [&] { ApplyOrThrow({{Name, Text}}); });
    }

    const FBlueprintSettings Settings;
    Scripts::FSources Sources{Settings};
    const std::shared_ptr<FBlueprintSet> Set = FBlueprintSet::Share(Settings.Limits);
    uint64 ReloadsAtStart = 0;
    uint64 Refusals = 0;
};

std::unique_ptr<FBlueprints> FBlueprints::Load(FBlueprintSettings Settings)
{
    if (Settings.Directory.empty() && Settings.Texts.empty() &&
        GetBuiltInFiles(Internal::EBuiltIn::Blueprints, Settings.GameMode).empty())
    {
        return nullptr;
    }
    return std::unique_ptr<FBlueprints>(new FBlueprints(std::make_unique<FImpl>(std::move(Settings))));
}

FBlueprints::FBlueprints(std::unique_ptr<FImpl> InImpl) : Impl(std::move(InImpl)) {}

FBlueprints::~FBlueprints() = default;

void FBlueprints::Serve(UWorld& World)
{
    Impl->Set->Worlds.emplace_back(&World);
}

void FBlueprints::Tick(FTime Now, double DeltaSeconds)
{
    Impl->Set->GetMachine().Seconds += DeltaSeconds;
    if (const std::optional<FBlueprintTexts> Before = Impl->Sources.Poll(Now))
    {
        Impl->Reload(*Before);
    }
}

const UClass& FBlueprints::Create(const std::string& Name, const UClass& Parent)
{
    if (Impl->Sources.Read().contains(Scripts::CheckName(Name)))
    {
        throw FError("there already is a Blueprint named " + Name);
    }
    Impl->Write(Name, Scripts::WriteBlueprint(Name, Parent));
    return *Impl->Set->FindClassOf(Name);
}

void FBlueprints::SetDefaults(const UClass& Class, const FValue& Values)
{
    const std::string Name = Class.GetSpec().Name.substr(1);
    // The file may be newer than what is running.
    const auto File = Impl->Sources.Read().extract(Name);
    Impl->Write(Name, Scripts::AmendDefaults(File ? File.mapped() : throw FError(Name + ".lua has gone"), Values));
}

bool FBlueprints::CanWrite(const UClass& Class) const
{
    return IsBlueprint(Class) && !Impl->Settings.Directory.empty() &&
           !Impl->Settings.Texts.contains(Class.GetSpec().Name.substr(1));
}

FBlueprintTexts FBlueprints::GetRunningTexts() const
{
    return Impl->Set->GetRunningTexts();
}

FBlueprintStats FBlueprints::GetStats() const
{
    return {Impl->Set->Reloads - Impl->ReloadsAtStart, Impl->Refusals, Impl->Set->GetMachine().Errors};
}

bool IsBlueprint(const UClass& Class)
{
    return Class.GetSpec().Script != nullptr;
}

bool IsBlueprintable(const UClass& Class)
{
    const UClass* Step = &Class;
    while (Step != nullptr && !Step->HasAnyClassFlags(EClassFlags::Blueprintable) &&
           !Scripts::FindMetadata(Step->GetSpec().Metadata, "NotBlueprintable"))
    {
        Step = Step->GetSuperClass();
    }
    return Step != nullptr && Step->HasAnyClassFlags(EClassFlags::Blueprintable) &&
           Class.GetSpec().Construct != nullptr && !Class.IsChildOf(UInterface::StaticClass());
}
}
