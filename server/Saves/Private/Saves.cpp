#include <Troupe/Saves/Saves.h>

#include "FileStore.h"
#include "Restorer.h"
#include "Snapshot.h"
#include "WholeWorld.h"

#include <Troupe/Internal/SaveAccess.h>

#include <ctime>
#include <ranges>

namespace Troupe
{
namespace
{
using Internal::FObjects;

/// After a failure, a backlog of players is no reason to try again sooner than this.
constexpr FDuration RetryInterval = std::chrono::seconds(10);

bool CanSavePlayers(const AGameModeBase& Defaults)
{
    return Defaults.bSavePlayers && Defaults.PlayerControllerClass != nullptr &&
           IsSavedClass(*Defaults.PlayerControllerClass.Get());
}
}

struct FClaim final : FPlayerClaim
{
    FClaim(std::string InKey, absl::flat_hash_set<std::string>& InClaimed, IPlayerStore& InStore, const UWorld& InWorld)
        : Key(std::move(InKey)), Claimed(InClaimed), Store(InStore), World(InWorld)
    {
    }

    ~FClaim() override
    {
        Claimed.erase(Key);
        Store.Release(Key);
    }

    const FPlayerReading* GetReading() const override
    {
        return Reading->has_value() && FObjects::IsTraceDone(World, AwaitedTrace) ? &**Reading : nullptr;
    }

    std::string Key;
    absl::flat_hash_set<std::string>& Claimed;
    IPlayerStore& Store;
    const UWorld& World;
    uint64 AwaitedTrace = 0;
    /// Shared with the store, since the player may be gone before it is read.
    std::shared_ptr<std::optional<FPlayerReading>> Reading = std::make_shared<std::optional<FPlayerReading>>();
    FSharedDocument Kept;
};

/// One save on its way.
struct FSaveJob
{
    std::vector<std::function<void(const std::string&)>> Waiters;
    std::unique_ptr<FSnapshot> Snapshot = std::make_unique<FSnapshot>();
    std::unique_ptr<IPlayerStore::IWrite> Write;
    int64 SavedAt = 0;
    uint64 Bytes = 0;

    void WriteTo(std::optional<FSaveFile>& File)
    {
        std::vector<FSaveRow> Players;
        std::vector<FSaveRow> World;
        const std::unique_ptr<FSnapshot> Taken = std::move(Snapshot);
        for (const FSnapshot::FPart& Part : Taken->Parts)
        {
            const auto Document = std::make_shared<const FBytes>(Part.ToDocument().Encode());
            (Part.Key == FSaveFile::WorldKey ? World : Players).push_back({Part.Key, SavedAt, Document});
            Bytes += Document->size();
        }
        Write->Run(std::move(Players),
                   [&](std::vector<FSaveRow> Rows)
                   {
                       Rows.insert(Rows.end(), World.begin(), World.end());
                       File ? File->Write(Rows) : void();
                   });
    }
};

class FSaves::FImpl
{
public:
    FImpl(UWorld& InWorld, const UClass& GameMode, const FSaveSettings& InSettings)
        : World(InWorld), Defaults(*GameMode.GetDefaultObject<AGameModeBase>()), Settings(InSettings)
    {
        if (!Settings.Directory.empty())
        {
            File = Explained("open", [&] { return FSaveFile::OpenForServer(Settings.Directory); });
            FileStore = std::make_unique<FFileStore>(*File, Disk);
        }
        // A constructor that throws is better found now than at the first save.
        Plans.Update();
    }

    std::string Explain(const std::string& Verb, const std::string& Cause) const
    {
        const std::string Path = FValue(FSaveFile::GetPathIn(Settings.Directory)).ToJson();
        return "cannot " + Verb + " the save" + (Settings.Directory.empty() ? "" : ' ' + Path) + ": " + Cause;
    }

