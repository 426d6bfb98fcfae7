#include "Report/Plot.h"
#include "Report/ReportPage.h"

#include <Troupe/Core/Error.h>

#include <gmock/gmock.h>

namespace Troupe
{
namespace
{
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Ten seconds at 30 Hz in which all went well.
FStage MakeStage(int32 Count = 100)
{
    const uint64 Steps = 300 * Count;
    FStage Stage{.Count = Count};
    Stage.Window = {
        .Seconds = 10,
        .Playing = Count,
        .Bots = {.BotSeconds = 10.0 * Count,
                 .MovesDue = 1000,
                 .Moves = 990,
                 .LongestGapSeconds = 0.1,
                 .ServerTicks = Steps,
                 .BytesReceived = 100 * Steps,
                 .Steps = Steps},
        .Server = {.Seconds = 10, .Ticks = 300},
    };
    Stage.Window.Bots.InputLatencies.Add(std::chrono::milliseconds(60));
    for (int32 Tick = 0; Tick < 300; ++Tick)
    {
        Stage.Window.Server.TickTimes.Add(std::chrono::milliseconds(Tick < 3 ? 90 : 20));
    }
    Stage.Whole = Stage.Window;
    Stage.Whole.Bots.JoinTimes.Add(std::chrono::milliseconds(150));
    return Stage;
}

std::vector<ECause> FindCauses(const std::function<void(FStage&)>& Spoil, const FLoadTargets& Targets = {})
{
    FStage Stage = MakeStage();
    Spoil(Stage);
    std::vector<ECause> Causes;
    for (const FFinding& Finding : Diagnose(Stage, 30, Targets))
    {
        Causes.push_back(Finding.Cause);
    }
    return Causes;
}

FBotsReport MakeReport(const FLoadPlan& Plan, const std::vector<FStage>& Stages)
{
    FBotsReport Report{.Plan = Plan, .Game = "crowd", .TickRate = 30, .Stages = Stages};
    for (const FStage& Stage : Stages)
    {
        Report.Whole += Stage.Whole;
        Report.Timeline.Add(Stage.Whole);
    }
    return Report;
}
}

TEST(Diagnosis, FindsNothingInAFewSlowTicksAndDrops)
{
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Server.KernelDrops = 300; }), IsEmpty());
}

TEST(Diagnosis, BlamesTheServerForLongMissingOrThinnedTicks)
{
    const auto IsSlowServer = ElementsAre(ECause::SlowServer);
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Server.TickTimes.Add(FromSeconds(0.034)); }), IsSlowServer);
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Server.Ticks = 280; }), IsSlowServer);
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Server.TicksOverloaded = 1; }), IsSlowServer);
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Server += {.bSilent = true}; }), IsSlowServer);
}

TEST(Diagnosis, WithoutTheAdminPortBelievesOnlyBotsThatKeepUp)
{
    const auto SeeFewTicks = [](FStage& Stage)
    {
        Stage.Window.Server = {};
        Stage.Window.Bots.ServerTicks /= 2;
    };
    const auto FallBehind = [&](FStage& Stage)
    {
        SeeFewTicks(Stage);
        Stage.Window.Bots.Steps /= 2;
    };
    const auto HearOnlyKeepAlives = [](FStage& Stage)
    { Stage.Window = {.Seconds = 2, .Bots = {.BotSeconds = 200, .ServerTicks = 5600, .Steps = 6000}}; };
    EXPECT_THAT(FindCauses(HearOnlyKeepAlives), IsEmpty());
    EXPECT_THAT(FindCauses(SeeFewTicks), ElementsAre(ECause::SlowServer));
    EXPECT_THAT(FindCauses(FallBehind), ElementsAre(ECause::OverloadedBots));
}

TEST(Diagnosis, TellsTheOtherCausesApart)
{
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Bots.Steps = 28'000; }),
                ElementsAre(ECause::OverloadedBots));
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Server.KernelDrops = 400; }),
                ElementsAre(ECause::KernelDrops));
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Bots.KernelDrops = 400; }),
                ElementsAre(ECause::KernelDrops));
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Whole.Bots.Dropped = 1; }), ElementsAre(ECause::LostPlayers));
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Whole.Bots.Reconnections = 1; }),
                ElementsAre(ECause::LostPlayers));
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Whole.Bots.Failures["full"] = 1; }),
                ElementsAre(ECause::LostPlayers));
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Whole.Bots.MirrorMismatches = 1; }),
                ElementsAre(ECause::MismatchedMirrors));
}

