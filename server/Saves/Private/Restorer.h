#pragma once

#include "Plans.h"
#include "Unpacker.h"

#include <Troupe/World/GameModeBase.h>

#include <absl/types/span.h>

#include <deque>

namespace Troupe
{
struct FRestored
{
    /// They have had PostLoad, and have yet to begin play.
    std::vector<AActor*> Actors;
    APlayerController* Controller = nullptr;
    /// The actors and loose objects that this build cannot restore, to be saved again as they are.
    FSharedDocument Kept;
};

/// Brings one document into a world: first the objects, then their values, so that pointers may go either way.
class FRestorer final : private FUnpacker::ITargets
{
public:
    /// `InMode` chooses the framework's classes. Before the world has a game mode, it is the class default object.
    FRestorer(const FDocument& Document, UWorld& InWorld, const AGameModeBase& InMode, const FRedirects& InRedirects,
              FLedger& InLedger, FClassFilter InIsWanted = IsSavedClass);

    /// If it throws FError, it leaves no actor behind.
    FRestored Restore();
    /// After the world's Restore: has players keep their pointers to what this build lacks.
    void NoteKeptIds() const;

private:
    enum class EFate : uint8
    {
        Undecided,
        Restored,
        Kept,
        Dropped,
    };

    /// An actor or loose object, with what lives in it.
    struct FTree
    {
        const FSavedObject* Root = nullptr;
        std::vector<const FSavedObject*> Subobjects;
        std::vector<const FLink*> Links;

        EFate Fate = EFate::Undecided;
        FTree* Holder = nullptr;
        UObject* Object = nullptr;
        std::vector<std::pair<UObject*, const FSavedObject*>> Built;
        FDocument KeptParts;
    };

    /// What has become of a saved path of the tree that is being built.
    struct FPlace
    {
        UObject* Object = nullptr;
        const FSavedObject* Record = nullptr;
        bool bKept = false;
    };

    FTree* FindTree(uint64 Id) const;
    /// Null for a class that the build lacks, or that cannot be what the record is.
    const UClass* FindClassOf(const FSavedObject& Record) const;
    /// Decides on the fate of a tree that cannot be restored, and returns false for it.
    bool CanRestore(FTree& Tree);
    bool ShouldDrop(const FSavedObject& Record, const UClass* Class);
    void Keep(const FSavedObject& Record);

    FTree* RestoreRole(ERole Role, const UClass* Wanted);
    void Build(FTree& Tree, const UClass& Class);
    void BuildSubobject(FTree& Tree, const FSavedObject& Record);
    void RemoveDestroyedDefaults(const FTree& Tree);
    void Fill(FTree& Tree);
    void Relink(const FTree& Tree);
    FSharedDocument CollectKept();
    void ShareLooseObjects() const;

    FUnpacker::FTarget Find(const FReference& Reference) override;
    UObject* FindSubobject(UObject* Outer, std::span<const std::string> Path);

    UWorld& World;
    const AGameModeBase& Mode;
    const FRedirects& Redirects;
    FLedger& Ledger;
    FClassFilter IsWanted;
    /// By the clock of this world, which may be behind that of the one that saved.
    double SecondsSinceSave;
    FUnpacker Unpacker{Redirects, Ledger, *this};

    std::deque<FTree> Trees;
    absl::flat_hash_map<uint64, FTree*> ById;
    /// In order of building. Filling one may build a loose object, which joins the queue.
    std::deque<FTree*> Live;
    absl::flat_hash_map<absl::Span<const std::string>, FPlace> Places;
    bool bKeepsAny = false;
    FRestored Result;
};
}
