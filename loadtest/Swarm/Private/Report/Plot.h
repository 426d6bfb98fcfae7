#pragma once

#include "Report/Html.h"

#include <optional>

namespace Troupe
{
/// Lines over axes that start at 0.
struct FPlot
{
    struct FSeries
    {
        std::string Name;
        /// One for each X. The line breaks where one is missing.
        std::vector<std::optional<double>> Values;
    };

    /// A level that the lines should not cross.
    struct FLimit
    {
        std::string Name;
        double Value = 0;
    };

    std::string Title;
    std::string Unit;
    std::string XUnit;
    /// Rising.
    std::vector<double> X;
    /// At most three.
    std::vector<FSeries> Series;
    std::optional<FLimit> Limit;
    /// Stretches of X to shade.
    std::vector<std::pair<double, double>> Bands;
    /// Shown in place of a plot without values.
    std::string IfEmpty = "Nothing to measure.";
};

/// A figure with inline SVG, for the classes of PageStyle.h.
FHtml Draw(const FPlot& Plot);
}
