#include "LiveView.h"

#include <Troupe/Internal/Process.h>

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

namespace Troupe
{
namespace
{
using namespace std::chrono_literals;

constexpr FDuration DrawInterval = 45ms;
constexpr int32 MinColumnsSideBySide = 130;
constexpr int32 MinRowsWithMap = 10;
constexpr double ZoomStep = 1.5;
}

bool FLiveView::Update()
{
    if (!Terminal)
    {
        Terminal.emplace();
    }
    if (Now() < NextDraw)
    {
        return true;
    }
    NextDraw = Now() + DrawInterval;
    MeasureBandwidth();

    const FScreenSize Size = Terminal->GetSize();
    std::vector<FStyledLine> Lines = DrawPanes({Size.Columns, std::max(1, Size.Rows - 2)});
    Lines.insert(Lines.begin(), DrawHeader(Size.Columns));
    Lines.push_back(DrawFooter(Size.Columns));
    Terminal->Draw(Size, Lines);
    return HandleKeys();
}

bool FLiveView::HandleKeys()
{
    for (const char Key : absl::StrReplaceAll(Terminal->ReadKeys(), {{"\x1b[A", "k"}, {"\x1b[B", "j"}}))
    {
        switch (Key)
        {
        case 'q':
        case 'Q': return false;
        case '+':
        case '=': Map.Zoom(ZoomStep); break;
        case '-': Map.Zoom(1 / ZoomStep); break;
        case 'j': Table.Scroll(1); break;
        case 'k': Table.Scroll(-1); break;
        default: break;
        }
    }
    return true;
}

void FLiveView::MeasureBandwidth()
{
    if (const FDuration Elapsed = Now() - MeasuredAt; Elapsed >= 1s)
    {
        const uint64 Bytes = Client.GetStats().BytesReceived;
        BytesPerSecond = (Bytes - MeasuredBytes) / ToSeconds(Elapsed);
        MeasuredBytes = Bytes;
        MeasuredAt += Elapsed;
    }
}

FStyledLine FLiveView::DrawHeader(int32 Columns) const
{
    const FClientStats Stats = Client.GetStats();
    FStyledLine Line(Columns);
    if (Client.GetState() == EClientState::Reconnecting)
    {
        Line.Add(" reconnecting ", EStyle::Alarm);
    }
    if (Stats.MirrorMismatches > 0)
    {
        Line.Add(absl::StrFormat(" %d mismatches ", Stats.MirrorMismatches), EStyle::Alarm);
    }
    std::string Text =
        absl::StrFormat(" %s │ tick %d │ %d actors │ %.1f kB/s │ %d checks", Client.GetGameName(),
                        Client.GetServerTick(), Client.GetNumMirrors(), BytesPerSecond / 1000, Stats.MirrorChecks);
    if (Stats.RoundTripSeconds > 0)
    {
        absl::StrAppendFormat(&Text, " │ round trip %.0f ms", Stats.RoundTripSeconds * 1000);
    }
    return Line.AddField(Text, Columns, EStyle::Banner);
}

std::vector<FStyledLine> FLiveView::DrawPanes(FScreenSize Size)
{
    const FScene Scene(Client);
    if (Size.Rows < MinRowsWithMap)
    {
        return Table.Draw(Scene, Size);
    }
    if (Size.Columns < MinColumnsSideBySide)
    {
        const int32 TableRows = Size.Rows / 3;
        std::vector<FStyledLine> Lines = Map.Draw(Scene, {Size.Columns, Size.Rows - TableRows});
        std::ranges::move(Table.Draw(Scene, {Size.Columns, TableRows}), std::back_inserter(Lines));
        return Lines;
    }

    const int32 MapColumns = std::min(2 * Size.Rows, Size.Columns * 2 / 5);
    const std::vector<FStyledLine> Left = Map.Draw(Scene, {MapColumns, Size.Rows});
    const std::vector<FStyledLine> Right = Table.Draw(Scene, {Size.Columns - MapColumns - 1, Size.Rows});
    std::vector<FStyledLine> Lines(Size.Rows, FStyledLine(Size.Columns));
    for (int32 Row = 0; Row < Size.Rows; ++Row)
    {
        Lines[Row].Add(Left[Row]).Add("│", EStyle::Faint).Add(Right[Row]);
    }
    return Lines;
}

FStyledLine FLiveView::DrawFooter(int32 Columns) const
{
    FStyledLine Line(Columns);
    for (const auto& [Keys, Action] : {std::pair{" q", " quit "}, {" + -", " zoom "}, {" ↑ ↓", " scroll   "}})
    {
        Line.Add(Keys, EStyle::Bold).Add(Action, EStyle::Faint);
    }
    return Line.Add(Terminal->GetLastLogLine());
}
}
