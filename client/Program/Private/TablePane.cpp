#include "TablePane.h"

#include <absl/strings/str_format.h>

#include <algorithm>

namespace Troupe
{
namespace
{
constexpr int32 MaxClassColumns = 24;
constexpr int32 Gap = 2;

std::string GetIdText(const FSceneActor& Actor)
{
    return std::to_string(static_cast<uint64>(Actor.Mirror->GetId()));
}

/// A null is mostly a reference that the client may not follow, and is not worth the room.
void AddProperties(FStyledLine& Line, const std::string& Prefix, const FValue& Object)
{
    for (const auto& [Name, Value] : Object["properties"].AsObject())
    {
        if (Line.GetRoom() > 0 && !Value.IsNull())
        {
            const bool bFloat = Value.GetKind() == FValue::EKind::Float;
            Line.Add(Prefix + Name + " ", EStyle::Faint)
                .Add(bFloat ? absl::StrFormat("%g", Value.AsDouble()) : Value.ToJson())
                .Add("  ");
        }
    }
}

void AddState(FStyledLine& Line, const FValue& Actor)
{
    AddProperties(Line, "", Actor);
    if (const FValue* Components = Actor.Find("components"))
    {
        for (const auto& [Name, Component] : Components->AsObject())
        {
            AddProperties(Line, Name + ".", Component);
        }
    }
}
}

std::vector<FStyledLine> FTablePane::Draw(const FScene& Scene, FScreenSize Size)
{
    int32 IdColumns = 2;
    int32 ClassColumns = 5;
    for (const FSceneActor& Actor : Scene.Actors)
    {
        IdColumns = std::max<int32>(IdColumns, GetIdText(Actor).size());
        ClassColumns = std::clamp<int32>(Actor.Mirror->GetClassName().size(), ClassColumns, MaxClassColumns);
    }

    std::vector<FStyledLine> Lines(Size.Rows, FStyledLine(Size.Columns));
    Lines[0]
        .Add("   ")
        .AddField("ID", IdColumns + Gap, EStyle::Bold)
        .AddField("CLASS", ClassColumns, EStyle::Bold)
        .Add("     AWAY  PROPERTIES", EStyle::Bold);

    const int32 Count = static_cast<int32>(Scene.Actors.size());
    FirstRow = std::clamp(FirstRow, 0, std::max(0, Count - (Size.Rows - 1)));
    for (int32 Row = 1; Row < Size.Rows && FirstRow + Row <= Count; ++Row)
    {
        const FSceneActor& Actor = Scene.Actors[FirstRow + Row - 1];
        Lines[Row]
            .Add(" ")
            .AddField(Actor.Symbol, Gap, Actor.Style)
            .AddField(GetIdText(Actor), IdColumns + Gap, EStyle::Faint)
            .AddField(Actor.Mirror->GetClassName(), ClassColumns, Actor.Style)
            .Add(Actor.bPlaced ? absl::StrFormat(" %6.1f m  ", Actor.Offset.Size2D() / 100) : std::string(11, ' '));
        AddState(Lines[Row], Actor.Mirror->ToValue());
    }
    return Lines;
}
}
