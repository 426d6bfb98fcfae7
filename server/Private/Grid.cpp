#include "Grid.h"

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
constexpr double WorldEdge = 2147483648.0;
/// The cells of the levels are from 2^6 to 2^32 cm wide. An actor's distance spans one or two of its level's cells.
constexpr int32 FinestExponent = 6;
constexpr int32 NumLevels = 27;

uint64 MakeKey(uint32 Column, uint32 Row)
{
    return uint64{Row} << 32 | Column;
}

/// How far a value lies outside the range from 0 to `Size`.
double GetGap(double Value, double Size)
{
    return (std::abs(Value) + std::abs(Value - Size) - Size) / 2;
}
}

std::vector<FGrid::FLevel> FGrid::MakeLevels()
{
    std::vector<FLevel> Result(NumLevels);
    for (int32 Level = 0; Level < NumLevels; ++Level)
    {
        Result[Level].CellsPerUnit = std::ldexp(1.0, -(FinestExponent + Level));
    }
    return Result;
}

uint32 FGrid::FLevel::GetCoordinate(double Value) const
{
    return static_cast<uint32>((std::clamp(Value, -WorldEdge, WorldEdge) + WorldEdge) * CellsPerUnit);
}

uint64 FGrid::FLevel::GetKey(const FVector& Location) const
{
    return MakeKey(GetCoordinate(Location.X), GetCoordinate(Location.Y));
}

FVector FGrid::Confine(const FVector& Location)
{
    const auto ConfineAxis = [](double Value)
    { return std::isnan(Value) ? 0 : std::clamp(Value, -WorldEdge, WorldEdge); };
    return {ConfineAxis(Location.X), ConfineAxis(Location.Y), ConfineAxis(Location.Z)};
}

void FGrid::Place(FActorIndex Actor, const FVector& Location, float EnterSquared, float LeaveSquared)
{
    Whereabouts.resize(std::max<size_t>(Whereabouts.size(), Actor + 1));
    const FEntry Entry{Location, EnterSquared, LeaveSquared, Actor};
    const FWhere& Where = Whereabouts[Actor];
    if (Where.Entry != nullptr && Where.Entry->LeaveSquared == LeaveSquared &&
        Where.Key == Levels[Where.Level].GetKey(Location))
    {
        *Where.Entry = Entry;
        return;
    }
    Remove(Actor);
    Insert(Entry);
}

void FGrid::Insert(const FEntry& Entry)
{
    const double Reach = std::sqrt(Entry.LeaveSquared) + 1.0;
    const auto LevelIndex = static_cast<uint8>(std::clamp(std::ilogb(Reach) - FinestExponent, 0, NumLevels - 1));
    FLevel& Level = Levels[LevelIndex];
    Level.Reach = std::max(Level.Reach, Reach);
    if (++Level.NumActors > Levels[BusiestLevel].NumActors)
    {
        BusiestLevel = LevelIndex;
    }

    const uint64 Key = Level.GetKey(Entry.Location);
    FCell& Cell = Level.Cells[Key];
    if (Cell.empty() && !SpareCells.empty())
    {
        Cell = std::move(SpareCells.back());
        SpareCells.pop_back();
    }
    const size_t FirstMoved = Cell.size() < Cell.capacity() ? Cell.size() : 0;
    Cell.push_back(Entry);
    for (FEntry& Moved : std::span(Cell).subspan(FirstMoved))
    {
        Whereabouts[Moved.Actor] = {Key, &Moved, LevelIndex};
    }
}

void FGrid::Remove(FActorIndex Actor)
{
    if (Actor >= Whereabouts.size() || Whereabouts[Actor].Entry == nullptr)
    {
        return;
    }
    const FWhere Where = Whereabouts[Actor];
    FLevel& Level = Levels[Where.Level];
    FCell& Cell = Level.Cells[Where.Key];
    *Where.Entry = Cell.back();
    Whereabouts[Cell.back().Actor].Entry = Where.Entry;
    Cell.pop_back();
    if (Cell.empty())
    {
        SpareCells.push_back(std::move(Cell));
        Level.Cells.erase(Where.Key);
    }
    --Level.NumActors;
    Whereabouts[Actor] = {};
}

std::span<const FGrid::FCandidate> FGrid::Query(const FVector& Low, const FVector& High,
                                                std::vector<FCandidate>& Memory) const
{
    const FVector Size = High - Low;
    size_t Count = 0;
    const auto Visit = [&](const FCell& Cell)
    {
        Memory.resize(std::max(Memory.size(), Count + Cell.size()));
        // Without branches, because no predictor can guess who is in range.
        for (const FEntry& Entry : Cell)
        {
            const FVector Offset = Entry.Location - Low;
            const double GapX = GetGap(Offset.X, Size.X);
            const double GapY = GetGap(Offset.Y, Size.Y);
            Memory[Count] = {static_cast<float>(Offset.X), static_cast<float>(Offset.Y), static_cast<float>(Offset.Z),
                             Entry.EnterSquared,           Entry.LeaveSquared,           Entry.Actor};
            Count += static_cast<float>(GapX * GapX + GapY * GapY) <= Entry.LeaveSquared ? 1 : 0;
        }
    };

    for (const FLevel& Level : Levels)
    {
        if (Level.Cells.empty())
        {
            continue;
        }
        const uint32 Left = Level.GetCoordinate(Low.X - Level.Reach);
        const uint32 Right = Level.GetCoordinate(High.X + Level.Reach);
        const uint32 Bottom = Level.GetCoordinate(Low.Y - Level.Reach);
        const uint32 Top = Level.GetCoordinate(High.Y + Level.Reach);
        if (uint64{Right - Left + 1} * (Top - Bottom + 1) > Level.Cells.size())
        {
            std::ranges::for_each(Level.Cells, [&](const auto& Pair) { Visit(Pair.second); });
            continue;
        }
        for (uint32 Row = Bottom; Row <= Top; ++Row)
        {
            for (uint32 Column = Left; Column <= Right; ++Column)
            {
                if (const auto Found = Level.Cells.find(MakeKey(Column, Row)); Found != Level.Cells.end())
                {
                    Visit(Found->second);
                }
            }
        }
    }
    return std::span(Memory).first(Count);
}
}
