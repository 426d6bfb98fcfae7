#include "ShapeGrid.h"

#include <algorithm>

namespace Troupe::Internal
{
namespace
{
constexpr double FinestShapeCell = 512;

/// Coordinates are within a few times MaxSceneDistance, so the result fits.
int32 ToShapeCell(double Coordinate, double CellSize)
{
    return static_cast<int32>(std::floor(Coordinate / CellSize));
}

/// The cells around a sweep, as columns along the axis that it moves most on.
class FSweptCells
{
public:
    FSweptCells(const FSweep& InSweep, double InCellSize)
        : bAlongY(std::abs(InSweep.Direction.Y) > std::abs(InSweep.Direction.X)), Sweep(InSweep), CellSize(InCellSize),
          // An item reaches half a cell from its centre. The centimetre is for rounding.
          Margin(Sweep.Radius + CellSize / 2 + 1), Along(bAlongY ? &FVector::Y : &FVector::X),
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

void FShapeGrid::Place(uint32 Item, const FFootprintRect& Footprint)
{
    const double Width = std::max(Footprint.MaxX - Footprint.MinX, Footprint.MaxY - Footprint.MinY);
    int32 Index = 0;
    double CellSize = FinestShapeCell;
    for (; CellSize < Width; ++Index)
    {
        CellSize *= 2;
    }
    const FCellKey Key{ToShapeCell((Footprint.MinX + Footprint.MaxX) / 2, CellSize),
                       ToShapeCell((Footprint.MinY + Footprint.MaxY) / 2, CellSize)};
    Spots.resize(std::max<size_t>(Spots.size(), Item + 1));
    if (Spots[Item].Level == Index && Spots[Item].Key == Key)
    {
        return;
    }
    Remove(Item);
    Levels.resize(std::max<size_t>(Levels.size(), Index + 1));
    FLevel& Level = Levels[Index];
    if (Level.Cells.empty())
    {
        Level.Low = Level.High = Key;
    }
    Level.Low = {std::min(Level.Low.first, Key.first), std::min(Level.Low.second, Key.second)};
    Level.High = {std::max(Level.High.first, Key.first), std::max(Level.High.second, Key.second)};
    FCell& Cell = Level.Cells[Key];
    Spots[Item] = {Index, Key, static_cast<uint32>(Cell.size())};
    Cell.push_back(Item);
}

void FShapeGrid::Remove(uint32 Item)
{
    if (Item >= Spots.size() || Spots[Item].Level < 0)
    {
        return;
    }
    FSpot& Spot = Spots[Item];
    auto& Cells = Levels[std::exchange(Spot.Level, -1)].Cells;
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

void FShapeGrid::Search(const FSweep& Sweep, absl::FunctionRef<void(uint32 Item)> Visit) const
{
    // Large things first: they are few, and the likeliest to cut a trace short.
    for (auto Index = static_cast<int32>(Levels.size()); Index-- > 0;)
    {
        if (!Levels[Index].Cells.empty())
        {
            SearchLevel(Levels[Index], std::ldexp(FinestShapeCell, Index), Sweep, Visit);
        }
    }
}

void FShapeGrid::SearchLevel(const FLevel& Level, double CellSize, const FSweep& Sweep,
                             absl::FunctionRef<void(uint32 Item)> Visit)
{
    const FSweptCells Swept(Sweep, CellSize);
    const auto [LowColumn, LowRow] = Swept.Orient(Level.Low);
    const auto [HighColumn, HighRow] = Swept.Orient(Level.High);
    const int32 First = std::max(Swept.GetColumns().first, LowColumn);
    const int32 Last = std::min(Swept.GetColumns().second, HighColumn);

    // Twice, since a cell that is looked up is mostly empty, and costs less than one that is in use.
    if ((Last - First + 1.0) * std::min(Swept.GetMaxRows(), HighRow - LowRow + 1.0) > 2.0 * Level.Cells.size())
    {
        for (const auto& [Key, Cell] : Level.Cells)
        {
            const auto [Column, Row] = Swept.Orient(Key);
            if (const auto [FirstRow, LastRow] = Swept.GetRows(Column); Row >= FirstRow && Row <= LastRow)
            {
                std::ranges::for_each(Cell, Visit);
            }
        }
        return;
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
                std::ranges::for_each(Found->second, Visit);
            }
        }
    }
}
}
