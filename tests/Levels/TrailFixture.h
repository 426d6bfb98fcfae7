#pragma once

#include "../Core/ErrorOf.h"
#include "Trail.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Testing/TestSession.h>

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <optional>

namespace Troupe
{
/// A session that a test starts once it has made its settings, and a folder to spare.
class FTrailFixture : public testing::Test
{
protected:
    FTrailFixture()
    {
        std::string Pattern = std::filesystem::temp_directory_path() / "troupe-levels-XXXXXX";
        Folder = mkdtemp(Pattern.data());
    }

    ~FTrailFixture() override
    {
        Session.reset();
        std::filesystem::remove_all(Folder);
    }

    void Start(UClass* Mode = ATrailMode::StaticClass())
    {
        Session.reset();
        TrailLog.clear();
        Session.emplace(Mode, Settings);
    }

    void StartIn(const std::string& Text)
    {
        Settings.Server.Level = "Test";
        Settings.Server.LevelTexts["Test"] = Text;
        Start();
    }

    void Write(const std::string& Name, const std::string& Text) const
    {
        std::filesystem::create_directories((Folder / Name).parent_path());
        std::ofstream(Folder / Name, std::ios::binary) << Text;
    }

    UWorld& GetWorld() const { return Session->GetWorld(); }
    ATrailMode& GetMode() const { return *GetWorld().GetAuthGameMode<ATrailMode>(); }
    static AHiker& GetHiker(const FTestClient& Client) { return *Client.GetServerController()->GetPawn<AHiker>(); }
    static std::string TakeLog() { return std::exchange(TrailLog, {}); }

    template <class T = ACairn>
    T* Find(const FName& Name) const
    {
        for (T* Actor : TActorRange<T>(&GetWorld()))
        {
            if (Actor->GetFName() == Name)
            {
                return Actor;
            }
        }
        return nullptr;
    }

    template <class T = ACairn>
    static int32 Count(const UWorld& World)
    {
        int32 Total = 0;
        for (TActorIterator<T> It(&World); It; ++It)
        {
            ++Total;
        }
        return Total;
    }

    const FLogCapture Log;
    std::filesystem::path Folder;
    FTestSettings Settings;
    std::optional<FTestSession> Session;
};
}
