#pragma once

#include "HttpClient.h"
#include "Workshop.h"

#include <Troupe/Admin/AdminPort.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Testing/TestSession.h>

#include <gmock/gmock.h>

#include <filesystem>
#include <future>
#include <unistd.h>

namespace Troupe::Testing
{
using testing::HasSubstr;

struct FLevelFolder
{
    FLevelFolder() { std::filesystem::create_directories(Path); }
    ~FLevelFolder() { std::filesystem::remove_all(Path); }

    const std::string Path = testing::TempDir() + "troupe-editor-" + std::to_string(getpid());
};

/// A real admin port in front of the workshop, on virtual time. No tick runs while a request is answered.
class FEditorTest : public testing::Test
{
protected:
    FEditorTest() { Vitals.NoteRunning(); }
    ~FEditorTest() override { ResetClassDefaults(); }

    void Start(FServerSettings Settings)
    {
        Session.reset();
        Session.emplace(AWorkshopMode::StaticClass(), FTestSettings{.Server = std::move(Settings)});
    }

    FHttpResponse Send(const FHttpRequest& Request)
    {
        auto Response = std::async(std::launch::async, Fetch, FHostAndPort::Parse(Admin.GetAddress()), Request,
                                   std::chrono::seconds(60));
        while (Response.wait_for(std::chrono::microseconds(200)) == std::future_status::timeout)
        {
            Admin.Attend(Session->GetServer());
        }
        return Response.get();
    }

    FValue Ask(const std::string& Method, const std::string& Path, const std::string& Body = "")
    {
        const FHttpResponse Response = Send({Method, Path, "Bearer sesame", Body});
        EXPECT_EQ(Response.Status, 200) << Method << ' ' << Path << ' ' << Body << ": " << Response.Body;
        return FValue::FromJson(Response.Body);
    }

    /// Such as `422 name has to be text`.
    std::string Refusal(const std::string& Method, const std::string& Path, const std::string& Body = "")
    {
        const FHttpResponse Response = Send({Method, Path, "Bearer sesame", Body});
        const FValue Answer = FValue::FromJson(Response.Body);
        return std::to_string(Response.Status) + ' ' + (Answer.Find("error") ? Answer["error"].AsString() : "");
    }

    FValue Edit(const AActor& Actor, const std::string& Properties)
    {
        return Ask("PATCH", PathOf(Actor), R"({"properties": {)" + Properties + "}}");
    }

    static std::string IdOf(const AActor& Actor) { return std::to_string(static_cast<uint64>(Actor.GetActorId())); }
    static std::string PathOf(const AActor& Actor) { return "/api/actors/" + IdOf(Actor); }

    /// The element of a list that has that name, or null.
    static FValue Named(const FValue& List, const std::string& Name)
    {
        const auto Found =
            std::ranges::find_if(List.AsArray(), [&](const FValue& Each) { return Each["name"] == Name; });
        return Found != List.AsArray().end() ? *Found : FValue();
    }

    /// As JSON.
    static std::string ValueOf(const FValue& Details, const std::string& Property)
    {
        return Named(Details["properties"], Property)["value"].ToJson();
    }

    UWorld& World() { return Session->GetWorld(); }
    ATurret& Turret() { return *FindObject<ATurret>(&World(), "Turret"); }
    ASampler& Sampler() { return *FindObject<ASampler>(&World(), "Sampler"); }
    AClock& Clock() { return *FindObject<AClock>(&World(), "Clock"); }

    const FLogCapture Log;
    FVitals Vitals{std::chrono::hours(1)};
    FAdminPort Admin{{"127.0.0.1:0", "sesame"}, Vitals};
    std::optional<FTestSession> Session{std::in_place, AWorkshopMode::StaticClass()};
};
}
