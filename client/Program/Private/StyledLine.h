#pragma once

#include <Troupe/Hud/TerminalHud.h>

#include <string>
#include <string_view>

namespace Troupe
{
enum class EStyle : uint8
{
    Plain,
    Faint,
    Bold,
    Banner,
    Alarm,
    Self,
    // The rest tell classes apart.
    Cyan,
    Green,
    Magenta,
    Blue,
    Red,
};

EStyle ToStyle(EHudColor Color);

/// One row of a terminal, of a fixed width. It is the only way for text to reach the screen, and whatever the text
/// holds, it cannot command the terminal or spill out of the row.
class FStyledLine
{
public:
    explicit FStyledLine(int32 Columns) : Room(Columns) {}

    /// Adds as much as fits.
    FStyledLine& Add(std::string_view Text, EStyle Style = EStyle::Plain);
    /// Takes up exactly that many columns, or the rest of the row if that is less.
    FStyledLine& AddField(std::string_view Text, int32 Columns, EStyle Style = EStyle::Plain);
    /// `Other` must fit.
    FStyledLine& Add(const FStyledLine& Other);
    int32 GetRoom() const { return Room; }

    /// The bytes to send, padded to the full width.
    std::string Render() const;

private:
    /// Returns the columns that it took.
    int32 Append(std::string_view Text, int32 MaxColumns, EStyle Style);

    std::string Bytes;
    int32 Room;
    int32 Used = 0;
    EStyle CurrentStyle = EStyle::Plain;
};
}