    template <class F>
    std::invoke_result_t<F> Explained(const std::string& Verb, F&& Action) const
    {
        try
        {
            return Action();
        }
        catch (const std::exception& Error)
        {
            throw FError(Explain(Verb, Error.what()));
        }
    }

    /// The snapshot's memory is mapped on the disk's thread first, because page faults would double the pause.
    void Begin()
    {
        const auto Job = std::make_shared<FSaveJob>(FSaveJob{std::exchange(Waiters, {})});
        const int32 NumActors = IsSavingWorld() ? Internal::GetActors(World).Num() : 0;
        bSaving = true;
        Disk.Post([Job, NumActors, Sizes = LastSizes] { Job->Snapshot->Reserve(NumActors, Sizes); },
                  [this, Job](const std::string& /*Error*/)
                  {
                      try
                      {
                          TakeSnapshot(*Job);
                      }
                      catch (const std::exception& Error)
                      {
                          return End(*Job, Error.what());
                      }
                      Disk.Post([this, Job] { Job->WriteTo(File); },
                                [this, Job](const std::string& Error) { End(*Job, Error); });
                  });
    }

    /// The same without the disk's thread, which must be idle. Its low priority would hold a stop up on a busy host.
    void SaveOnThisThread()
    {
        FSaveJob Job{std::exchange(Waiters, {})};
        try
        {
            TakeSnapshot(Job);
            Job.WriteTo(File);
        }
        catch (const std::exception& Error)
        {
            return End(Job, Error.what());
        }
        End(Job, "");
    }

    void TakeSnapshot(FSaveJob& Job)
    {
        Plans.Update();
        absl::erase_if(Ledger.SharedObjects, [](const auto& Entry) { return !Entry.second.IsValid(); });
        absl::erase_if(AwaitedTraces, [this](const auto& Entry) { return FObjects::IsTraceDone(World, Entry.second); });
        FSnapshotTaker Taker(World, Plans, Ledger, *Job.Snapshot);
        for (const auto& [Player, Claim] : Players)
        {
            Claim != nullptr ? Taker.AddPlayer(Claim->Key, *Player, Claim->Kept) : Taker.LeaveOut(*Player);
        }
        if (IsSavingWorld())
        {
            Taker.AddWorld(std::string(FSaveFile::WorldKey), WorldKept);
        }
        Job.Write = GetStore().BeginWrite();
        Job.Bytes = GetStore().GetUnsavedBytes();
        LastSizes = Job.Snapshot->GetSizes();
        Job.SavedAt = std::time(nullptr);
    }

    void End(const FSaveJob& Job, const std::string& Cause)
    {
        bSaving = false;
        const std::string Error = Cause.empty() ? "" : Explain("write", Cause);
        const bool bHadFailed = std::exchange(bFailing, !Error.empty());
        if (bFailing)
        {
            ++Stats.Failed;
            Log(ELogLevel::Error, Error + (Settings.SharedStore == nullptr ? "; the last good save is unchanged" : ""));
        }
        else
        {
            ++Stats.Written;
            Stats.LastTime = static_cast<uint64>(Job.SavedAt);
            Stats.LastBytes = Job.Bytes;
            Log(bHadFailed ? ELogLevel::Info : ELogLevel::Debug, "saved " + std::to_string(Job.Bytes) + " bytes");
            Job.Write->Confirm();
        }
        std::ranges::for_each(Job.Waiters, [&](const auto& Waiter) { Waiter(Error); });
    }

    FDocument Capture(APlayerController& Player, const FClaim& Claim)
    {
        Plans.Update();
        FSnapshot Snapshot;
        FSnapshotTaker(World, Plans, Ledger, Snapshot).AddPlayer(Claim.Key, Player, Claim.Kept);
        return Snapshot.Parts[0].ToDocument();
    }

