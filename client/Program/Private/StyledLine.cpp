#include "StyledLine.h"

#include <Troupe/Internal/Log.h>

#include <algorithm>
#include <clocale>
#include <cwchar>

namespace Troupe
{
namespace
{
constexpr std::string_view StyleCodes[] = {"\x1b[m",         "\x1b[0;90m",   "\x1b[0;1m",  "\x1b[0;1;7m",
                                           "\x1b[0;1;7;31m", "\x1b[0;1;33m", "\x1b[0;36m", "\x1b[0;32m",
                                           "\x1b[0;35m",     "\x1b[0;94m",   "\x1b[0;31m"};

struct FCharacter
{
    size_t Bytes;
    int32 Columns;
};

/// In UTF-8, whatever the user's locale, and without changing the locale that game code sees.
FCharacter MeasureFirst(std::string_view Text)
{
    static const locale_t Utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t Previous = uselocale(Utf8);
    wchar_t Character = 0;
    std::mbstate_t State{};
    const size_t Bytes = std::mbrtowc(&Character, Text.data(), Text.size(), &State);
    const int Columns = wcwidth(Character);
    uselocale(Previous);
    return {Bytes <= Text.size() ? Bytes : 1, Columns >= 0 ? Columns : 1};
}
}

EStyle ToStyle(EHudColor Color)
{
    switch (Color)
    {
    case EHudColor::Faint: return EStyle::Faint;
    case EHudColor::Bold: return EStyle::Bold;
    case EHudColor::Yellow: return EStyle::Self;
    case EHudColor::Cyan: return EStyle::Cyan;
    case EHudColor::Green: return EStyle::Green;
    case EHudColor::Magenta: return EStyle::Magenta;
    case EHudColor::Blue: return EStyle::Blue;
    case EHudColor::Red: return EStyle::Red;
    default: return EStyle::Plain;
    }
}

FStyledLine& FStyledLine::Add(std::string_view Text, EStyle Style)
{
    Append(Text, Room, Style);
    return *this;
}

FStyledLine& FStyledLine::AddField(std::string_view Text, int32 Columns, EStyle Style)
{
    Columns = std::clamp(Columns, 0, Room);
    const int32 Padding = Columns - Append(Text, Columns, Style);
    return Add(std::string(Padding, ' '), Style);
}

FStyledLine& FStyledLine::Add(const FStyledLine& Other)
{
    Bytes += Other.Render();
    Used += Other.Used + Other.Room;
    Room -= Other.Used + Other.Room;
    CurrentStyle = EStyle::Plain;
    return *this;
}

std::string FStyledLine::Render() const
{
    const std::string Reset(StyleCodes[0]);
    return Reset + Bytes + Reset + std::string(Room, ' ');
}

int32 FStyledLine::Append(std::string_view Text, int32 MaxColumns, EStyle Style)
{
    if (Style != CurrentStyle)
    {
        CurrentStyle = Style;
        Bytes += StyleCodes[static_cast<size_t>(Style)];
    }

    // A string of a megabyte, or a flood of combining marks, costs no more than what could be seen of it.
    constexpr size_t MaxBytesPerColumn = 16;
    const std::string Safe = Printable(Text.substr(0, MaxBytesPerColumn * MaxColumns));
    int32 Columns = 0;
    for (std::string_view Rest = Safe; !Rest.empty();)
    {
        const FCharacter Character = MeasureFirst(Rest);
        if (Columns + Character.Columns > MaxColumns)
        {
            break;
        }
        Bytes += Rest.substr(0, Character.Bytes);
        Columns += Character.Columns;
        Rest.remove_prefix(Character.Bytes);
    }
    Used += Columns;
    Room -= Columns;
    return Columns;
}
}
