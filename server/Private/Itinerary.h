#pragma once

#include "Sessions.h"

#include <Troupe/Levels/LevelCatalog.h>

namespace Troupe
{
/// Which level the world is in, and the way to the next.
class FItinerary
{
public:
    /// Throws FError if the first level cannot be loaded, even when a save is going to overrule it.
    FItinerary(UWorld& InWorld, FSessions& InSessions, const UClass* GameMode, const FServerSettings& Settings);

    /// Begins play in the level of the save, or else in the first.
    void Start(UClass* GameMode, std::vector<AActor*> Restored);
    /// Loads the level for Travel. Throws FError if it cannot, or if another one is waiting.
    void Plan(const std::string& Name);
    /// Goes to the planned level, if there is one. No game code may be on the stack.
    void Travel();

    const std::string& GetName() const { return Current; }
    std::vector<std::string> GetNames() const { return Catalog.GetNames(); }
    /// While the old level's actors end.
    bool IsLeaving() const { return bLeaving; }

private:
    struct FDestination
    {
        std::string Name;
        FLevel Level;
    };

    void Enter(const std::string& Name);
    std::vector<AActor*> PlaceUnsaved(std::span<AActor* const> Restored) const;

    UWorld& World;
    FSessions& Sessions;
    const FLevelCatalog Catalog;
    std::string Current;
    std::optional<FDestination> Next;
    bool bLeaving = false;
};
}
