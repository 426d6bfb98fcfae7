#pragma once

#include <Troupe/Saves/Saves.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>

struct sqlite3;

namespace Troupe
{
/// Documents by key, in SQLite. One thread at a time may use it. Every function throws FError with the cause alone,
/// for the caller to say what it was doing.
class FSaveFile
{
public:
    static constexpr int32 FormatVersion = FSaves::FormatVersion;
    static constexpr std::string_view WorldKey = "world";
    /// A player's key is one of these, and its name.
    static constexpr std::string_view GuestPrefix = "guest:";
    static constexpr std::string_view PlayerPrefix = "player:";

    using FRow = FSaveRow;

    static std::string GetPathIn(const std::string& Directory);
    /// Makes the file if there is none, checks all of it, and keeps other servers out of the folder.
    static FSaveFile OpenForServer(const std::string& Directory);
    /// Beside a server, if need be.
    static FSaveFile OpenToRead(const std::string& Path);

    /// Null if there is none.
    FSharedBytes Read(std::string_view Key);
    /// As of one moment, in order of key.
    void ReadAll(const std::function<void(FRow)>& Visit);
    /// All or none, and durably. A later row replaces an earlier one of the same key.
    void Write(const std::vector<FRow>& Rows);

private:
    FSaveFile(const std::string& Path, int Flags);
    static void Create(const std::string& Path);

    void Execute(const std::string& Sql);
    /// The first column of the first row.
    std::string Query(const char* Sql);
    void CheckFormat();

    /// Holds the lock on the folder, and so goes last.
    std::shared_ptr<void> Folder;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> Database;
};
}
