#include "EditorRoutes.h"

#include "LevelFile.h"
#include "Query.h"

#include <Troupe/Editor/Edits.h>
#include <Troupe/Editor/Inspection.h>
#include <Troupe/Editor/LevelDraft.h>
#include <Troupe/Internal/ServerAccess.h>
#include <Troupe/Scripts/Blueprints.h>

namespace Troupe
{
namespace
{
using Internal::FServerAccess;

constexpr uint64 UsualPageActors = 100;
constexpr uint64 MaxPageActors = 1000;
constexpr uint64 UsualMapActors = 2000;
constexpr uint64 MaxMapActors = 10'000;
constexpr int32 MaxSteps = 1000;

FHttpResponse AnswerOrRefuse(const std::function<FValue()>& Answer)
{
    try
    {
        return FHttpResponse::Json(Answer());
    }
    catch (const FHttpError& Error)
    {
        return FHttpResponse::Error(Error.Status, Error.what());
    }
    catch (const Editor::FNotFound& Error)
    {
        return FHttpResponse::Error(404, Error.what());
    }
    catch (const Editor::FGameFault& Error)
    {
        return FHttpResponse::Error(500, Error.what());
    }
    catch (const FError& Error)
    {
        return FHttpResponse::Error(422, Error.what());
    }
}

FValue ParseBody(const FHttpRequest& Request)
{
    try
    {
        return FValue::FromJson(Request.Body.empty() ? "{}" : Request.Body);
    }
    catch (const FError& Error)
    {
        throw FHttpError(400, Error.what());
    }
}

Editor::FActorFilter ReadFilter(const FQuery& Query)
{
    const std::string Class = Query.GetText("class");
    return {Query.GetText("search"), Class.empty() ? nullptr : &Editor::GetClass(Class)};
}

Editor::FMapArea ReadArea(const FQuery& Query, const Editor::FMapArea& Bounds)
{
    const auto ReadRange = [&](const std::string& Axis, double UsualMin, double UsualMax)
    {
        constexpr double Edge = Editor::FCensus::WorldEdge;
        const double Min = Query.GetNumber("min_" + Axis, std::min(UsualMin, Query.GetNumber("max_" + Axis, UsualMax)));
        const double Max = Query.GetNumber("max_" + Axis, std::max(UsualMax, Min));
        return Min <= Max ? std::pair(std::clamp(Min, -Edge, Edge), std::clamp(Max, -Edge, Edge))
                          : throw FHttpError(400, "min_" + Axis + " is above max_" + Axis);
    };
    const auto [MinX, MaxX] = ReadRange("x", Bounds.MinX, Bounds.MaxX);
    const auto [MinY, MaxY] = ReadRange("y", Bounds.MinY, Bounds.MaxY);
    return {MinX, MinY, MaxX, MaxY};
}

FValue WithTick(uint64 Tick, FValue::FObject Members)
{
    Members.emplace(Members.begin(), "tick", Tick);
    return FValue::Object(std::move(Members));
}

FValue DescribeLevel(const FValue& Name, const Editor::FLevelDraft& Draft, const char* Key, std::string Text)
{
    return FValue::Object({{"name", Name},
                           {"actors", Draft.Actors.size()},
                           {Key, std::move(Text)},
                           {"warnings", FValue::Array({Draft.Warnings.begin(), Draft.Warnings.end()})}});
}
}

FEditorRoutes::FEditorRoutes(FRouter& Router, FTickInbox& InInbox, const FMetrics& InMetrics)
    : Inbox(InInbox), Metrics(InMetrics)
{
    const auto Add = [&](const char* Method, const char* Pattern, FRoute FEditorRoutes::* Route)
    {
        Router.Add(Method, Pattern, [this, Route](const FHttpRequest& Request, const std::string& Part)
                   { return AnswerOrRefuse([&] { return (this->*Route)(Request, Part); }); });
    };
    Add("GET", "/api/actors", &FEditorRoutes::ListActors);
    Add("POST", "/api/actors", &FEditorRoutes::SpawnActor);
    Add("GET", "/api/actors/*", &FEditorRoutes::ShowActor);
    Add("PATCH", "/api/actors/*", &FEditorRoutes::EditActor);
    Add("DELETE", "/api/actors/*", &FEditorRoutes::DestroyActor);
    Add("POST", "/api/actors/*/call", &FEditorRoutes::CallFunction);
    Add("GET", "/api/actors/*/relevancy", &FEditorRoutes::ExplainRelevancy);
    Add("GET", "/api/map", &FEditorRoutes::ShowMap);
    Add("GET", "/api/classes", &FEditorRoutes::ListClasses);
    Add("GET", "/api/classes/*", &FEditorRoutes::ShowDefaults);
    Add("PATCH", "/api/classes/*", &FEditorRoutes::EditDefaults);
    Add("POST", "/api/blueprints", &FEditorRoutes::CreateBlueprint);
    Add("POST", "/api/pause", &FEditorRoutes::Pause);
    Add("POST", "/api/step", &FEditorRoutes::Step);
    Add("GET", "/api/level", &FEditorRoutes::ShowLevel);
    Add("POST", "/api/level", &FEditorRoutes::WriteLevel);
    Add("GET", "/api/ticks", &FEditorRoutes::ShowTicks);
}

FValue FEditorRoutes::Change(const FHttpRequest& Request, const std::function<FValue(FServer&, const FValue&)>& Job)
{
    const FValue Body = ParseBody(Request);
    return Inbox.Do(
        [&](FServer& Server)
        {
            Keeper.Outdate();
            return Job(Server, Body);
        });
}

FValue FEditorRoutes::ListActors(const FHttpRequest& Request, const std::string& /*Part*/)
{
    const FQuery Query(Request, {"search", "class", "offset", "limit"});
    const auto Taken = Keeper.Get();
    return WithTick(Taken->Tick, Taken->Census.List(ReadFilter(Query), Query.GetCount("offset", 0),
                                                    Query.GetCount("limit", UsualPageActors, MaxPageActors)));
}

FValue FEditorRoutes::ShowMap(const FHttpRequest& Request, const std::string& /*Part*/)
{
    const FQuery Query(Request, {"search", "class", "min_x", "min_y", "max_x", "max_y", "limit"});
    const auto Taken = Keeper.Get();
    return WithTick(Taken->Tick, Taken->Census.Map(ReadFilter(Query), ReadArea(Query, Taken->Census.GetBounds()),
                                                   Query.GetCount("limit", UsualMapActors, MaxMapActors)));
}

FValue FEditorRoutes::ShowActor(const FHttpRequest& /*Request*/, const std::string& Id)
{
    return Inbox.Do([&](FServer& Server) { return Editor::DescribeActor(Editor::GetActor(Server.GetWorld(), Id)); });
}

FValue FEditorRoutes::EditActor(const FHttpRequest& Request, const std::string& Id)
{
    return Change(Request,
                  [&](FServer& Server, const FValue& Body)
                  {
                      AActor& Actor = Editor::GetActor(Server.GetWorld(), Id);
                      Editor::EditActor(Actor, Body);
                      return Editor::DescribeActor(Actor);
                  });
}

FValue FEditorRoutes::SpawnActor(const FHttpRequest& Request, const std::string& /*Part*/)
{
    return Change(Request, [](FServer& Server, const FValue& Body)
                  { return Editor::DescribeActor(Editor::SpawnActor(Server.GetWorld(), Body)); });
}

FValue FEditorRoutes::DestroyActor(const FHttpRequest& Request, const std::string& Id)
{
    return Change(Request,
                  [&](FServer& Server, const FValue& /*Body*/)
                  {
                      Editor::DestroyActor(Editor::GetActor(Server.GetWorld(), Id));
                      return FValue::Object({{"destroyed", Id}});
                  });
}

FValue FEditorRoutes::CallFunction(const FHttpRequest& Request, const std::string& Id)
{
    return Change(Request, [&](FServer& Server, const FValue& Body)
                  { return Editor::CallFunction(Editor::GetActor(Server.GetWorld(), Id), Body); });
}

FValue FEditorRoutes::ListClasses(const FHttpRequest& /*Request*/, const std::string& /*Part*/)
{
    return Inbox.Do([](FServer& Server) { return Editor::ListClasses(FServerAccess::GetBlueprints(Server)); });
}

FValue FEditorRoutes::ShowDefaults(const FHttpRequest& /*Request*/, const std::string& Name)
{
    const UClass& Class = Editor::GetClass(Name);
    return Inbox.Do([&](FServer& /*Server*/) { return Editor::DescribeDefaults(Class); });
}

FValue FEditorRoutes::EditDefaults(const FHttpRequest& Request, const std::string& Name)
{
    const UClass& Class = Editor::GetClass(Name);
    return Change(Request,
                  [&](FServer& Server, const FValue& Body)
                  {
                      FBlueprints* Blueprints = FServerAccess::GetBlueprints(Server);
                      Blueprints != nullptr && Blueprints->CanWrite(Class)
                          ? Blueprints->SetDefaults(Class, Editor::DraftDefaults(Class, Body))
                          : Editor::EditDefaults(Server.GetWorld(), Class, Body);
                      return Editor::DescribeDefaults(Class);
                  });
}

FValue FEditorRoutes::CreateBlueprint(const FHttpRequest& Request, const std::string& /*Part*/)
{
    return Change(Request,
                  [](FServer& Server, const FValue& Body)
                  {
                      const Editor::FMembers Members(Body, {"name", "parent"});
                      if (FServerAccess::GetSettings(Server).BlueprintDirectory.empty())
                      {
                          throw FHttpError(409, "start the server with --blueprints DIR, which is where the file goes");
                      }
                      return Editor::DescribeDefaults(FServerAccess::GetBlueprints(Server)->Create(
                          Members.GetText("name"), Editor::GetClass(Members.GetText("parent"))));
                  });
}

FValue FEditorRoutes::Pause(const FHttpRequest& Request, const std::string& /*Part*/)
{
    return Change(Request,
                  [](FServer& Server, const FValue& Body)
                  {
                      FServerAccess::GetPause(Server) = {Editor::FMembers(Body, {"paused"}).GetBool("paused")};
                      return FValue::Object(DescribePause(Server));
                  });
}

FValue FEditorRoutes::Step(const FHttpRequest& Request, const std::string& /*Part*/)
{
    return Change(Request,
                  [](FServer& Server, const FValue& Body)
                  {
                      const int64 Ticks = Editor::FMembers(Body, {"ticks"}).GetInteger("ticks", 1, MaxSteps, 1);
                      Internal::FPause& State = FServerAccess::GetPause(Server);
                      if (!State.bPaused || State.StepsLeft + Ticks > MaxSteps)
                      {
                          throw FHttpError(409,
                                           State.bPaused ? "at most 1,000 steps can wait" : "the game is not paused");
                      }
                      State.StepsLeft += static_cast<int32>(Ticks);
                      return FValue::Object(DescribePause(Server));
                  });
}

FValue FEditorRoutes::ShowLevel(const FHttpRequest& Request, const std::string& /*Part*/)
{
    const bool bSpawned = FQuery(Request, {"spawned"}).GetFlag("spawned");
    const auto [Name, Draft] = Inbox.Do(
        [&](FServer& Server)
        { return std::pair(Server.GetWorld().GetMapName(), Editor::FLevelDraft::Take(Server.GetWorld(), bSpawned)); });
    return DescribeLevel(Name.IsEmpty() ? FValue() : FValue(Name), Draft, "toml", Draft.ToToml());
}

FValue FEditorRoutes::WriteLevel(const FHttpRequest& Request, const std::string& /*Part*/)
{
    const FValue Body = ParseBody(Request);
    const Editor::FMembers Members(Body, {"name", "spawned", "overwrite"});
    const std::string Name = Members.GetText("name");
    const bool bSpawned = Members.GetBool("spawned", false);
    const bool bOverwrite = Members.GetBool("overwrite", false);
    const auto [Folder, Draft] = Inbox.Do(
        [&](FServer& Server)
        {
            return std::pair(FServerAccess::GetSettings(Server).LevelDirectory,
                             Editor::FLevelDraft::Take(Server.GetWorld(), bSpawned));
        });
    return DescribeLevel(Name, Draft, "file", WriteLevelFile(Folder, Name, Draft.ToToml(), bOverwrite));
}

FValue FEditorRoutes::ShowTicks(const FHttpRequest& Request, const std::string& /*Part*/)
{
    return Metrics.DescribeLatestPhases(FQuery(Request, {"after"}).GetCount("after", 0));
}

FValue FEditorRoutes::ExplainRelevancy(const FHttpRequest& Request, const std::string& Id)
{
    const std::string PlayerId = FQuery(Request, {"player"}).GetText("player");
    if (PlayerId.empty())
    {
        throw FHttpError(400, "the parameter player has to be a player's id");
    }
    return Inbox.Do(
        [&](FServer& Server)
        {
            AActor& Actor = Editor::GetActor(Server.GetWorld(), Id);
            const auto* Player = Cast<APlayerController>(&Editor::GetActor(Server.GetWorld(), PlayerId));
            return Player != nullptr ? FServerAccess::ExplainRelevancy(Server, Actor, *Player)
                                     : throw FHttpError(404, "no player has the id " + PlayerId);
        });
}

FValue::FObject DescribePause(FServer& Server)
{
    const Internal::FPause& State = FServerAccess::GetPause(Server);
    return {{"paused", State.bPaused},
            {"steps_left", State.StepsLeft},
            {"time_seconds", Server.GetWorld().GetTimeSeconds()}};
}
}
