#include "Report/ReportPage.h"

#include "Report/Figures.h"
#include "Report/PageStyle.h"
#include "Report/ReportPlots.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

namespace Troupe
{
namespace
{
std::string Format(const FValue& Figure, int Decimals = 0, const std::string& Unit = "")
{
    return Figure.IsNull() ? "–" : FormatGrouped(Figure.AsDouble(), Decimals) + Unit;
}

FHtml RenderRow(const char* CellTag, const std::vector<FHtml>& Cells)
{
    FHtml Row;
    for (const FHtml& Cell : Cells)
    {
        Row += Tag(CellTag, {Cell});
    }
    return Tag("tr", {Row});
}

FHtml RenderTable(const std::vector<FHtml>& Headings, const FHtml& Rows, const std::string& Class = "")
{
    return Tag("div", {Tag("table", {RenderRow("th", Headings), Rows}, Class)}, "sheet");
}

FHtml RenderSection(const std::string& Title, const std::string& Note, const std::vector<FHtml>& Body)
{
    return Tag("section", {Tag("h2", {Title, " ", Tag("small", {Note})}), Tag("div", Body)});
}

FHtml RenderPlots(const std::vector<FPlot>& Plots)
{
    FHtml All;
    for (const FPlot& Plot : Plots)
    {
        All += Draw(Plot);
    }
    return Tag("div", {All}, "plots");
}

FHtml RenderHeader(const FBotsReport& Report)
{
    const FLoadPlan& Plan = Report.Plan;
    std::string Run = absl::StrFormat("%g ticks a second, %.0f s in all", Report.TickRate, Report.Whole.Seconds);
    Run += Plan.IsSearch() ? absl::StrFormat(", a search from %d up to %d", Plan.SearchStart, Plan.Count) : "";
    Run += Plan.RampStep > 0 ? absl::StrFormat(", a ramp to %d in steps of %d", Plan.Count, Plan.RampStep) : "";
    Run += Plan.Burst > 0 ? absl::StrFormat(", a burst of %d beside %d", Plan.Burst, Plan.Count) : "";
    Run += Plan.ChurnPerSecond > 0 ? absl::StrFormat(", %g replaced each second", Plan.ChurnPerSecond) : "";
    return Tag("header", {Tag("p", {"Troupe load test: ", Tag("b", {Report.Game})}, "faint"),
                          Tag("h1", {Report.Conclude()}), Tag("p", {Run}, "faint")});
}

FHtml RenderCheck(const std::string& Title, const std::string& Text, const std::string& Class)
{
    return Tag("div", {Tag("b", {Title}), Tag("p", {Text})}, "check " + Class);
}

/// The server, the bots and the kernel are always named, so that one sees what is not to blame.
FHtml RenderChecks(const FBotsReport& Report, const FStage& Stage)
{
    const FValue Window = FValue::Object(DescribeWindow(Stage.Window));
    const bool bServerTold = Stage.Window.Server.Seconds > 0;
    const char* ServerClass = bServerTold ? "good" : "faint";

    std::map<ECause, FHtml> Checks;
    Checks[ECause::SlowServer] =
        bServerTold
            ? RenderCheck("the server kept up",
                          absl::StrFormat("tick p99 is %s, of %.1f allowed",
                                          Format(Window["server_tick_p99_ms"], 1, " ms"), 1000 / Report.TickRate),
                          ServerClass)
            : RenderCheck("the server was not asked",
                          "the bots saw " + Format(Window["server_ticks_per_second"], 1, " ticks a second"),
                          ServerClass);
    Checks[ECause::OverloadedBots] = RenderCheck(
        "the bots kept up", "their threads were " + Format(Window["bot_busy_percent"], 0, "% busy"), "good");
    Checks[ECause::KernelDrops] =
        RenderCheck(bServerTold ? "the kernel kept up" : "the server's kernel was not asked",
                    Format(Window["bot_kernel_drops"], 0, " datagrams dropped at the bots") +
                        (bServerTold ? ", " + Format(Window["server_kernel_drops"], 0, " at the server") : ""),
                    ServerClass);
    for (const FFinding& Finding : Report.Diagnose(Stage))
    {
        Checks[Finding.Cause] = RenderCheck(GetName(Finding.Cause), Finding.Evidence, "bad");
    }

    FHtml All;
    for (const auto& [Cause, Check] : Checks)
    {
        All += Check;
    }
    return RenderSection("Diagnosis", absl::StrFormat("at %d bots", Stage.Count), {Tag("div", {All}, "checks")});
}

FHtml RenderTiles(const FValue& Figures, const FStage& Stage)
{
    const auto Get = [&](const char* Key, const std::string& Unit = "", int Decimals = 0)
    { return Format(Figures[Key], Decimals, Unit); };
    const auto Tile = [](const char* Name, const std::string& Figure, const std::string& Note)
    { return Tag("div", {Tag("small", {Name}), Tag("b", {Figure}), Tag("small", {Note})}, "tile"); };

    const std::string Burst = Figures["burst_join_last_ms"].IsNull()
                                  ? "slowest " + Get("join_max_ms", " ms")
                                  : "burst in after " + Get("burst_join_last_ms", " ms");
    const std::vector<FHtml> Tiles{
        Tile("Tick time, p99", Get("server_tick_p99_ms", " ms", 1),
             "p50 " + Get("server_tick_p50_ms", " ms", 1) + ", longest " + Get("server_tick_max_ms", " ms", 1)),
        Tile("Input to mirror, p99", Get("input_latency_p99_ms", " ms"),
             "p50 " + Get("input_latency_p50_ms", " ms") + ", longest " + Get("input_latency_max_ms", " ms")),
        Tile("Update ratio", Get("update_ratio", "", 3), "longest gap " + Get("update_gap_max_ms", " ms")),
        Tile("Actors in view", Get("mean_visible", "", 1), Get("bytes_per_actor_tick", "", 2) + " bytes each per tick"),
        Tile("Bandwidth to a bot", Get("bytes_received_per_second", " B/s"),
             "most " + Get("busiest_bot_bytes_per_second") + ", budget " + Get("server_budget_bytes_per_second")),
        Tile("Join time, p99, whole run", Get("join_p99_ms", " ms"), "p50 " + Get("join_p50_ms", " ms") + ", " + Burst),
        Tile("Players dropped, whole run", Get("dropped"), Get("joins", " joins, ") + Get("failed", " failed")),
        Tile("Mirror mismatches, whole run", Get("mirror_mismatches"), "in " + Get("mirror_checks", " checks")),
    };
    return RenderSection("Figures", absl::StrFormat("%d bots for %.1f s", Stage.Count, Stage.Window.Seconds),
                         {Tag("div", Tiles, "tiles")});
}

FHtml RenderStages(const FBotsReport& Report, const FValue& Figures)
{
    FHtml Rows;
    for (size_t Index = 0; Index < Report.Stages.size(); ++Index)
    {
        const FValue& Stage = Figures["stages"][Index];
        const std::vector<FFinding> Findings = Report.Diagnose(Report.Stages[Index]);
        Rows += RenderRow(
            "td", {Format(Stage["count"]), Format(Stage["server_tick_p99_ms"], 1),
                   Format(Stage["input_latency_p99_ms"]), Format(Stage["update_ratio"], 3),
                   Format(Stage["bytes_received_per_second"]), Format(Stage["bot_busy_percent"]),
                   Findings.empty() ? Tag("span", {"held"}, "good") : Tag("span", {ListCauses(Findings)}, "bad")});
    }
    return RenderSection("Stages", "in the order in which they ran",
                         {RenderTable({"Bots", "Tick p99, ms", "Input p99, ms", "Update ratio", "B/s to a bot",
                                       "Bots busy, %", "Verdict"},
                                      Rows),
                          RenderPlots(PlotStages(Report))});
}

FHtml RenderTraffic(const FValue& Figures)
{
    const double Total = Figures["bytes_received_per_second"].AsDouble();
    const auto RenderShare = [Total](const FHtml& Name, const FValue& Updates, const FValue& Calls, double Bytes)
    {
        const double Percent = Total > 0 ? std::min(100.0, 100 * Bytes / Total) : 0;
        const FHtml Bar =
            FHtml::Element("rect", {{"width", absl::StrFormat("%.2f%%", Percent)}, {"height", "100%"}, {"rx", "2"}});
        return RenderRow("td", {Name, Format(Updates, 1), Format(Calls), Format(Bytes), Format(Percent, 1, "%"),
                                Tag("svg", {Bar}, "bar")});
    };

    FHtml Rows;
    double Rest = Total;
    for (const FValue& Class : Figures["traffic"].AsArray())
    {
        const double Bytes = Class["state_bytes_per_second"].AsDouble() + Class["rpc_bytes_per_second"].AsDouble();
        Rows +=
            RenderShare(Class["class"].AsString(), Class["updates_per_second"], Class["rpc_bytes_per_second"], Bytes);
        Rest -= Bytes;
    }
    Rows += RenderShare(Tag("span", {"framing, checks and DTLS"}, "faint"), {}, {}, std::max(0.0, Rest));
    return RenderSection("Bandwidth by class", "to one bot",
                         {RenderTable({"Class", "Updates/s", "RPCs, B/s", "All, B/s", "Share", ""}, Rows, "traffic")});
}

FHtml RenderFailures(const FBotTotals& Bots)
{
    FHtml Rows;
    for (const auto& [Reason, Count] : Bots.Failures)
    {
        Rows += RenderRow("td", {Format(Count), Reason});
    }
    return RenderSection("Failures", "", {RenderTable({"Bots", "Reason"}, Rows)});
}
}

std::string RenderPage(const FBotsReport& Report)
{
    const FValue Figures = Report.ToValue();
    FHtml Body = RenderHeader(Report);
    if (const FStage* Main = Report.FindMainStage())
    {
        const FStage* Failed = Report.FindSmallestFailed();
        Body += RenderChecks(Report, Failed != nullptr ? *Failed : *Main);
        Body += RenderTiles(Figures, *Main);
        Body += Report.Plan.HasManyStages() ? RenderStages(Report, Figures) : FHtml();
        Body += Main->Window.Bots.BotSeconds > 0 ? RenderTraffic(Figures) : FHtml();
    }
    Body += !Report.Whole.Bots.Failures.empty() ? RenderFailures(Report.Whole.Bots) : FHtml();
    Body += RenderSection("Over time", "shaded while measuring", {RenderPlots(PlotTimeline(Report))});

    const FHtml Head = Tag("head", {FHtml::Literal(PageHead), Tag("title", {"Load test: " + Report.Game})});
    const FHtml Page = FHtml::Element("html", {{"lang", "en"}}, {Head, Tag("body", {Body})});
    return absl::StrCat("<!DOCTYPE html>\n", Page.ToString(), "\n");
}
}
