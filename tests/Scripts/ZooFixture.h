#pragma once

#include "../Core/ErrorOf.h"
#include "Zoo.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Testing/TestSession.h>

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace Troupe
{
using testing::HasSubstr;

/// A server with a folder of Blueprints.
class FZooFixture : public testing::Test
{
protected:
    FZooFixture()
    {
        std::string Pattern = std::filesystem::temp_directory_path() / "troupe-zoo-XXXXXX";
        Settings.Server.BlueprintDirectory = Folder = mkdtemp(Pattern.data());
    }

    ~FZooFixture() override
    {
        Session.reset();
        Notes.Empty();
        std::filesystem::remove_all(Folder);
    }

    void Write(const std::string& Name, const std::string& Text) const
    {
        std::ofstream(Folder + "/" + Name + ".lua", std::ios::binary) << Text;
    }

    void Start(UClass* Mode = AZooMode::StaticClass())
    {
        Session.reset();
        Session.emplace(Mode, Settings);
    }

    /// The body is on line 1 too.
    static std::string Cat(const std::string& Body) { return "local Cat = Blueprint('AAnimal') " + Body; }

    AAnimal& StartWithCat(const std::string& Body)
    {
        Write("Cat", Cat(Body));
        Start();
        return Spawn();
    }

    /// Writes it, and lets the second pass in which it has to load.
    void Save(const std::string& Name, const std::string& Text)
    {
        Write(Name, Text);
        Session->TickFor(1);
    }

    /// What the code notes, as a cat's BeginPlay, followed by its errors.
    std::string Play(const std::string& Code)
    {
        const FLogCapture Errors;
        StartWithCat("function Cat:BeginPlay() local function Note(...) for _, Each in ipairs {...} do "
                     "self:Note(tostring(Each)) end end " +
                     Code + " end");
        for (const std::string& Line : Errors.GetLines())
        {
            Line.starts_with("Cat.lua") ? void(Notes.Add(Line.substr(0, Line.rfind(" (in ")))) : void();
        }
        return TakeNotes();
    }

    /// Why a server does not start with that file.
    std::string Refusal(const std::string& Text)
    {
        Write("Cat", Text);
        return ErrorOf([&] { Start(); });
    }

    template <class T = AAnimal>
    T& Spawn(const char* Class = "ACat", const FName& Name = NAME_None)
    {
        return *Session->GetWorld().SpawnActor<T>(FindClass(Class), FActorSpawnParameters{Name});
    }

    AAnimal& Find(const char* Name) { return *FindObject<AAnimal>(&Session->GetWorld(), Name); }

    template <class T = int32>
    static T& Added(UObject& Object, const char* Property)
    {
        return *Object.GetClass()->FindPropertyByName(Property)->ContainerPtrToValuePtr<T>(&Object);
    }

    static std::string TakeNotes() { return *FString::Join(std::exchange(Notes, {}), ", "); }
    std::string GetLog() const { return testing::PrintToString(Logs.GetLines()); }
    FServerStats GetStats() const { return Session->GetServer().GetStats(); }

    const FLogCapture Logs;
    std::string Folder;
    FTestSettings Settings;
    std::optional<FTestSession> Session;
};
}
