#include "ShapeGrid.h"

#include <algorithm>
#include <span>

namespace Troupe::Internal
{
namespace
{
constexpr double FinestShapeCell = 512;
/// In centimetres, for rounding.
constexpr double ShapeGridSlack = 1;
/// Testing this many footprints costs about as much as looking up one cell.
constexpr double FootprintsPerLookUp = 6;

/// Coordinates are within a few times MaxSceneDistance, so the result fits.
int32 ToShapeCell(double Coordinate, double CellSize)
{
    return static_cast<int32>(std::floor(Coordinate / CellSize));
}

double FitShapeCell(double Width)
{
    double CellSize = FinestShapeCell;
    while (CellSize < Width)
    {
        CellSize *= 2;
    }
    return CellSize;
}

/// The ground that a sweep covers, or a little more at its ends.
class FSweptGround
{
public:
    explicit FSweptGround(const FSweep& Sweep)
        : Half(Sweep.Direction * (Sweep.Length / 2)), Middle(Sweep.Start + Half), Direction(Sweep.Direction),
          Margin(Sweep.Radius + ShapeGridSlack)
    {
    }

    /// They are apart if there is a gap along X, along Y, or across the sweep.
    bool Touches(const FFootprintRect& Rect) const
    {
        const double X = (Rect.MinX + Rect.MaxX) / 2 - Middle.X;
        const double Y = (Rect.MinY + Rect.MaxY) / 2 - Middle.Y;
        const double ReachX = (Rect.MaxX - Rect.MinX) / 2 + Margin;
        const double ReachY = (Rect.MaxY - Rect.MinY) / 2 + Margin;
        // One test for both axes, since either alone is a branch that cannot be predicted.
        return std::max(std::abs(X) - ReachX - std::abs(Half.X), std::abs(Y) - ReachY - std::abs(Half.Y)) <= 0 &&
               std::abs(X * Direction.Y - Y * Direction.X) <=
                   ReachX * std::abs(Direction.Y) + ReachY * std::abs(Direction.X);
    }

private:
    FVector Half;
    FVector Middle;
    FVector Direction;
    double Margin;
};

/// The cells around a sweep, as columns along the axis that it moves most on.
class FSweptCells
{
public:
    /// An item reaches up to half of `Widest` from the cell of its centre.
    FSweptCells(const FSweep& InSweep, double InCellSize, double Widest)
        : bAlongY(std::abs(InSweep.Direction.Y) > std::abs(InSweep.Direction.X)), Sweep(InSweep), CellSize(InCellSize),
          Margin(Sweep.Radius + Widest / 2 + ShapeGridSlack), Along(bAlongY ? &FVector::Y : &FVector::X),
          Across(bAlongY ? &FVector::X : &FVector::Y)
    {
    }

    /// Turns X and Y into a column and a row, and back.
    std::pair<int32, int32> Orient(std::pair<int32, int32> Key) const
    {
        return bAlongY ? std::pair(Key.second, Key.first) : Key;
    }

    bool IsBackwards() const { return Sweep.Direction.*Along < 0; }
    double GetMaxRows() const { return (Sweep.Direction.*Across != 0 ? 4 : 2) * Margin / CellSize + 2; }
    std::pair<int32, int32> GetColumns() const { return Cover(Along, 0, Sweep.Length); }

    /// The first is the greater if the sweep does not come near that column.
    std::pair<int32, int32> GetRows(int32 Column) const
    {
        const double Low = Column * CellSize - Margin - Sweep.Start.*Along;
        const double High = Low + CellSize + 2 * Margin;
        const double Speed = Sweep.Direction.*Along;
        if (Speed == 0)
        {
            return Low <= 0 && High >= 0 ? Cover(Across, 0, 0) : std::pair(1, 0);
        }
        const double From = std::max(0.0, (Speed > 0 ? Low : High) / Speed);
        const double To = std::min(Sweep.Length, (Speed > 0 ? High : Low) / Speed);
        return From <= To ? Cover(Across, From, To) : std::pair(1, 0);
    }

private:
    std::pair<int32, int32> Cover(double FVector::* Axis, double From, double To) const
    {
        const double First = Sweep.Start.*Axis + Sweep.Direction.*Axis * From;
        const double Last = Sweep.Start.*Axis + Sweep.Direction.*Axis * To;
        return {ToShapeCell(std::min(First, Last) - Margin, CellSize),
                ToShapeCell(std::max(First, Last) + Margin, CellSize)};
    }

