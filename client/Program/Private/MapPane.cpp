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
    std::string Symbol = " ";
    EStyle Style = EStyle::Faint;
};

/// Cells are twice as tall as wide.
class FCanvas final : public IHudMap
{
public:
    FCanvas(FScreenSize InSize, double InRowHeight, const FVector& InViewpoint)
        : Size(InSize), Viewpoint(InViewpoint), RowHeight(InRowHeight),
          Cells(static_cast<size_t>(Size.Columns) * Size.Rows)
    {
    }

    void Plot(const FVector& Offset, FCell Cell)
    {
        const int64 Row = FMath::RoundToInt(GetMiddleRow() - Offset.X / RowHeight);
        const int64 Column = FMath::RoundToInt(GetMiddleColumn() + 2 * Offset.Y / RowHeight);
        if (Row >= 0 && Row < Size.Rows && Column >= 0 && Column < Size.Columns)
        {
            Cells[Row * Size.Columns + Column] = std::move(Cell);
        }
    }

    void DrawPoint(const FVector& Location, const FString& Symbol, EHudColor Color) override
    {
        bDrawnByHud = true;
        Plot(Location - Viewpoint, {std::string(Symbol.View()), ToStyle(Color)});
    }

    void DrawShape(const UShapeComponent& Shape, const FString& Symbol, EHudColor Color) override
    {
        const auto* Box = Cast<UBoxComponent>(&Shape);
        const auto* Sphere = Cast<USphereComponent>(&Shape);
        const FVector Center = Shape.GetComponentLocation();
        const FVector Forward = Shape.GetForwardVector();
        const FVector Right = Shape.GetRightVector();
        // A thin wall must not fall between two rows.
        const FVector Extent = Box != nullptr ? Box->GetScaledBoxExtent() : FVector();
        const double Length = std::max(Extent.X, RowHeight / 2);
        const double Width = std::max(Extent.Y, RowHeight / 2);
        const double Radius = Sphere != nullptr ? Sphere->GetScaledSphereRadius() : 0;

        DrawPoint(Center, Symbol, Color);
        for (int32 Row = 0; Row < Size.Rows; ++Row)
        {
            for (int32 Column = 0; Column < Size.Columns; ++Column)
            {
                const FVector Offset(GetMiddleRow() - Row, (Column - GetMiddleColumn()) / 2, 0);
                const FVector Local = Viewpoint + Offset * RowHeight - Center;
                if (Box != nullptr ? std::abs(Local | Forward) <= Length && std::abs(Local | Right) <= Width
                                   : Local.Size2D() <= Radius)
                {
                    Cells[Row * Size.Columns + Column] = {std::string(Symbol.View()), ToStyle(Color)};
                }
            }
        }
    }

    bool WasDrawnByHud() const { return bDrawnByHud; }

    /// Dots that are fixed in the world, so that the viewer's own movement shows.
    void PlotGrid(double Spacing)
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
            Lines[Index / Size.Columns].AddField(Cells[Index].Symbol, 1, Cells[Index].Style);
        }
        return Lines;
    }

private:
    // The middle of a cell, so that what circles the viewer is drawn evenly around it.
    double GetMiddleRow() const { return std::floor(Size.Rows / 2.0); }
    double GetMiddleColumn() const { return std::floor(Size.Columns / 2.0); }

    FScreenSize Size;
    FVector Viewpoint;
    double RowHeight;
    std::vector<FCell> Cells;
    bool bDrawnByHud = false;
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
    SetRadius(Radius / Factor);
}

void FMapPane::SetRadius(double NewRadius)
{
    Radius = FMath::Clamp(NewRadius, MinRadius, MaxRadius);
    bRadiusChosen = true;
}

void FMapPane::FitTo(const FScene& Scene)
{
    for (const FSceneActor& Actor : Scene.Actors)
    {
        Radius = std::min(std::max({Radius, std::abs(Actor.Offset.X), std::abs(Actor.Offset.Y)}), MaxRadius);
    }
}

std::vector<FStyledLine> FMapPane::Draw(const FScene& Scene, FScreenSize Size, const UTerminalHud* Hud)
{
    if (!bRadiusChosen)
    {
        FitTo(Scene);
    }
    const double RowsAcross = std::max(1.0, std::min(Size.Rows - 2.0, (Size.Columns - 1) / 2.0));
    const double MinRowHeight = 2 * Radius / RowsAcross;
    const double Spacing = RoundUp((Hud != nullptr ? 5 : 2) * MinRowHeight);
    // A whole number of rows between dots keeps the grid even.
    FCanvas Canvas({Size.Columns, Size.Rows - 1}, Spacing / std::floor(Spacing / MinRowHeight), Scene.Viewpoint);
    Canvas.PlotGrid(Spacing);
    if (Hud != nullptr)
    {
        Hud->DrawMap(Canvas);
    }
    for (const FSceneActor& Actor : Scene.Actors | std::views::reverse)
    {
        if (Actor.bPlaced && !Canvas.WasDrawnByHud())
        {
            Canvas.Plot(Actor.Offset, {std::string(Actor.Symbol), Actor.Style});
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
