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

double GetGap(double Value, double Low, double High)
{
    return std::max({Low - Value, Value - High, 0.0});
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
    const double Reach = std::sqrt(LeaveSquared) + 1.0;
    const auto LevelIndex = static_cast<uint8>(std::clamp(std::ilogb(Reach) - FinestExponent, 0, NumLevels - 1));
    FLevel& Level = Levels[LevelIndex];
    Level.Reach = std::max(Level.Reach, Reach);

    const FEntry Entry{Location, EnterSquared, LeaveSquared, Actor};
    const uint64 Key = Level.GetKey(Location);
    FWhere& Where = Whereabouts[Actor];
    if (Where.Level == LevelIndex && Where.Key == Key)
    {
        Level.Cells[Key][Where.Position] = Entry;
        return;
    }
    Remove(Actor);
    FCell& Cell = Level.Cells[Key];
    Where = {Key, static_cast<uint32>(Cell.size()), LevelIndex};
    Cell.push_back(Entry);
    if (++Level.NumActors > Levels[BusiestLevel].NumActors)
    {
        BusiestLevel = LevelIndex;
    }
}

void FGrid::Remove(FActorIndex Actor)
{
    if (Actor >= Whereabouts.size() || Whereabouts[Actor].Level >= NumLevels)
    {
        return;
    }
    const FWhere Where = Whereabouts[Actor];
    FLevel& Level = Levels[Where.Level];
    FCell& Cell = Level.Cells[Where.Key];
    Cell[Where.Position] = Cell.back();
    Whereabouts[Cell.back().Actor].Position = Where.Position;
    Cell.pop_back();
    if (Cell.empty())
    {
        Level.Cells.erase(Where.Key);
    }
    --Level.NumActors;
    Whereabouts[Actor] = {};
}

void FGrid::Query(const FVector& Low, const FVector& High, std::vector<FCandidate>& OutCandidates) const
{
    OutCandidates.clear();
    const auto Visit = [&](const FCell& Cell)
    {
        for (const FEntry& Entry : Cell)
        {
            const double GapX = GetGap(Entry.Location.X, Low.X, High.X);
            const double GapY = GetGap(Entry.Location.Y, Low.Y, High.Y);
            if (static_cast<float>(GapX * GapX + GapY * GapY) <= Entry.LeaveSquared)
            {
                const FVector Offset = Entry.Location - Low;
                OutCandidates.push_back({static_cast<float>(Offset.X), static_cast<float>(Offset.Y),
                                         static_cast<float>(Offset.Z), Entry.EnterSquared, Entry.LeaveSquared,
                                         Entry.Actor});
            }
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
}
}
