#include "SendGovernor.h"

#include <algorithm>
#include <utility>

namespace Troupe
{
namespace
{
constexpr double SpellSeconds = 0.5;
constexpr int32 MinSpellTicks = 4;
constexpr int32 SpellsToEnter = 2;
constexpr int32 SpellsToLeave = 4;
/// Of a step. The rest absorbs uneven ticks.
constexpr double TargetLoad = 0.9;
/// Of a step. With less to gain, it is the game that is slow, and starving the players would not help it.
constexpr double MinWorthwhileLoad = 0.05;
/// The share falls at once, and rises by at most this factor in a spell.
constexpr double MaxRise = 1.25;
}

FSendGovernor::FSendGovernor(const FServerSettings& Settings)
    : TickRate(Settings.TickRate), MinShare(std::min(Settings.MinSendRate / Settings.TickRate, 1.0))
{
}

void FSendGovernor::NoteTick(double BusySeconds, double SendSeconds)
{
    const FCost Cost{BusySeconds * TickRate, SendSeconds * TickRate};
    Spell.Ticks += 1;
    Spell.Steps += std::max(Cost.Busy, 1.0);
    Spell.Total = {Spell.Total.Busy + Cost.Busy, Spell.Total.Send + Cost.Send};
    Spell.Longest = Cost.Busy > Spell.Longest.Busy ? Cost : Spell.Longest;
    if (Spell.Ticks >= MinSpellTicks && Spell.Steps >= SpellSeconds * TickRate)
    {
        const auto [Ticks, Steps, Total, Longest] = std::exchange(Spell, {});
        Judge({(Total.Busy - Longest.Busy) / (Ticks - 1), (Total.Send - Longest.Send) / (Ticks - 1)});
    }
}

void FSendGovernor::Judge(const FCost& Mean)
{
    const double Fitting = FindShareThatFits(Mean);
    const bool bForChange = bOverloaded ? Share == 1 && Fitting == 1 : Mean.Busy > 1 && Fitting < 1;
    Streak = bForChange ? Streak + 1 : 0;
    if (Streak == (bOverloaded ? SpellsToLeave : SpellsToEnter))
    {
        bOverloaded = !bOverloaded;
        Streak = 0;
    }
    if (bOverloaded)
    {
        Share = std::min(Fitting, Share * MaxRise);
    }
}

/// As if sending cost in proportion to the share. Where it does not, the next spell comes closer.
double FSendGovernor::FindShareThatFits(const FCost& Mean) const
{
    const double SendToAll = Mean.Send / Share;
    const double Rest = Mean.Busy - Mean.Send;
    // A game that outlasts its step by itself has fewer ticks in a second, so MinSendRate takes more of them.
    const double Lowest = std::min(MinShare * std::max(Rest, 1.0), 1.0);
    return SendToAll < MinWorthwhileLoad ? 1 : std::clamp((TargetLoad - Rest) / SendToAll, Lowest, 1.0);
}
}
