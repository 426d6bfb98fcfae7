#include "Report/Plot.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
constexpr double PlotWidth = 540;
constexpr double PlotHeight = 230;
constexpr double PlotLeft = 52;
constexpr double PlotRight = PlotWidth - 18;
constexpr double PlotTop = 12;
constexpr double PlotBottom = PlotHeight - 38;
/// With more points than this, only those that no line reaches get a dot.
constexpr size_t MaxDottedPoints = 40;

/// From 0 to a round number, in steps of 1, 2 or 5 times a power of ten.
class FAxis
{
public:
    FAxis(double Most, double MaxSteps, double InFrom, double InTo) : From(InFrom), To(InTo)
    {
        const double Least = (Most > 0 ? Most : MaxSteps) / MaxSteps;
        const double Power = std::pow(10, std::floor(std::log10(Least)));
        Step = Power * (Least <= Power ? 1 : Least <= 2 * Power ? 2 : Least <= 5 * Power ? 5 : 10);
        NumSteps = std::max(1, static_cast<int>(std::ceil(Most / Step)));
    }

    double Place(double Value) const { return From + (To - From) * Value / (Step * NumSteps); }

    /// The place and the label of each step.
    std::vector<std::pair<double, std::string>> GetMarks() const
    {
        const int Decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(Step) - 0.01)));
        std::vector<std::pair<double, std::string>> Marks;
        for (int Index = 0; Index <= NumSteps; ++Index)
        {
            Marks.emplace_back(Place(Index * Step), FormatGrouped(Index * Step, Decimals));
        }
        return Marks;
    }

private:
    double From;
    double To;
    double Step = 1;
    int NumSteps = 1;
};

std::string Pixels(double Place)
{
    return absl::StrFormat("%.1f", Place);
}

FHtml DrawLabel(double X, double Y, const std::string& Class, const std::string& Text)
{
    return FHtml::Element("text", {{"x", Pixels(X)}, {"y", Pixels(Y)}, {"class", Class}}, {Text});
}

FHtml DrawLevel(double Y, const std::string& Class)
{
    return FHtml::Element("path", {{"d", absl::StrFormat("M%g %.1fH%g", PlotLeft, Y, PlotRight)}, {"class", Class}});
}

FHtml DrawGround(const FPlot& Plot, const FAxis& Across, const FAxis& Up)
{
    FHtml Ground;
    for (const auto& [Start, End] : Plot.Bands)
    {
        const std::string Outline = absl::StrFormat("M%.1f %gH%.1fV%gH%.1fZ", Across.Place(Start), PlotTop,
                                                    Across.Place(End), PlotBottom, Across.Place(Start));
        Ground += FHtml::Element("path", {{"d", Outline}, {"class", "band"}});
    }
    for (const auto& [Y, Label] : Up.GetMarks())
    {
        Ground += DrawLevel(Y, "grid");
        Ground += DrawLabel(PlotLeft - 8, Y + 4, "end", Label);
    }
    for (const auto& [X, Label] : Across.GetMarks())
    {
        Ground += DrawLabel(X, PlotBottom + 17, "middle", Label);
    }
    Ground += DrawLabel((PlotLeft + PlotRight) / 2, PlotHeight - 4, "middle", Plot.XUnit);
    return Ground;
}

FHtml DrawSeries(const FPlot& Plot, size_t Number, const FAxis& Across, const FAxis& Up)
{
    const FPlot::FSeries& Series = Plot.Series[Number];
    const auto Has = [&](size_t Index) { return Index < Series.Values.size() && Series.Values[Index].has_value(); };
    std::string Line;
    FHtml Dots;
    for (size_t Index = 0; Index < Plot.X.size(); ++Index)
    {
        if (!Has(Index))
        {
            continue;
        }
        const std::string X = Pixels(Across.Place(Plot.X[Index]));
        const std::string Y = Pixels(Up.Place(*Series.Values[Index]));
        absl::StrAppendFormat(&Line, "%c%s %s", Has(Index - 1) ? 'L' : 'M', X, Y);
        if (Plot.X.size() <= MaxDottedPoints || (!Has(Index - 1) && !Has(Index + 1)))
        {
            const std::string Hint = absl::StrFormat("%s: %g", Series.Name, *Series.Values[Index]);
            Dots += FHtml::Element("circle", {{"cx", X}, {"cy", Y}, {"r", "2.5"}}, {Tag("title", {Hint})});
        }
    }
    return Tag("g", {FHtml::Element("path", {{"d", Line}}), Dots}, absl::StrFormat("series s%d", Number));
}

std::optional<double> FindHighest(const FPlot::FSeries& Series)
{
    return Series.Values.empty() ? std::nullopt : std::ranges::max(Series.Values);
}
}

FHtml Draw(const FPlot& Plot)
{
    std::optional<double> Highest;
    FHtml Legend;
    for (size_t Number = 0; Number < Plot.Series.size(); ++Number)
    {
        if (const std::optional<double> Own = FindHighest(Plot.Series[Number]))
        {
            Highest = std::max(Highest, Own);
            Legend += Tag("span", {Plot.Series[Number].Name}, absl::StrFormat("key s%d", Number));
        }
    }
    const FHtml Heading = Tag("h3", {Plot.Title, " ", Tag("small", {Plot.Unit})});
    if (!Highest)
    {
        return Tag("figure", {Heading, Tag("p", {Plot.IfEmpty}, "empty")});
    }

    // A limit that is far off would flatten the lines, so it is then only named.
    const bool bDrawLimit = Plot.Limit && Plot.Limit->Value <= 5 * *Highest;
    const FAxis Across(Plot.X.back(), 8, PlotLeft, PlotRight);
    const FAxis Up(std::max(*Highest, bDrawLimit ? Plot.Limit->Value : 0), 6, PlotBottom, PlotTop);
    FHtml Drawing = DrawGround(Plot, Across, Up);
    if (Plot.Limit)
    {
        Drawing += bDrawLimit ? DrawLevel(Up.Place(Plot.Limit->Value), "limit") : FHtml();
        Legend += Tag("span", {absl::StrFormat("%s %.4g", Plot.Limit->Name, Plot.Limit->Value)},
                      bDrawLimit ? "key limit" : "");
    }
    for (size_t Number = Plot.Series.size(); Number-- > 0;)
    {
        Drawing += DrawSeries(Plot, Number, Across, Up);
    }
    const FHtml::FAttributes Canvas{
        {"viewBox", absl::StrFormat("0 0 %g %g", PlotWidth, PlotHeight)}, {"role", "img"}, {"aria-label", Plot.Title}};
    return Tag("figure", {Tag("figcaption", {Heading, Tag("div", {Legend}, "legend")}),
                          FHtml::Element("svg", Canvas, {Drawing})});
}
}
