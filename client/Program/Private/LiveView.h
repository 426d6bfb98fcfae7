#pragma once

#include "Display.h"
#include "KeyDecoder.h"
#include "MapPane.h"
#include "TablePane.h"

#include <Troupe/Internal/Time.h>

#include <optional>

namespace Troupe
{
/// A map and a table of the mirror world, filling the terminal. If the program has a HUD for the server's game, that
/// takes the keys, and its status takes the table's place.
class FLiveView final : public FDisplay, private IMirrorListener
{
public:
    FLiveView(FClient& InClient, FTranslations InTranslations, std::vector<std::string> InCaptions);
    ~FLiveView() override;

    bool Update() override;
    bool IsRealTime() const override { return true; }

private:
    void OnJoined() override;
    bool HandleKeys();
    void MeasureBandwidth();
    FStyledLine DrawHeader(int32 Columns) const;
    std::vector<FStyledLine> DrawPanes(FScreenSize Size);
    FStyledLine DrawFooter(int32 Columns) const;

    FClient& Client;
    FTranslations Translations;
    const std::vector<std::string> Captions;
    /// Rooted in the client's world. Null if there is none.
    UTerminalHud* Hud = nullptr;
    bool bShowTable = true;
    FTime HudTickedAt;

    /// Taken at the first update, so that a client that cannot join never touches the screen.
    std::optional<FTerminal> Terminal;
    FKeyDecoder Keys;
    FMapPane Map;
    FTablePane Table;
    FTime NextDraw;

    FTime MeasuredAt;
    uint64 MeasuredBytes = 0;
    double BytesPerSecond = 0;
};
}
