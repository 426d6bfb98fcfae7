#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Internal/Time.h>
#include <Troupe/World/World.h>

#include <functional>
#include <map>
#include <memory>

// This library is internal, and not promised to games. docs/gameplay/blueprints.md describes the scripts.

namespace Troupe
{
/// From the names of files, less `.lua`, to what is in them.
using FBlueprintTexts = std::map<std::string, std::string>;

struct FScriptLimits
{
    int64 MaxSteps = 0;
    int64 MaxBytes = 0;
};

struct FBlueprintSettings
{
    /// Its built-in Blueprints come first, then the folder's files, then the texts.
    const UClass* GameMode = nullptr;
    std::string Directory;
    FBlueprintTexts Texts;
    FScriptLimits Limits;
    /// Throws FError if the classes, as they now are, cannot be used.
    std::function<void()> CheckClasses;
    /// Reads the folder on the calling thread, and seeds math.random, so that a run on virtual time can be repeated.
    bool bRepeatable = false;
    /// What the binary before was running, which goes on where a file has a fault or has gone.
    FBlueprintTexts Inherited;
};

struct FBlueprintStats
{
    uint64 Reloads = 0;
    uint64 Refusals = 0;
    uint64 ScriptErrors = 0;
};

/// One server's Blueprints. Classes belong to the process, so all of these that exist at a time share theirs, and one
/// thread has to use them all. No game code may be on the stack.
class FBlueprints
{
public:
    /// Null if there are none, and no folder for any. Throws FError, with the file and line, for a fault in one.
    static std::unique_ptr<FBlueprints> Load(FBlueprintSettings Settings);
    /// The classes go with the last one. Their objects have to have gone before.
    ~FBlueprints();

    /// Has the world's objects follow each reload. It has to last as long as this is ticked.
    void Serve(UWorld& World);
    /// Reloads what has changed in the folder. One that has a fault is logged, and stays as it was.
    void Tick(FTime Now, double DeltaSeconds);

    /// These two write a file in the folder, and load it. They throw FError, and change nothing, for a fault.
    const UClass& Create(const std::string& Name, const UClass& Parent);
    /// `Values` has whole values in `properties`, and by name in `components`.
    void SetDefaults(const UClass& Class, const FValue& Values);
    bool CanWrite(const UClass& Class) const;

    FBlueprintTexts GetRunningTexts() const;
    FBlueprintStats GetStats() const;

private:
    class FImpl;
    explicit FBlueprints(std::unique_ptr<FImpl> InImpl);
    std::unique_ptr<FImpl> Impl;
};

bool IsBlueprint(const UClass& Class);
/// Can a Blueprint derive from it?
bool IsBlueprintable(const UClass& Class);

/// All that scripts can use, for the Lua language server.
std::string WriteAnnotations();
}
