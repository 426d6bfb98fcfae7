#include "SaveFile.h"

#include "Packing.h"

#include <openssl/sha.h>
#include <sqlite3.h>

#include <dirent.h>
#include <filesystem>
#include <sys/file.h>

namespace Troupe
{
namespace
{
/// "TSav"
constexpr int32 ApplicationId = 0x54536176;
/// How long to wait for another program's transaction. Twice this still leaves time to stop within 5 seconds.
constexpr int BusyMilliseconds = 1500;

[[noreturn]] void ThrowSqlite(sqlite3* Database)
{
    const std::string Message = sqlite3_errmsg(Database);
    switch (sqlite3_errcode(Database))
    {
    case SQLITE_BUSY: throw FError("another program has locked it");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: throw FError("it is damaged (" + Message + ")");
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
    {
        const int Cause = sqlite3_system_errno(Database);
        throw FError(Cause != 0 ? Message + " (" + std::generic_category().message(Cause) + ")" : Message);
    }
    default: throw FError(Message);
    }
}

class FStatement
{
public:
    FStatement(sqlite3* InDatabase, const char* Sql) : Database(InDatabase)
    {
        Check(sqlite3_prepare_v2(Database, Sql, -1, &Statement, nullptr));
    }
    ~FStatement() { sqlite3_finalize(Statement); }
    FStatement(const FStatement&) = delete;
    FStatement& operator=(const FStatement&) = delete;

    /// What is bound must outlive the steps.
    void Bind(int Index, std::string_view Text)
    {
        Check(sqlite3_bind_text64(Statement, Index, Text.data(), Text.size(), SQLITE_STATIC, SQLITE_UTF8));
    }
    void Bind(int Index, FBytesView Bytes)
    {
        Check(sqlite3_bind_blob64(Statement, Index, Bytes.data(), Bytes.size(), SQLITE_STATIC));
    }
    void Bind(int Index, int64 Number) { Check(sqlite3_bind_int64(Statement, Index, Number)); }

    /// False when there are no more rows, and it can be run again.
    bool Step()
    {
        const int Status = sqlite3_step(Statement);
        if (Status != SQLITE_ROW)
        {
            Check(Status == SQLITE_DONE ? sqlite3_reset(Statement) : Status);
        }
        return Status == SQLITE_ROW;
    }

    int64 GetNumber(int Column) const { return sqlite3_column_int64(Statement, Column); }
    template <class T>
    T Get(int Column) const
    {
        const auto* Data = static_cast<const typename T::value_type*>(sqlite3_column_blob(Statement, Column));
        return T(Data, Data + sqlite3_column_bytes(Statement, Column));
    }

private:
    void Check(int Status) const
    {
        if (Status != SQLITE_OK)
        {
            ThrowSqlite(Database);
        }
    }

