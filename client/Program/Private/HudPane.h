#pragma once

#include "StyledLine.h"

#include <vector>

namespace Troupe
{
/// Collects what a HUD prints.
class FHudPane final : public IHudPane
{
public:
    explicit FHudPane(int32 Rows) : Lines(Rows, FStyledLine(Columns)) {}

    IHudPane& Print(const FString& Text, EHudColor Color, int32 Width) override
    {
        if (GetLinesLeft() > 0)
        {
            Width > 0 ? Lines[Row].AddField(Text.View(), Width, ToStyle(Color))
                      : Lines[Row].Add(Text.View(), ToStyle(Color));
        }
        return *this;
    }

    void EndLine() override { Row += GetLinesLeft() > 0 ? 1 : 0; }
    int32 GetLinesLeft() const override { return static_cast<int32>(Lines.size()) - Row; }

    const std::vector<FStyledLine>& GetLines() const { return Lines; }

private:
    std::vector<FStyledLine> Lines;
    int32 Row = 0;
};
}