    void AddDeparted(APlayerController& Player, const FClaim& Claim)
    {
        const FDocument Saved = Capture(Player, Claim);
        GetStore().Leave({Claim.Key, std::time(nullptr), std::make_shared<const FBytes>(Saved.Encode())});
        if (std::ranges::count(Saved.Records, ERole::Loose, &FSavedObject::Role) > 0)
        {
            AwaitedTraces[Claim.Key] = FObjects::GetNextTrace(World);
        }
    }

    /// A player from before the server joined a cluster is still in the file.
    void ClaimInStore(const FPlayerRequest& Request, const std::shared_ptr<std::optional<FPlayerReading>>& Out)
    {
        const auto Keep = [Out](FPlayerReading Reading) { *Out = std::move(Reading); };
        const auto KeepOrImport = [this, Request, Keep](FPlayerReading Reading)
        {
            const bool bNew = Reading.Outcome == FPlayerReading::EOutcome::Granted && Reading.Document == nullptr;
            bNew&& Settings.SharedStore != nullptr&& FileStore ? FileStore->Claim(Request, Keep)
                                                               : Keep(std::move(Reading));
        };
        GetStore().Claim(Request, KeepOrImport);
    }

    IPlayerStore& GetStore() const { return Settings.SharedStore != nullptr ? *Settings.SharedStore : *FileStore; }
    bool IsSavingWorld() const { return Defaults.bSaveWorld && File; }

    UWorld& World;
    const AGameModeBase& Defaults;
    const FSaveSettings Settings;
    const FRedirects Redirects{Defaults.SaveRedirects};
    FPlans Plans;
    FLedger Ledger;
    FSharedDocument WorldKept;

    /// Null without a file.
    std::unique_ptr<FFileStore> FileStore;
    absl::flat_hash_set<std::string> Claimed;
    absl::flat_hash_map<APlayerController*, std::unique_ptr<FClaim>> Players;
    /// Of those who left pointing at loose objects. Until that trace is done, what was theirs alone would pass for
    /// shared, and come back without its pointers to their actors.
    absl::flat_hash_map<std::string, uint64> AwaitedTraces;

    /// They wait for the next save to begin, since one that is under way may be older than what they want saved.
    std::vector<std::function<void(const std::string&)>> Waiters;
    std::optional<FTime> LastBegun;
    std::vector<size_t> LastSizes;
    bool bSaving = false;
    bool bFailing = false;
    FSaveStats Stats;

