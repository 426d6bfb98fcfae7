#pragma once

#include <Troupe/Internal/Time.h>
#include <Troupe/Saves/Handover.h>
#include <Troupe/Saves/PlayerStore.h>
#include <Troupe/World/GameModeBase.h>

#include <functional>
#include <memory>
#include <vector>

namespace Troupe
{
struct FSaveSettings
{
    /// May be empty if there is a SharedStore, and the world is then not saved.
    std::string Directory;
    /// 0 means only when asked.
    double IntervalSeconds = 0;
    int64 MaxUnsavedBytes = INT64_MAX;
    /// Does the disk's work on the calling thread, so that a run on virtual time does not depend on the disk's speed.
    bool bSynchronous = false;
    /// Keeps the players in place of the file, which then only supplies those that it has never had.
    IPlayerStore* SharedStore = nullptr;
};

struct FSaveStats
{
    uint64 Written = 0;
    uint64 Failed = 0;
    /// Of the last good save: when it was made, in Unix time, and its size.
    uint64 LastTime = 0;
    uint64 LastBytes = 0;
    /// Of players who have left since.
    uint64 UnsavedBytes = 0;
};

/// The sole right to one player's place in the save, from before it logs in until it has left.
class FPlayerClaim
{
public:
    virtual ~FPlayerClaim() = default;
    /// Null until the store has answered, and it is known which of its objects the world still has.
    virtual const FPlayerReading* GetReading() const = 0;
};

/// Keeps a world in a save file, and its players in a store. For the game's thread, between ticks unless a function
/// says otherwise.
class FSaves
{
public:
    /// Of the file, and of each document.
    static constexpr uint32 FormatVersion = 1;

    static bool IsWantedBy(const UClass& GameMode);
    /// Beside a server, if need be. Throws FError.
    static void ReadPlayers(const std::string& Directory, const std::function<void(const FSaveRow&)>& Visit);
    /// A guest's place is never that of a ticket holder of the same name.
    static std::string GetPlayerKey(const std::string& Name, bool bNameProven);

    /// Throws FError, and leaves the file as it was, if it is damaged, in use or of a newer format.
    FSaves(UWorld& World, const UClass& GameMode, const FSaveSettings& Settings);
    ~FSaves();

    /// The actors have yet to begin play. Throws FError if a value no longer fits its property.
    std::vector<AActor*> RestoreWorld();

    bool AreSavingPlayers() const;
    /// Is there no room to keep another player's state until a save succeeds?
    bool IsBacklogFull() const;
    /// Null while someone else has the claim.
    std::unique_ptr<FPlayerClaim> Claim(const FPlayerRequest& Request);
    /// Null for a new player. The actors have yet to begin play. Throws FError if its state cannot be restored.
    APlayerController* RestorePlayer(FPlayerClaim& Claim, std::vector<AActor*>& OutActors);
    /// A player without a claim is not saved, but what it owns still leaves with it.
    void AddPlayer(APlayerController& Player, std::unique_ptr<FPlayerClaim> Claim);
    /// The bytes that it would take if it left now.
    size_t MeasurePlayer(APlayerController& Player);
    /// Keeps the player for the next save, and takes what it owns out of the world. At any point of a tick.
    void RemovePlayer(APlayerController& Player);

    /// `OnDone` is called from a later Tick, with the reason if the save failed.
    void Request(std::function<void(const std::string& Error)> OnDone);
    /// Takes in what the disk has finished, and begins a save if one is due.
    void Tick(FTime Now);
    /// Saves, and waits for it. Throws FError if it fails.
    void SaveNow();

    FSaveStats GetStats() const;

    /// Adds the world to a handover that lists the players. `Saves` is null for a server that saves nothing.
    static void HandOver(UWorld& World, const FSaves* Saves, FHandover& Handover);
    /// The reverse, in place of RestoreWorld. Throws FError if the state does not fit this build.
    static std::vector<AActor*> TakeOver(UWorld& World, const UClass& GameMode, FSaves* Saves,
                                         const FHandover& Handover);

private:
    class FImpl;
    std::unique_ptr<FImpl> Impl;
};
}