TEST(Diagnosis, ATargetIsMissedByAWorseFigureOrByNone)
{
    const auto Keep = [](FStage&) {};
    const auto IsMissed = ElementsAre(ECause::MissedTarget);
    EXPECT_THAT(FindCauses(Keep, {.MinUpdateRatio = 0.98, .MaxInputLatencyMs = 61, .MaxUpdateGapMs = 101}), IsEmpty());
    EXPECT_THAT(FindCauses(Keep, {.MinUpdateRatio = 0.995}), IsMissed);
    EXPECT_THAT(FindCauses(Keep, {.MaxInputLatencyMs = 59}), IsMissed);
    EXPECT_THAT(FindCauses(Keep, {.MaxUpdateGapMs = 99}), IsMissed);
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Bots.MovesDue = 0; }, {.MinUpdateRatio = 0.5}), IsMissed);
    EXPECT_THAT(FindCauses([](FStage& Stage) { Stage.Window.Bots.InputLatencies = {}; }, {.MaxInputLatencyMs = 99}),
                IsMissed);
}

TEST(BotsReport, AMissedTargetFailsTheRun)
{
    FBotsReport Report = MakeReport({}, {MakeStage()});
    EXPECT_NO_THROW(Report.CheckSuccess());
    Report.Targets.MinUpdateRatio = 0.995;
    EXPECT_THAT([&] { Report.CheckSuccess(); },
                testing::ThrowsMessage<FError>("100 bots missed a target: the update ratio is 0.990, below 0.995"));
}

TEST(BotsReport, ASearchReportsTheLargestCountThatHeld)
{
    FStage TooMany = MakeStage(200);
    TooMany.Window.Server.Ticks = 200;
    TooMany.Whole.Bots.Failures["timed out"] = 3;
    FStage Between = MakeStage(150);
    Between.Window.Server.Ticks = 250;
    const FBotsReport Report = MakeReport({.Count = 900, .SearchStart = 100}, {MakeStage(100), TooMany, Between});

    const FValue Json = Report.ToValue();

    EXPECT_EQ(Report.Conclude(), "100 bots held, and 150 did not: slow server");
    EXPECT_EQ(Json["largest_count"], 100);
    EXPECT_EQ(Json["holds"], true);
    EXPECT_EQ(Json["stages"][1]["findings"][1].ToJson(),
              R"json({"cause":"lost_players","evidence":"3 failed (timed out)"})json");
    EXPECT_NO_THROW(Report.CheckSuccess());
    EXPECT_THROW(MakeReport(Report.Plan, {Between}).CheckSuccess(), FError);
    EXPECT_THROW(MakeReport({.Count = 200, .RampStep = 100}, Report.Stages).CheckSuccess(), FError);
}

TEST(BotsReport, OverloadedBotsGiveOnlyALowerBound)
{
    FStage TooMany = MakeStage(200);
    TooMany.Window.Bots.Steps /= 2;

    EXPECT_EQ(MakeReport({.Count = 200, .RampStep = 100}, {MakeStage(100), TooMany}).Conclude(),
              "at least 100 bots held, and 200 did not: overloaded bots");
}

TEST(ReportPage, KeepsAGamesTextAsText)
{
    const std::string Text = "\"><script>&\x1b\xff";
    FStage Stage = MakeStage();
    Stage.Window.Bots.Classes["A" + Text] = {.StateBits = 8000, .Updates = 10};
    Stage.Whole.Bots.Failures["kicked" + Text] = 1;
    FBotsReport Report = MakeReport({.Count = 100, .RampStep = 100}, {Stage});
    Report.Game = "game" + Text;

    const std::string Page = RenderPage(Report);

    EXPECT_THAT(Page, Not(HasSubstr("<script")));
    for (const std::string Prefix : {"A", "kicked", "game"})
    {
        EXPECT_THAT(Page, HasSubstr(Prefix + R"(&quot;&gt;&lt;script&gt;&amp;\u001b\xff)"));
    }
}

TEST(ReportPage, ShowsARunThatMeasuredNothing)
{
    FBotsReport Report;
    Report.Timeline.Add({});

    EXPECT_THAT(RenderPage(Report), testing::AllOf(HasSubstr("nothing was measured"), Not(HasSubstr("nan"))));
}

TEST(Plot, ScalesToRoundNumbersAndBreaksAtAMissingValue)
{
    const FPlot Plot{
        .X = {0, 2, 4, 8}, .Series = {{"p99", {0, 1500, std::nullopt, 2900}}}, .Limit = {{"allowed", 3000}}};

    const std::string Figure = Draw(Plot).ToString();

    EXPECT_THAT(Figure, HasSubstr(R"(d="M52.0 192.0L169.5 102.0M522.0 18.0")"));
    EXPECT_THAT(Figure, HasSubstr(R"(d="M52 12.0H522" class="limit")"));
    EXPECT_THAT(Figure, HasSubstr(">2,500</text>"));
}
}
