#pragma once

#include "CensusKeeper.h"
#include "Metrics.h"
#include "Router.h"

namespace Troupe
{
/// The routes of docs/editor-api.md. Requests are parsed, and responses formatted, off the tick's thread.
class FEditorRoutes
{
public:
    FEditorRoutes(FRouter& Router, FTickInbox& InInbox, const FMetrics& InMetrics);
    FEditorRoutes(const FEditorRoutes&) = delete;

private:
    /// `Part` is what the * of its pattern stood for.
    using FRoute = FValue(const FHttpRequest& Request, const std::string& Part);

    FRoute ListActors, ShowMap, ShowActor, EditActor, SpawnActor, DestroyActor, CallFunction;
    FRoute ListClasses, ShowDefaults, EditDefaults, CreateBlueprint;
    FRoute Pause, Step, ShowLevel, WriteLevel, ShowTicks, ExplainRelevancy;

    /// Runs on the tick's thread, with the request's body.
    FValue Change(const FHttpRequest& Request, const std::function<FValue(FServer&, const FValue& Body)>& Job);

    FTickInbox& Inbox;
    const FMetrics& Metrics;
    FCensusKeeper Keeper{Inbox};
};

/// `paused`, `steps_left` and `time_seconds`.
FValue::FObject DescribePause(FServer& Server);
}
