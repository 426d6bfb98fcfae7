#pragma once

#include "Draft.h"

namespace Troupe::Scripts
{
/// The Blueprints that the process is running, and the machine that they run in.
class FBlueprintSet
{
public:
    struct FOutcome
    {
        std::vector<std::string> Loaded;
        /// Each starts with its file.
        std::vector<std::string> Faults;
    };

    /// The one that there is, or a new one.
    static std::shared_ptr<FBlueprintSet> Share(const FScriptLimits& Limits);
    explicit FBlueprintSet(const FScriptLimits& Limits);
    ~FBlueprintSet();

    /// Loads the texts that differ from what is running. One with a fault stays as it was, and the others go ahead.
    FOutcome Apply(const FBlueprintTexts& Texts, const std::function<void()>& CheckClasses);

    /// Null if there is none.
    const UClass* FindClassOf(const std::string& Name) const;
    FBlueprintTexts GetRunningTexts() const;
    FMachine& GetMachine() const { return *Machine; }
    void SeedRandom();

    std::vector<TWeakObjectPtr<UWorld>> Worlds;
    uint64 Reloads = 0;

private:
    using FDrafts = std::map<std::string, std::shared_ptr<const FDraft>>;

    /// Defines the changed ones and their descendants. Throws FError, and may then have done part of that.
    void Install(const FDrafts& Changed);
    void Define(const FDraft& Draft);
    /// Undoes an Install that has failed.
    void Revert();
    /// Takes those out that may have caused the fault in the one that was at hand, and names a sole one.
    std::string DropSuspects(FDrafts& Changed) const;

    std::shared_ptr<FMachine> Machine = std::make_shared<FMachine>();
    FDrafts Running;
    std::map<std::string, UClass*> Classes;
    /// Of the latest Install.
    std::set<std::string> Touched;
    std::string AtHand;
};
}
