#pragma once

#include "Display.h"
#include "MapPane.h"
#include "TablePane.h"

#include <Troupe/Internal/Time.h>

#include <optional>

namespace Troupe
{
/// A map and a table of the mirror world, filling the terminal.
class FLiveView final : public FDisplay
{
public:
    explicit FLiveView(const FClient& InClient) : Client(InClient) {}

    bool Update() override;
    bool IsRealTime() const override { return true; }

private:
    bool HandleKeys();
    void MeasureBandwidth();
    FStyledLine DrawHeader(int32 Columns) const;
    std::vector<FStyledLine> DrawPanes(FScreenSize Size);
    FStyledLine DrawFooter(int32 Columns) const;

    const FClient& Client;
    /// Taken at the first update, so that a client that cannot join never touches the screen.
    std::optional<FTerminal> Terminal;
    FMapPane Map;
    FTablePane Table;
    FTime NextDraw;

    FTime MeasuredAt;
    uint64 MeasuredBytes = 0;
    double BytesPerSecond = 0;
};
}
