#include "Report/BotsReport.h"

#include "Report/Figures.h"

#include <Troupe/Core/Error.h>

#include <absl/strings/str_format.h>

#include <algorithm>
#include <span>

namespace Troupe
{
namespace
{
FValue JoinObjects(std::initializer_list<FValue::FObject> Parts)
{
    FValue::FObject All;
    for (const FValue::FObject& Part : Parts)
    {
        All.insert(All.end(), Part.begin(), Part.end());
    }
    return FValue::Object(std::move(All));
}

/// `Stage` may be null.
FValue::FObject DescribeVerdict(const FBotsReport& Report, const FStage* Stage)
{
    FValue::FArray Findings;
    for (const FFinding& Finding : Stage != nullptr ? Report.Diagnose(*Stage) : std::vector<FFinding>())
    {
        Findings.push_back(FValue::Object({{"cause", GetKey(Finding.Cause)}, {"evidence", Finding.Evidence}}));
    }
    return {{"holds", Stage != nullptr ? FValue(Findings.empty()) : FValue()}, {"findings", FValue::Array(Findings)}};
}

FValue DescribeStages(const FBotsReport& Report)
{
    FValue::FArray Rows;
    for (const FStage& Stage : Report.Stages)
    {
        Rows.push_back(JoinObjects({{{"count", Stage.Count}},
                                    DescribeVerdict(Report, &Stage),
                                    DescribeJoins(Stage.Whole.Bots),
                                    DescribeWindow(Stage.Window)}));
    }
    return FValue::Array(std::move(Rows));
}

std::string NameCount(const FStage& Stage)
{
    return absl::StrFormat("%d %s", Stage.Count, Stage.Count == 1 ? "bot" : "bots");
}
}

const FStage* FBotsReport::FindLargestHeld() const
{
    const FStage* Found = nullptr;
    for (const FStage& Stage : Stages)
    {
        Found = (Found == nullptr || Stage.Count > Found->Count) && Diagnose(Stage).empty() ? &Stage : Found;
    }
    return Found;
}

const FStage* FBotsReport::FindSmallestFailed() const
{
    const FStage* Found = nullptr;
    for (const FStage& Stage : Stages)
    {
        Found = (Found == nullptr || Stage.Count < Found->Count) && !Diagnose(Stage).empty() ? &Stage : Found;
    }
    return Found;
}

const FStage* FBotsReport::FindMainStage() const
{
    const FStage* Answer = Plan.IsSearch() ? FindLargestHeld() : nullptr;
    return Answer != nullptr || Stages.empty() ? Answer : &Stages.back();
}

std::string FBotsReport::Conclude() const
{
    const FStage* Held = FindLargestHeld();
    const FStage* Failed = FindSmallestFailed();
    if (Failed == nullptr)
    {
        return Held == nullptr ? "nothing was measured"
                               : NameCount(*Held) + (Plan.HasManyStages() ? " held, and no more were tried" : " held");
    }
    const std::vector<FFinding> Findings = Diagnose(*Failed);
    if (Held == nullptr)
    {
        return NameCount(*Failed) + " did not hold: " + ListCauses(Findings);
    }
    // The server may have room for more if the test's own side gave way first.
    return absl::StrFormat("%s%s held, and %d did not: %s",
                           Findings[0].Cause == ECause::OverloadedBots ? "at least " : "", NameCount(*Held),
                           Failed->Count, ListCauses(Findings));
}

FValue FBotsReport::ToValue() const
{
    const FStage* Main = FindMainStage();
    const FStage* Held = FindLargestHeld();
    const FSpan Window = Main != nullptr ? Main->Window : FSpan();
    const FValue::FObject Failures(Whole.Bots.Failures.begin(), Whole.Bots.Failures.end());
    return JoinObjects({
        {{"game", Game}, {"tick_rate", TickRate}, {"count", Plan.Count}, {"connected", Connected}},
        DescribeJoins(Whole.Bots),
        {{"failures", FValue::Object(Failures)},
         {"mirror_checks", Whole.Bots.MirrorChecks},
         {"mirror_mismatches", Whole.Bots.MirrorMismatches}},
        DescribeVerdict(*this, Main),
        DescribeWindow(Window),
        {{"traffic", DescribeTraffic(Window.Bots)},
         {"largest_count", Held != nullptr ? FValue(Held->Count) : FValue()},
         {"stages", Plan.HasManyStages() ? DescribeStages(*this) : FValue::Array({})}},
    });
}

void FBotsReport::CheckSuccess() const
{
    const FBotTotals& Bots = Whole.Bots;
    // A search is meant to go too far.
    if (!Bots.Failures.empty() && (!Plan.IsSearch() || Stages.empty()))
    {
        throw FError(absl::StrFormat("%d of %d bots failed%s: %s", Bots.CountFailed(),
                                     Plan.Count + Plan.Burst + Bots.Churned,
                                     Bots.Failures.size() > 1 ? ", most often" : "", Bots.GetCommonestFailure()));
    }
    if (Bots.MirrorMismatches > 0)
    {
        throw FError(
            absl::StrFormat("%d checks found a mirror that differed from the server's actor", Bots.MirrorMismatches));
    }
    if (Bots.JoinTimes.GetCount() == 0)
    {
        throw FError("stopped before any bot had joined");
    }
    if (Plan.IsSearch() && !Stages.empty() && FindLargestHeld() == nullptr)
    {
        throw FError("no count held; " + Conclude());
    }
    for (const FStage& Stage : Plan.IsSearch() ? std::span<const FStage>() : Stages)
    {
        const std::vector<FFinding> Findings = Diagnose(Stage);
        if (const auto Missed = std::ranges::find(Findings, ECause::MissedTarget, &FFinding::Cause);
            Missed != Findings.end())
        {
            throw FError(NameCount(Stage) + " missed a target: " + Missed->Evidence);
        }
    }
}
}