    /// The disk's thread has it to itself, from when the world is restored until the last save.
    std::optional<FSaveFile> File;
    FDiskThread Disk{Settings.bSynchronous};
};

bool FSaves::IsWantedBy(const UClass& GameMode)
{
    const auto* Defaults = GameMode.GetDefaultObject<AGameModeBase>();
    return Defaults != nullptr && IsSavedClass(GameMode) && (Defaults->bSaveWorld || CanSavePlayers(*Defaults));
}

void FSaves::ReadPlayers(const std::string& Directory, const std::function<void(const FSaveRow&)>& Visit)
{
    FSaveFile::OpenToRead(FSaveFile::GetPathIn(Directory))
        .ReadAll([&](const FSaveRow& Row) { Row.Key != FSaveFile::WorldKey ? Visit(Row) : void(); });
}

std::string FSaves::GetPlayerKey(const std::string& Name, bool bNameProven)
{
    return std::string(bNameProven ? FSaveFile::PlayerPrefix : FSaveFile::GuestPrefix) + Name;
}

FSaves::FSaves(UWorld& World, const UClass& GameMode, const FSaveSettings& Settings)
    : Impl(std::make_unique<FImpl>(World, GameMode, Settings))
{
}

FSaves::~FSaves() = default;

std::vector<AActor*> FSaves::RestoreWorld()
{
    const auto Restore = [this]() -> std::vector<AActor*>
    {
        const FSharedBytes Bytes = Impl->IsSavingWorld() ? Impl->File->Read(FSaveFile::WorldKey) : nullptr;
        if (Bytes == nullptr)
        {
            return {};
        }
        const FDocument Document = FDocument::Decode(*Bytes);
        Internal::FSaveAccess::SetTimeSeconds(Impl->World, Document.TimeSeconds);
        FObjects::GetNamesMade(Impl->World) = Document.NamesMade;
        FRestorer Restorer(Document, Impl->World, Impl->Defaults, Impl->Redirects, Impl->Ledger);
        FRestored Restored = Restorer.Restore();
        Restorer.NoteKeptIds();
        Impl->WorldKept = Restored.Kept;
        Log(ELogLevel::Info, "restored " + std::to_string(Restored.Actors.size()) + " actors from the save");
        return std::move(Restored.Actors);
    };
    return Impl->Explained("restore", Restore);
}

bool FSaves::AreSavingPlayers() const
{
    return CanSavePlayers(Impl->Defaults);
}

bool FSaves::IsBacklogFull() const
{
    return Impl->GetStore().GetUnsavedBytes() >= static_cast<uint64>(Impl->Settings.MaxUnsavedBytes);
}

std::unique_ptr<FPlayerClaim> FSaves::Claim(const FPlayerRequest& Request)
{
    if (!Impl->Claimed.insert(Request.Key).second)
    {
        return nullptr;
    }
    auto Claim = std::make_unique<FClaim>(Request.Key, Impl->Claimed, Impl->GetStore(), Impl->World);
    if (const auto Found = Impl->AwaitedTraces.find(Request.Key);
        Found != Impl->AwaitedTraces.end() && !FObjects::IsTraceDone(Impl->World, Found->second))
    {
        Claim->AwaitedTrace = Found->second;
        FObjects::RequestCollection(Impl->World);
    }
    Impl->ClaimInStore(Request, Claim->Reading);
    return Claim;
}

APlayerController* FSaves::RestorePlayer(FPlayerClaim& InClaim, std::vector<AActor*>& OutActors)
{
    auto& Claim = static_cast<FClaim&>(InClaim);
    const auto Restore = [&]() -> APlayerController*
    {
        FPlayerReading& Reading = Claim.Reading->value();
        if (Reading.Outcome != FPlayerReading::EOutcome::Granted)
        {
            throw FError(Reading.Reason);
        }
        const FSharedBytes Bytes = std::exchange(Reading.Document, nullptr);
        if (Bytes == nullptr)
        {
            return nullptr;
        }
        const FDocument Document = FDocument::Decode(*Bytes);
        FRestored Restored =
            FRestorer(Document, Impl->World, *Impl->World.GetAuthGameMode(), Impl->Redirects, Impl->Ledger).Restore();
        Claim.Kept = Restored.Kept;
        OutActors = std::move(Restored.Actors);
        return Restored.Controller;
    };
    return Impl->Explained("restore " + Claim.Key + " from", Restore);
}

void FSaves::AddPlayer(APlayerController& Player, std::unique_ptr<FPlayerClaim> Claim)
{
    if (IsSavedClass(*Player.GetClass()))
    {
        Impl->Players[&Player].reset(static_cast<FClaim*>(Claim.release()));
    }
}

size_t FSaves::MeasurePlayer(APlayerController& Player)
{
    const auto Found = Impl->Players.find(&Player);
    const bool bSaved = Found != Impl->Players.end() && Found->second != nullptr;
    return bSaved ? Impl->Capture(Player, *Found->second).Encode().size() : 0;
}

void FSaves::RemovePlayer(APlayerController& Player)
{
    const auto Entry = Impl->Players.extract(&Player);
    if (Entry.empty())
    {
        return;
    }
    if (Entry.mapped() != nullptr)
    {
        Internal::RunGameCode(Player, "saving", [&] { Impl->AddDeparted(Player, *Entry.mapped()); });
    }
    const std::vector<FBelonging> Belongings = GetBelongings(Player);
    for (const FBelonging& Belonging : Belongings | std::views::reverse)
    {
        Internal::FSaveAccess::PutAway(*Belonging.Actor);
    }
}

void FSaves::Request(std::function<void(const std::string& Error)> OnDone)
{
    Impl->Waiters.push_back(std::move(OnDone));
}

void FSaves::Tick(FTime Now)
{
    const FSaveSettings& Settings = Impl->Settings;
    Impl->LastBegun = Impl->LastBegun.value_or(Now);
    const FDuration Age = Now - *Impl->LastBegun;
    const bool bBacklog = Impl->GetStore().GetUnsavedBytes() > static_cast<uint64>(Settings.MaxUnsavedBytes / 2);
    const bool bDue = !Impl->Waiters.empty() || (bBacklog && (!Impl->bFailing || Age >= RetryInterval)) ||
                      (Settings.IntervalSeconds > 0 && Age >= FromSeconds(Settings.IntervalSeconds));
    if (bDue && !Impl->bSaving)
    {
        Impl->LastBegun = Now;
        Impl->Begin();
    }
    Impl->Disk.Poll();
}

void FSaves::SaveNow()
{
    Impl->Disk.Drain();
    std::string Failure;
    Request([&](const std::string& Error) { Failure = Error; });
    Impl->SaveOnThisThread();
    if (!Failure.empty())
    {
        throw FError(Failure);
    }
}

FSaveStats FSaves::GetStats() const
{
    FSaveStats Stats = Impl->Stats;
    Stats.UnsavedBytes = Impl->GetStore().GetUnsavedBytes();
    return Stats;
}

void FSaves::HandOver(UWorld& World, const FSaves* Saves, FHandover& Handover)
{
    Handover.World = PackWholeWorld(World, Saves != nullptr ? Saves->Impl->Ledger : FLedger());
    if (Saves == nullptr)
    {
        return;
    }
    const auto Encode = [](const FSharedDocument& Kept)
    { return Kept != nullptr && !Kept->IsEmpty() ? Kept->Encode() : FBytes(); };
    Handover.Kept = Encode(Saves->Impl->WorldKept);
    for (FHandover::FPlayer& Player : Handover.Players)
    {
        const auto Found = Saves->Impl->Players.find(Cast<APlayerController>(World.FindActor(Player.Controller)));
        if (Found != Saves->Impl->Players.end() && Found->second != nullptr)
        {
            Player.SaveKey = Found->second->Key;
            Player.Kept = Encode(Found->second->Kept);
        }
    }
}

std::vector<AActor*> FSaves::TakeOver(UWorld& World, const UClass& GameMode, FSaves* Saves, const FHandover& Handover)
{
    FLedger Unsaved;
    std::vector<AActor*> Actors =
        UnpackWholeWorld(Handover.World, World, GameMode, Saves != nullptr ? Saves->Impl->Ledger : Unsaved);
    if (Saves == nullptr)
    {
        return Actors;
    }
    FImpl& Self = *Saves->Impl;
    const auto Decode = [](const FBytes& Kept)
    { return std::make_shared<const FDocument>(Kept.empty() ? FDocument() : FDocument::Decode(Kept)); };
    Self.WorldKept = Decode(Handover.Kept);
    std::ranges::for_each(Self.WorldKept->Records,
                          [&](const FSavedObject& Record) { Self.Ledger.KeptIds.insert(Record.Id); });
    for (const FHandover::FPlayer& Player : Handover.Players)
    {
        if (auto* Controller = Cast<APlayerController>(World.FindActor(Player.Controller));
            Controller != nullptr && Saves->AreSavingPlayers())
        {
            const bool bClaimed = !Player.SaveKey.empty() && Self.Claimed.insert(Player.SaveKey).second;
            auto Claim =
                bClaimed ? std::make_unique<FClaim>(Player.SaveKey, Self.Claimed, Self.GetStore(), World) : nullptr;
            bClaimed ? void(Claim->Kept = Decode(Player.Kept)) : void();
            Saves->AddPlayer(*Controller, std::move(Claim));
        }
    }
    return Actors;
}
}