    bool bAlongY;
    const FSweep& Sweep;
    double CellSize;
    double Margin;
    double FVector::* Along;
    double FVector::* Across;
};
}

void FShapeGrid::Place(uint32 Item, uint32 Kind, const FFootprintRect& Footprint)
{
    if (Item >= Spots.size())
    {
        Spots.resize(Item + 1);
        Footprints.resize(Item + 1);
    }
    Footprints[Item] = Footprint;
    const int32 Index = FindOrAddLevel(Kind, FitShapeCell(Footprint.GetWidth()));
    FLevel& Level = Levels[Index];
    const FCellKey Key{ToShapeCell((Footprint.MinX + Footprint.MaxX) / 2, Level.CellSize),
                       ToShapeCell((Footprint.MinY + Footprint.MaxY) / 2, Level.CellSize)};
    if (Spots[Item].Level != Index)
    {
        Remove(Item);
        Spots[Item] = {.Level = Index, .IndexInLevel = static_cast<uint32>(Level.Items.size())};
        Level.Items.push_back(Item);
        EnterCell(Item, Key);
    }
    else if (Spots[Item].Key != Key)
    {
        LeaveCell(Item);
        EnterCell(Item, Key);
    }
    Level.Widest = std::max(Level.Widest, Footprint.GetWidth());
}

void FShapeGrid::Remove(uint32 Item)
{
    if (Item >= Spots.size() || Spots[Item].Level < 0)
    {
        return;
    }
    LeaveCell(Item);
    FSpot& Spot = Spots[Item];
    std::vector<uint32>& Items = Levels[std::exchange(Spot.Level, -1)].Items;
    Items[Spot.IndexInLevel] = Items.back();
    Spots[Items.back()].IndexInLevel = Spot.IndexInLevel;
    Items.pop_back();
}

int32 FShapeGrid::FindOrAddLevel(uint32 Kind, double CellSize)
{
    const auto IsWanted = [&](const FLevel& Level) { return Level.Kind == Kind && Level.CellSize == CellSize; };
    const auto Index = static_cast<int32>(std::ranges::find_if(Levels, IsWanted) - Levels.begin());
    if (Index == std::ssize(Levels))
    {
        Levels.push_back({.Kind = Kind, .CellSize = CellSize});
        const auto IsFiner = [&](int32 Other) { return Levels[Other].CellSize < CellSize; };
        CoarsestFirst.insert(std::ranges::find_if(CoarsestFirst, IsFiner), Index);
    }
    return Index;
}

void FShapeGrid::EnterCell(uint32 Item, FCellKey Key)
{
    FSpot& Spot = Spots[Item];
    FLevel& Level = Levels[Spot.Level];
    if (Level.Cells.empty())
    {
        Level.Low = Level.High = Key;
        Level.Widest = 0;
    }
    Level.Low = {std::min(Level.Low.first, Key.first), std::min(Level.Low.second, Key.second)};
    Level.High = {std::max(Level.High.first, Key.first), std::max(Level.High.second, Key.second)};
    FCell& Cell = Level.Cells[Key];
    Spot.Key = Key;
    Spot.IndexInCell = static_cast<uint32>(Cell.size());
    Cell.push_back(Item);
}

void FShapeGrid::LeaveCell(uint32 Item)
{
    const FSpot& Spot = Spots[Item];
    auto& Cells = Levels[Spot.Level].Cells;
    const auto Found = Cells.find(Spot.Key);
    FCell& Cell = Found->second;
    Cell[Spot.IndexInCell] = Cell.back();
    Spots[Cell.back()].IndexInCell = Spot.IndexInCell;
    Cell.pop_back();
    if (Cell.empty())
    {
        Cells.erase(Found);
    }
}

void FShapeGrid::Search(const FSweep& Sweep, uint32 Kinds, absl::FunctionRef<void(uint32 Item)> Visit) const
{
    FSweptGround Ground(Sweep);
    const auto Consider = [&](std::span<const uint32> Items)
    {
        for (const uint32 Item : Items)
        {
            if (Ground.Touches(Footprints[Item]))
            {
                Visit(Item);
                Ground = FSweptGround(Sweep);
            }
        }
    };
    for (const int32 Index : CoarsestFirst)
    {
        if ((Levels[Index].Kind & Kinds) != 0)
        {
            SearchLevel(Levels[Index], Sweep, Consider);
        }
    }
}

template <class F>
void FShapeGrid::SearchLevel(const FLevel& Level, const FSweep& Sweep, const F& Consider)
{
    // Even the shortest sweep may have four cells around it.
    const double LookUpsWorthMaking = static_cast<double>(Level.Items.size()) / FootprintsPerLookUp;
    if (LookUpsWorthMaking <= 4)
    {
        return Consider(Level.Items);
    }
    const FSweptCells Swept(Sweep, Level.CellSize, Level.Widest);
    const auto [LowColumn, LowRow] = Swept.Orient(Level.Low);
    const auto [HighColumn, HighRow] = Swept.Orient(Level.High);
    const int32 First = std::max(Swept.GetColumns().first, LowColumn);
    const int32 Last = std::min(Swept.GetColumns().second, HighColumn);
    if ((Last - First + 1.0) * std::min(Swept.GetMaxRows(), HighRow - LowRow + 1.0) > LookUpsWorthMaking)
    {
        return Consider(Level.Items);
    }
    for (int32 Step = 0; Step <= Last - First; ++Step)
    {
        const int32 Column = Swept.IsBackwards() ? Last - Step : First + Step;
        const auto [FirstRow, LastRow] = Swept.GetRows(Column);
        if (FirstRow > LastRow && Step > 0)
        {
            return;
        }
        for (int32 Row = std::max(FirstRow, LowRow); Row <= std::min(LastRow, HighRow); ++Row)
        {
            if (const auto Found = Level.Cells.find(Swept.Orient({Column, Row})); Found != Level.Cells.end())
            {
                Consider(Found->second);
            }
        }
    }
}
}
