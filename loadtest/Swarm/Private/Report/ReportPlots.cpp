#include "Report/ReportPlots.h"

#include "Report/Figures.h"

#include <algorithm>

namespace Troupe
{
namespace
{
/// Spans in a row, each at some X, from which plots take figures by name.
class FPlotter
{
public:
    struct FColumn
    {
        std::string Name;
        std::string Key;
        double Scale = 1;
    };

    explicit FPlotter(std::string XUnit) { Blank.XUnit = std::move(XUnit); }

    void Add(double X, const FSpan& Span)
    {
        FValue::FObject Figures = DescribeWindow(Span);
        std::ranges::move(DescribeJoins(Span.Bots), std::back_inserter(Figures));
        Figures.emplace_back("playing", Span.Playing);
        Rows.push_back(FValue::Object(std::move(Figures)));
        Blank.X.push_back(X);
    }

    void Shade(double Start, double End) { Blank.Bands.emplace_back(Start, End); }

    /// A limit of 0 is none.
    FPlot Make(std::string Title, std::string Unit, const std::vector<FColumn>& Columns,
               const FPlot::FLimit& Limit = {}) const
    {
        FPlot Plot = Blank;
        Plot.Title = std::move(Title);
        Plot.Unit = std::move(Unit);
        Plot.Limit = Limit.Value > 0 ? std::optional(Limit) : std::nullopt;
        for (const FColumn& Column : Columns)
        {
            FPlot::FSeries& Series = Plot.Series.emplace_back(FPlot::FSeries{Column.Name});
            for (const FValue& Row : Rows)
            {
                const FValue& Figure = Row[Column.Key];
                Series.Values.push_back(Figure.IsNull() ? std::nullopt
                                                        : std::optional(Figure.AsDouble() * Column.Scale));
            }
        }
        return Plot;
    }

private:
    FPlot Blank;
    std::vector<FValue> Rows;
};

FPlot PlotTickTime(const FPlotter& Plotter, const FBotsReport& Report)
{
    FPlot Plot = Plotter.Make("Tick time", "ms", {{"p50", "server_tick_p50_ms"}, {"p99", "server_tick_p99_ms"}},
                              {"allowed", Report.TickRate > 0 ? 1000 / Report.TickRate : 0});
    Plot.IfEmpty = "Only the server knows this. Give its admin port with --server-admin.";
    return Plot;
}

FPlot PlotInputLatency(const FPlotter& Plotter, const FBotsReport& Report)
{
    FPlot Plot =
        Plotter.Make("Input to mirror", "ms", {{"p50", "input_latency_p50_ms"}, {"p99", "input_latency_p99_ms"}},
                     {"target", Report.Targets.MaxInputLatencyMs});
    Plot.IfEmpty = "The bots called no RPC.";
    return Plot;
}
}

std::vector<FPlot> PlotTimeline(const FBotsReport& Report)
{
    FPlotter Plotter("seconds");
    double Seconds = 0;
    for (const FSpan& Span : Report.Timeline.GetSpans())
    {
        Plotter.Add(Seconds += Span.Seconds, Span);
    }
    for (const FStage& Stage : Report.Stages)
    {
        Plotter.Shade(Stage.WindowStartSeconds, Stage.WindowStartSeconds + Stage.Window.Seconds);
    }
    return {
        Plotter.Make("Players", "", {{"playing", "playing"}, {"dropped", "dropped"}, {"failed", "failed"}}),
        Plotter.Make("Join time", "ms", {{"p50", "join_p50_ms"}, {"slowest", "join_max_ms"}}),
        PlotTickTime(Plotter, Report),
        PlotInputLatency(Plotter, Report),
        Plotter.Make("Bandwidth to a bot", "kB/s",
                     {{"mean", "bytes_received_per_second", 1e-3}, {"most", "busiest_second_bytes", 1e-3}},
                     {"budget", Report.Whole.Server.BudgetBytesPerSecond * 1e-3}),
        Plotter.Make("Update ratio", "%", {{"moves received", "update_ratio", 100}},
                     {"target", Report.Targets.MinUpdateRatio * 100}),
        Plotter.Make("Load", "%",
                     {{"server, of one core", "server_cpu_percent"}, {"bots, of their threads", "bot_busy_percent"}}),
        Plotter.Make("Kernel drops", "datagrams", {{"server", "server_kernel_drops"}, {"bots", "bot_kernel_drops"}}),
    };
}

std::vector<FPlot> PlotStages(const FBotsReport& Report)
{
    std::vector<FStage> Stages = Report.Stages;
    std::ranges::sort(Stages, {}, &FStage::Count);
    FPlotter Plotter("bots");
    for (const FStage& Stage : Stages)
    {
        Plotter.Add(Stage.Count, Stage.Window);
    }
    return {PlotTickTime(Plotter, Report), PlotInputLatency(Plotter, Report)};
}
}
