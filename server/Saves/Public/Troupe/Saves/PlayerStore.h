#pragma once

#include <Troupe/Core/Vector.h>
#include <Troupe/Internal/Bytes.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace Troupe
{
using FSharedBytes = std::shared_ptr<const FBytes>;

struct FSaveRow
{
    std::string Key;
    /// Unix time.
    int64 SavedAt = 0;
    FSharedBytes Document;
};

/// Another server for a client to go to. schemas/Packet.fbs says what each field means.
struct FServerReferral
{
    std::string Address;
    std::string Fingerprint;
    std::string WebSocketUrl;
    FBytes Pass;
};

/// Someone who asks to be a player. Only a store that servers share looks at more than the key.
struct FPlayerRequest
{
    std::string Key;
    /// If there is one, nothing else has proven the key.
    FBytes Pass;
    bool bReferred = false;
    bool bBrowser = false;
};

struct FPlayerReading
{
    enum class EOutcome : uint8
    {
        Granted,
        /// The state cannot be read.
        Damaged,
        Referred,
        Full,
        BadPass,
        /// It may work later.
        Unavailable,
    };

    EOutcome Outcome = EOutcome::Granted;
    std::string Reason;
    /// Null for a new player.
    FSharedBytes Document;
    /// Where a player who has travelled from another zone is to appear.
    std::optional<FVector> Arrival;
    FServerReferral Referral;
};

/// Where players are kept: in the save file, or in a cluster. For the game's thread, on which nothing here waits.
class IPlayerStore
{
public:
    /// The players' part of one save.
    class IWrite
    {
    public:
        /// Writes the rows and the world to the save file, in one transaction.
        using FWriteFile = std::function<void(std::vector<FSaveRow>)>;

        virtual ~IWrite() = default;
        /// On any thread. Returns once these players are safe, with all who had left before. Throws FError otherwise.
        virtual void Run(std::vector<FSaveRow> Players, const FWriteFile& WriteFile) = 0;
        /// After a Run that has succeeded.
        virtual void Confirm() {}
    };

    virtual ~IPlayerStore() = default;

    /// Each Claim is followed by one Release, before the next of that key. `OnRead` may come at once, or never.
    virtual void Claim(const FPlayerRequest& Request, std::function<void(FPlayerReading)> OnRead) = 0;
    /// Takes the last state of a player who is about to be released.
    virtual void Leave(FSaveRow Row) = 0;
    virtual void Release(const std::string& Key) = 0;
    /// At the moment of a snapshot.
    virtual std::unique_ptr<IWrite> BeginWrite() = 0;
    /// Of players who have left, and are not yet safe.
    virtual uint64 GetUnsavedBytes() const = 0;
};
}
