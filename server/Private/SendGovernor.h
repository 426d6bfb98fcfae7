#pragma once

#include <Troupe/Server/ServerSettings.h>

namespace Troupe
{
/// Decides what share of the connections each tick serves, so that a server with too much to send keeps its step.
///
/// It judges spells of about half a second, each without its longest tick, since one hitch is caught up on anyway. It
/// engages only when ticks keep overrunning, and then aims lower than that, so it does not flap at the edge.
class FSendGovernor
{
public:
    explicit FSendGovernor(const FServerSettings& Settings);

    /// `BusySeconds` is all that the last tick took. `SendSeconds` is the part of it that shrinks with the share.
    void NoteTick(double BusySeconds, double SendSeconds);

    /// From MinSendRate / TickRate to 1.
    double GetShare() const { return Share; }
    /// From the first lowering until the share has been back at 1 for a while.
    bool IsOverloaded() const { return bOverloaded; }

private:
    /// In steps.
    struct FCost
    {
        double Busy = 0;
        double Send = 0;
    };

    struct FSpell
    {
        int32 Ticks = 0;
        double Steps = 0;
        FCost Total;
        FCost Longest;
    };

    void Judge(const FCost& Mean);
    double FindShareThatFits(const FCost& Mean) const;

    const double TickRate;
    const double MinShare;
    FSpell Spell;
    /// Spells in a row that speak for entering the overload, or for leaving it.
    int32 Streak = 0;
    double Share = 1;
    bool bOverloaded = false;
};
}