    sqlite3* Database;
    sqlite3_stmt* Statement = nullptr;
};

/// SQLite checks the structure of its pages, but not what they hold.
FBytes GetDigest(const FSaveFile::FRow& Row)
{
    FBytes Text(SHA256_DIGEST_LENGTH);
    SHA256(Row.Document->data(), Row.Document->size(), Text.data());
    Text.insert(Text.end(), Row.Key.begin(), Row.Key.end());
    FBytes Digest(SHA256_DIGEST_LENGTH);
    SHA256(Text.data(), Text.size(), Digest.data());
    return Digest;
}

FSaveFile::FRow ReadRow(const FStatement& Statement)
{
    FSaveFile::FRow Row{Statement.Get<std::string>(0), Statement.GetNumber(1),
                        std::make_shared<const FBytes>(Statement.Get<FBytes>(2))};
    if (GetDigest(Row) != Statement.Get<FBytes>(3))
    {
        throw FError("it is damaged (the checksum of " + FValue(Row.Key).ToJson() + " is wrong)");
    }
    return Row;
}

/// SQLite locks a file only for a transaction, and two servers would take turns overwriting each other.
std::shared_ptr<void> LockFolder(const std::string& Directory)
{
    std::error_code Error;
    std::filesystem::create_directories(Directory, Error);
    DIR* Opened = opendir(Directory.c_str());
    if (Opened == nullptr)
    {
        throw FError((Error ? Error : std::error_code(errno, std::generic_category())).message());
    }
    const std::shared_ptr<DIR> Folder(Opened, closedir);
    if (flock(dirfd(Opened), LOCK_EX | LOCK_NB) != 0)
    {
        throw FError(errno == EWOULDBLOCK ? "another server has locked it" : std::generic_category().message(errno));
    }
    return Folder;
}
}

std::string FSaveFile::GetPathIn(const std::string& Directory)
{
    return std::filesystem::path(Directory) / "save.sqlite";
}

FSaveFile::FSaveFile(const std::string& Path, int Flags) : Database(nullptr, sqlite3_close)
{
    // An absolute path, which SQLite cannot take for a URI.
    sqlite3* Opened = nullptr;
    const int Status = sqlite3_open_v2(std::filesystem::absolute(Path).c_str(), &Opened, Flags, nullptr);
    Database.reset(Opened);
    if (Status != SQLITE_OK)
    {
        ThrowSqlite(Opened);
    }
    sqlite3_busy_timeout(Opened, BusyMilliseconds);
}

/// Under another name at first, so that an empty file is never a new save, but always one that was cut short.
void FSaveFile::Create(const std::string& Path)
{
    const std::string Draft = Path + ".new";
    std::filesystem::remove(Draft);
    FSaveFile(Draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)
        .Execute("BEGIN; CREATE TABLE documents (key TEXT PRIMARY KEY NOT NULL, saved_at INTEGER NOT NULL, "
                 "digest BLOB NOT NULL, document BLOB NOT NULL); PRAGMA application_id = " +
                 std::to_string(ApplicationId) + "; PRAGMA user_version = " + std::to_string(FormatVersion) +
                 "; COMMIT");
    // SQLite would play the journal of a deleted save into this one.
    std::filesystem::remove(Path + "-journal");
    std::filesystem::rename(Draft, Path);
}

FSaveFile FSaveFile::OpenForServer(const std::string& Directory)
{
    std::shared_ptr<void> Folder = LockFolder(Directory);
    const std::string Path = GetPathIn(Directory);
    if (!std::filesystem::exists(std::filesystem::symlink_status(Path)))
    {
        Create(Path);
    }
    FSaveFile File(Path, SQLITE_OPEN_READWRITE);
    File.Folder = std::move(Folder);
    File.Execute("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = OFF; BEGIN IMMEDIATE");
    File.CheckFormat();
    if (const std::string Verdict = File.Query("PRAGMA integrity_check(1)"); Verdict != "ok")
    {
        throw FError("it is damaged (" + Verdict.substr(Verdict.rfind('\n') + 1) + ")");
    }
    File.ReadAll([](const FRow& /*Row*/) {});
    File.Execute("COMMIT");
    return File;
}

FSaveFile FSaveFile::OpenToRead(const std::string& Path)
{
    // Not read-only, because the first to open a file after a crash has to roll the last transaction back.
    FSaveFile File(Path, SQLITE_OPEN_READWRITE);
    File.CheckFormat();
    return File;
}

void FSaveFile::CheckFormat()
{
    if (Query("PRAGMA application_id") != std::to_string(ApplicationId))
    {
        const bool bEmpty = Query("SELECT count(*) FROM sqlite_schema") == "0";
        throw FError(bEmpty ? "it is damaged (it is empty)" : "it is some other program's database");
    }
    const int64 Version = std::stoll(Query("PRAGMA user_version"));
    RequireSound(Version >= 1);
    if (Version > FormatVersion)
    {
        throw FError("its format is " + std::to_string(Version) + ", from a newer Troupe; this one reads up to " +
                     std::to_string(FormatVersion));
    }
}

void FSaveFile::Execute(const std::string& Sql)
{
    if (sqlite3_exec(Database.get(), Sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
    {
        ThrowSqlite(Database.get());
    }
}

std::string FSaveFile::Query(const char* Sql)
{
    FStatement Statement(Database.get(), Sql);
    return Statement.Step() ? Statement.Get<std::string>(0) : std::string();
}

FSharedBytes FSaveFile::Read(std::string_view Key)
{
    FStatement Select(Database.get(), "SELECT key, saved_at, document, digest FROM documents WHERE key = ?");
    Select.Bind(1, Key);
    return Select.Step() ? ReadRow(Select).Document : nullptr;
}

void FSaveFile::ReadAll(const std::function<void(FRow)>& Visit)
{
    FStatement Select(Database.get(), "SELECT key, saved_at, document, digest FROM documents ORDER BY key");
    while (Select.Step())
    {
        Visit(ReadRow(Select));
    }
}

void FSaveFile::Write(const std::vector<FRow>& Rows)
{
    try
    {
        Execute("BEGIN IMMEDIATE");
        FStatement Insert(Database.get(),
                          "REPLACE INTO documents (key, saved_at, document, digest) VALUES (?, ?, ?, ?)");
        for (const FRow& Row : Rows)
        {
            const FBytes Digest = GetDigest(Row);
            Insert.Bind(1, Row.Key);
            Insert.Bind(2, Row.SavedAt);
            Insert.Bind(3, *Row.Document);
            Insert.Bind(4, Digest);
            Insert.Step();
        }
        Execute("COMMIT");
    }
    catch (...)
    {
        // After some errors SQLite has rolled back by itself, and then this fails to no harm.
        sqlite3_exec(Database.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}
}
