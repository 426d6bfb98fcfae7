#pragma once

#include "SaveFile.h"
#include "SavedGame.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Saves/SaveJson.h>
#include <Troupe/Testing/TestSession.h>

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <optional>

namespace Troupe
{
/// A server that can be stopped, crashed and started again on one data folder.
class FSaveFixture : public testing::Test
{
protected:
    FSaveFixture()
    {
        std::string Pattern = std::filesystem::temp_directory_path() / "troupe-saves-XXXXXX";
        Folder = mkdtemp(Pattern.data());
        File = FSaveFile::GetPathIn(Folder);
        Settings.Server.DataDirectory = Folder;
        Settings.Link = {};
    }

    ~FSaveFixture() override
    {
        Stop();
        ResetClassDefaults();
        std::filesystem::remove_all(Folder);
    }

    void Stop() { Session.reset(); }

    void Start(UClass* Mode = ARealmMode::StaticClass())
    {
        Stop();
        Story.Empty();
        Session.emplace(Mode, Settings);
    }

    /// Why it cannot start. The file must be as it was.
    std::string FailToStart()
    {
        Stop();
        const std::string Before = ReadFile();
        try
        {
            Start();
        }
        catch (const FError& Error)
        {
            EXPECT_TRUE(ReadFile() == Before) << "the file was changed";
            return Error.what();
        }
        return "it started";
    }

    /// Starts again from what is on the disk now.
    void Crash()
    {
        const std::string Saved = ReadFile();
        Stop();
        WriteFile(Saved);
        Start();
    }

    std::string Save()
    {
        std::optional<std::string> Outcome;
        Session->GetServer().Save([&](const std::string& Error) { Outcome = Error; });
        Session->TickUntil([&] { return Outcome.has_value(); });
        return Outcome.value_or("no outcome");
    }

    /// Stops, and makes the save one from a build that had another name, of the same length, for something.
    void Rename(const std::string& From, const std::string& To)
    {
        Stop();
        FSaveFile Opened = FSaveFile::OpenForServer(Folder);
        std::vector<FSaveFile::FRow> Rows;
        Opened.ReadAll([&](FSaveFile::FRow Row) { Rows.push_back(std::move(Row)); });
        for (FSaveFile::FRow& Row : Rows)
        {
            std::string Bytes(Row.Document->begin(), Row.Document->end());
            for (size_t Place = 0; (Place = Bytes.find(From, Place)) != std::string::npos; Place += From.size())
            {
                Bytes.replace(Place, From.size(), To);
            }
            Row.Document = std::make_shared<const FBytes>(Bytes.begin(), Bytes.end());
        }
        Opened.Write(Rows);
    }

    std::string ReadFile() const
    {
        std::ifstream Stream(File, std::ios::binary);
        return {std::istreambuf_iterator(Stream), {}};
    }

    void WriteFile(const std::string& Bytes) const { std::ofstream(File, std::ios::binary) << Bytes; }

    std::string GetJson() const
    {
        std::string Json;
        WriteSaveAsJson(Folder, [&](std::string_view Line) { Json.append(Line).append("\n"); });
        return Json;
    }

    UWorld& GetWorld() const { return Session->GetWorld(); }
    ARealmMode& GetMode() const { return *GetWorld().GetAuthGameMode<ARealmMode>(); }
    FServerStats GetStats() const { return Session->GetServer().GetStats(); }

    template <class T = AKeep>
    T& Spawn(const FName& Name = NAME_None, AActor* Owner = nullptr) const
    {
        return *GetWorld().SpawnActor<T>({Name, Owner});
    }

    template <class T = AKeep>
    std::vector<T*> GetAll() const
    {
        std::vector<T*> Actors;
        for (T* Actor : TActorRange<T>(&GetWorld()))
        {
            Actors.push_back(Actor);
        }
        return Actors;
    }

    /// Throws if there is none.
    template <class T = AKeep>
    T& Get(size_t Index = 0) const
    {
        return *GetAll<T>().at(Index);
    }

    AHero& Join(const std::string& Name)
    {
        Client = &Session->Join(Name);
        return *CastChecked<AHero>(Client->GetServerController()->GetPawn());
    }

    /// The last to join.
    void Leave()
    {
        Session->Remove(*Client);
        Session->Tick(3);
    }

    const FLogCapture Logs;
    std::string Folder;
    std::string File;
    FTestSettings Settings;
    std::optional<FTestSession> Session;
    FTestClient* Client = nullptr;
};
}
