#include "LiveView.h"

#include "HudPane.h"

#include <Troupe/Internal/ClientAccess.h>
#include <Troupe/Internal/Games.h>
#include <Troupe/Internal/Process.h>

#include <absl/strings/str_format.h>

namespace Troupe
{
namespace
{
using namespace std::chrono_literals;

constexpr FDuration DrawInterval = 45ms;
constexpr int32 MinColumnsSideBySide = 130;
constexpr int32 MinRowsWithMap = 10;
constexpr int32 MinMapColumns = 20;
constexpr double ZoomStep = 1.5;

std::vector<FStyledLine> JoinPanes(const std::vector<FStyledLine>& Left, const std::vector<FStyledLine>& Right,
                                   FScreenSize Size)
{
    std::vector<FStyledLine> Lines(Size.Rows, FStyledLine(Size.Columns));
    for (int32 Row = 0; Row < Size.Rows; ++Row)
    {
        Lines[Row].Add(Left[Row]).Add("│", EStyle::Faint).Add(Right[Row]);
    }
    return Lines;
}
}

FLiveView::FLiveView(FClient& InClient, FTranslations InTranslations, std::vector<std::string> InCaptions)
    : Client(InClient), Translations(std::move(InTranslations)), Captions(std::move(InCaptions))
{
    Client.SetListener(this);
}

FLiveView::~FLiveView()
{
    Client.SetListener(nullptr);
}

void FLiveView::OnJoined()
{
    // With a listener, the client would describe every change.
    Client.SetListener(nullptr);
    const std::vector<FGame> Games = GetLinkedGames().Games;
    const auto Game = std::ranges::find(Games, Client.GetGameName(), &FGame::Name);
    if (Game != Games.end() && Game->Hud != nullptr)
    {
        FClientAccess::SetTypedMirrors(Client, true);
        Hud = NewObject<UTerminalHud>(&Client.GetWorld(), Game->Hud);
        Hud->AddToRoot();
        Hud->HudClient = &Client;
        HudTickedAt = Now();
        bShowTable = false;
        Map.SetRadius(Hud->MapRadius);
    }
}

bool FLiveView::Update()
{
    if (!Terminal)
    {
        Terminal.emplace();
    }
    const FTranslationScope Language(Translations);
    if (!HandleKeys())
    {
        return false;
    }
    if (Hud != nullptr)
    {
        const FTime Previous = std::exchange(HudTickedAt, Now());
        Hud->Tick(static_cast<float>(ToSeconds(HudTickedAt - Previous)));
    }
    if (Now() < NextDraw)
    {
        return true;
    }
    NextDraw = Now() + DrawInterval;
    MeasureBandwidth();

    const FScreenSize Size = Terminal->GetSize();
    const int32 CaptionRows = std::min(static_cast<int32>(Captions.size()), Size.Rows / 4);
    std::vector<FStyledLine> Lines = DrawPanes({Size.Columns, std::max(1, Size.Rows - 2 - CaptionRows)});
    Lines.insert(Lines.begin(), DrawHeader(Size.Columns));
    for (int32 Row = 0; Row < CaptionRows; ++Row)
    {
        Lines.emplace_back(Size.Columns).Add(" ").Add(Captions[Row]);
    }
    Lines.push_back(DrawFooter(Size.Columns));
    Terminal->Draw(Size, Lines);
    return true;
}

bool FLiveView::HandleKeys()
{
    for (const std::string& Key : Keys.Decode(Terminal->ReadKeys()))
    {
        if (Key == "q" || Key == "Q")
        {
            return false;
        }
        if (Key == "+" || Key == "=" || Key == "-")
        {
            Map.Zoom(Key == "-" ? 1 / ZoomStep : ZoomStep);
        }
        else if (Key == "Tab")
        {
            bShowTable = !bShowTable || Hud == nullptr;
        }
        else if (bShowTable && (Key == "Up" || Key == "k" || Key == "Down" || Key == "j"))
        {
            Table.Scroll(Key == "Up" || Key == "k" ? -1 : 1);
        }
        else if (Hud != nullptr)
        {
            Hud->OnKey(Key);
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
    std::string Text = absl::StrFormat(" %s │ tick %d │ %d actors │ %.1f kB/s │ ", Client.GetGameName(),
                                       Client.GetServerTick(), Client.GetNumMirrors(), BytesPerSecond / 1000);
    Text += bShowTable ? absl::StrFormat("%d checks", Stats.MirrorChecks)
                       : absl::StrFormat("%d corrections", Stats.Corrections);
    if (Stats.RoundTripSeconds > 0)
    {
        absl::StrAppendFormat(&Text, " │ round trip %.0f ms", Stats.RoundTripSeconds * 1000);
    }
    return Line.AddField(Text, Columns, EStyle::Banner);
}

std::vector<FStyledLine> FLiveView::DrawPanes(FScreenSize Size)
{
    const FScene Scene(Client);
    if (!bShowTable)
    {
        const int32 MapColumns = Size.Columns - IHudPane::Columns - 1;
        if (MapColumns < MinMapColumns)
        {
            return Map.Draw(Scene, Size, Hud);
        }
        FHudPane Status(Size.Rows);
        Hud->DrawStatus(Status);
        return JoinPanes(Map.Draw(Scene, {MapColumns, Size.Rows}, Hud), Status.GetLines(), Size);
    }
    if (Size.Rows < MinRowsWithMap)
    {
        return Table.Draw(Scene, Size);
    }
    if (Size.Columns < MinColumnsSideBySide)
    {
        const int32 TableRows = Size.Rows / 3;
        std::vector<FStyledLine> Lines = Map.Draw(Scene, {Size.Columns, Size.Rows - TableRows}, Hud);
        std::ranges::move(Table.Draw(Scene, {Size.Columns, TableRows}), std::back_inserter(Lines));
        return Lines;
    }

    const int32 MapColumns = std::min(2 * Size.Rows, Size.Columns * 2 / 5);
    return JoinPanes(Map.Draw(Scene, {MapColumns, Size.Rows}, Hud),
                     Table.Draw(Scene, {Size.Columns - MapColumns - 1, Size.Rows}), Size);
}

FStyledLine FLiveView::DrawFooter(int32 Columns) const
{
    FStyledLine Line(Columns);
    const auto AddHint = [&](const char* Key, const char* Action)
    { Line.Add(Key, EStyle::Bold).Add(Action, EStyle::Faint); };
    AddHint(" q", " quit ");
    AddHint(" + -", " zoom ");
    if (Hud != nullptr)
    {
        AddHint(" Tab", bShowTable ? " status " : " actors ");
    }
    if (bShowTable)
    {
        AddHint(" ↑ ↓", " scroll ");
    }
    return Line.Add("  ").Add(Terminal->GetLastLogLine());
}
}
