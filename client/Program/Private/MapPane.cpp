#include "MapPane.h"

#include <absl/strings/str_format.h>

#include <ranges>

namespace Troupe
{
namespace
{
constexpr double MinRadius = 100;
constexpr double MaxRadius = 1e9;

struct FCell
{
    std::string_view Symbol = " ";
    EStyle Style = EStyle::Faint;
};

/// Cells are twice as tall as wide.
class FCanvas
{
public:
    FCanvas(FScreenSize InSize, double InRowHeight)
        : Size(InSize), RowHeight(InRowHeight), Cells(static_cast<size_t>(Size.Columns) * Size.Rows)
    {
    }

    void Plot(const FVector& Offset, FCell Cell)
    {
        const int64 Row = FMath::RoundToInt((Size.Rows - 1) / 2.0 - Offset.X / RowHeight);
        const int64 Column = FMath::RoundToInt((Size.Columns - 1) / 2.0 + 2 * Offset.Y / RowHeight);
        if (Row >= 0 && Row < Size.Rows && Column >= 0 && Column < Size.Columns)
        {
            Cells[Row * Size.Columns + Column] = Cell;
        }
    }

    /// Dots that are fixed in the world, so that the viewer's own movement shows.
    void PlotGrid(const FVector& Viewpoint, double Spacing)
    {
        const FVector Phase(std::fmod(Viewpoint.X, Spacing), std::fmod(Viewpoint.Y, Spacing), 0);
        const int64 Reach = FMath::CeilToInt(std::max(Size.Rows, Size.Columns / 2) * RowHeight / Spacing / 2) + 1;
        for (int64 X = -Reach; X <= Reach; ++X)
        {
            for (int64 Y = -Reach; Y <= Reach; ++Y)
            {
                Plot(FVector(X, Y, 0) * Spacing - Phase, {"·"});
            }
        }
    }

    std::vector<FStyledLine> ToLines() const
    {
        std::vector<FStyledLine> Lines(Size.Rows, FStyledLine(Size.Columns));
        for (size_t Index = 0; Index < Cells.size(); ++Index)
        {
            Lines[Index / Size.Columns].Add(Cells[Index].Symbol, Cells[Index].Style);
        }
        return Lines;
    }

private:
    FScreenSize Size;
    double RowHeight;
    std::vector<FCell> Cells;
};

/// The least of 1, 2, 5, 10, 20… that is at least `Length`.
double RoundUp(double Length)
{
    const double Decade = std::pow(10, std::floor(std::log10(Length)));
    return Decade * (Length <= 2 * Decade ? 2 : Length <= 5 * Decade ? 5 : 10);
}
}

void FMapPane::Zoom(double Factor)
{
    Radius = std::clamp(Radius / Factor, MinRadius, MaxRadius);
    bZoomedByUser = true;
}

void FMapPane::FitTo(const FScene& Scene)
{
    for (const FSceneActor& Actor : Scene.Actors)
    {
        Radius = std::min(std::max({Radius, std::abs(Actor.Offset.X), std::abs(Actor.Offset.Y)}), MaxRadius);
    }
}

std::vector<FStyledLine> FMapPane::Draw(const FScene& Scene, FScreenSize Size)
{
    if (!bZoomedByUser)
    {
        FitTo(Scene);
    }
    const double RowsAcross = std::max(1.0, std::min(Size.Rows - 2.0, (Size.Columns - 1) / 2.0));
    const double MinRowHeight = 2 * Radius / RowsAcross;
    const double Spacing = RoundUp(2 * MinRowHeight);
    // A whole number of rows between dots keeps the grid even.
    FCanvas Canvas({Size.Columns, Size.Rows - 1}, Spacing / std::floor(Spacing / MinRowHeight));
    Canvas.PlotGrid(Scene.Viewpoint, Spacing);
    for (const FSceneActor& Actor : Scene.Actors | std::views::reverse)
    {
        if (Actor.bPlaced)
        {
            Canvas.Plot(Actor.Offset, {Actor.Symbol, Actor.Style});
        }
    }

    std::vector<FStyledLine> Lines = Canvas.ToLines();
    Lines.emplace_back(Size.Columns)
        .Add(absl::StrFormat(" X↑ %.1f m  Y→ %.1f m  dots %g m apart", Scene.Viewpoint.X / 100, Scene.Viewpoint.Y / 100,
                             Spacing / 100),
             EStyle::Faint);
    return Lines;
}
}
