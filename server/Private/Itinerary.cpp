#include "Itinerary.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/LevelAccess.h>
#include <Troupe/Internal/Log.h>

namespace Troupe
{
using Internal::FLevelAccess;

FItinerary::FItinerary(UWorld& InWorld, FSessions& InSessions, const UClass* GameMode, const FServerSettings& Settings)
    : World(InWorld), Sessions(InSessions), Catalog(GameMode, Settings.LevelDirectory, Settings.LevelTexts)
{
    const bool bZoneIsLevel =
        !Settings.Cluster.Urls.empty() && std::ranges::count(GetNames(), Settings.Cluster.Zone) > 0;
    const std::string Usual = bZoneIsLevel ? Settings.Cluster.Zone : Catalog.GetDefaultName();
    if (const std::string First = Settings.Level.empty() ? Usual : Settings.Level; !First.empty())
    {
        Plan(First);
    }
}

void FItinerary::Start(UClass* GameMode, std::vector<AActor*> Restored)
{
    const std::optional<FDestination> First = std::exchange(Next, std::nullopt);
    const AGameModeBase* SavedMode = World.GetAuthGameMode();
    const std::string Saved = SavedMode != nullptr ? *FLevelAccess::GetRecordedName(*SavedMode) : "";
    std::vector<AActor*> Placed;
    if (!Saved.empty())
    {
        Log(ELogLevel::Info,
            "the save is in the level " + Saved +
                (First && First->Name != Saved ? ", so play goes on there and not in " + First->Name : ""));
        Enter(Saved);
        Placed = PlaceUnsaved(Restored);
    }
    else if (First)
    {
        Log(ELogLevel::Info, "starting in the level " + First->Name);
        Enter(First->Name);
        Placed = First->Level.Place(World);
    }
    Restored.insert(Restored.end(), Placed.begin(), Placed.end());
    Internal::FWorldAccess::StartGame(World, GameMode, Restored);
    FLevelAccess::RecordName(World);
}

/// The save holds nearly all of the level, so it keeps opening when the file is gone.
std::vector<AActor*> FItinerary::PlaceUnsaved(std::span<AActor* const> Restored) const
{
    try
    {
        return Catalog.Load(Current).PlaceUnsaved(World, Restored);
    }
    catch (const FError& Error)
    {
        Log(ELogLevel::Warning, std::string("the level goes without its Transient actors and values: ") + Error.what());
        return {};
    }
}

void FItinerary::Plan(const std::string& Name)
{
    if (Next && Next->Name != Name)
    {
        throw FError("the server is about to travel to " + Next->Name);
    }
    if (!Next)
    {
        Next = {Name, Catalog.Load(Name)};
    }
}

void FItinerary::Travel()
{
    if (!Next)
    {
        return;
    }
    Log(ELogLevel::Info, "travelling to the level " + Next->Name);
    bLeaving = true;
    FLevelAccess::EndLevel(World);
    bLeaving = false;

    const FDestination Destination = *std::exchange(Next, std::nullopt);
    Enter(Destination.Name);
    FLevelAccess::BeginLevel(World, Destination.Level.Place(World));
}

void FItinerary::Enter(const std::string& Name)
{
    Current = Name;
    Sessions.BeginEpoch(Current);
}
}
