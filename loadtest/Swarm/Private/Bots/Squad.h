#pragma once

#include "Bots/BotGauge.h"
#include "Bots/BotMaker.h"
#include "Bots/Pace.h"

namespace Troupe
{
/// Where the bots stand now.
struct FCensus
{
    /// As the server gave them, once a bot has joined.
    std::string Game;
    double TickRate = 0;

    /// Yet to set out, or on their way in.
    int32 Joining = 0;
    int32 Playing = 0;
    /// Those whose server stopped in good order.
    int32 SentHome = 0;
    /// Those who are trying to get back, by how they will have failed if they do not.
    std::map<std::string, int32> Stranded;

    FCensus& operator+=(const FCensus& Other);
    bool HasBotsLeft() const { return Joining + Playing > 0 || !Stranded.empty(); }
};

struct FSquadSettings
{
    /// Bots on their way in. A server that is slow to shake hands then slows the joins down, in place of timing them
    /// out.
    int32 MaxPending = 128;
    /// Of who leaves in churn, and when.
    int32 Seed = 1;
};

/// The bots of one thread. In a round, which lasts one of the server's ticks, each steps once. A round is cut into
/// slices of about a millisecond, so that the server meets an even stream of datagrams, as it would from real players.
class FSquad
{
public:
    using FClock = std::function<FTime()>;

    FSquad(FBotMaker& InMaker, FClock InClock, const FSquadSettings& Settings);

    /// That many more set out at that rate. One that fails is not replaced.
    void Grow(int32 Extra, double JoinsPerSecond);
    /// Grows, or has the newest leave at once, until there are `Count`.
    void Resize(int32 Count, double JoinsPerSecond);
    /// That many set out now, however many are on their way.
    void Burst(int32 Extra);
    void SetChurn(double PerSecond);

    FTime GetSliceDue() const { return SliceDue; }
    void RunSlice();

    FCensus TakeCensus() const;
    /// Brings the totals up to this moment. Otherwise each bot's part in them lags by up to a quarter of a second.
    void Settle();
    /// Since the last call.
    FBotTotals TakeTotals();

private:
    struct FMember
    {
        FMember(FBotMaker& Maker, FTime InSetOutAt) : Bot(Maker.Make()), SetOutAt(InSetOutAt) {}

        FBot Bot;
        FTime SetOutAt;
        bool bInBurst = false;
        bool bDropped = false;
        /// From its join on.
        std::optional<FBotGauge> Gauge;
    };

    void BeginRound();
    void PrefetchAfter(size_t Position) const;
    void Step(std::unique_ptr<FMember>& Member, bool bSample);
    void Welcome(FMember& Member);
    void NoteIfDropped(FMember& Member);
    void Remove(std::unique_ptr<FMember>& Member);
    void HurryJoiners();
    void Churn();
    void LaunchDue();
    FMember* Launch(FTime SetOutAt);
    FDuration GetRoundTime() const { return FromSeconds(1 / TickRate); }

    FBotMaker& Maker;
    FClock Clock;
    int32 MaxPending;
    FRandomStream Random;
    FTrafficMeter Meter;

    /// Oldest first. One that is removed leaves a null until the next round.
    std::vector<std::unique_ptr<FMember>> Members;
    int32 NumToLaunch = 0;
    int32 NumPending = 0;
    int32 NumSentHome = 0;
    FPace LaunchPace;
    FPace ChurnPace;

    std::optional<std::string> Game;
    /// Until the server has told its own.
    double TickRate = 200;
    uint64 Round = 0;
    /// The members that were there when the round began.
    size_t RoundSize = 0;
    size_t Slice = 0;
    size_t NumSlices = 1;
    FTime SliceDue;
    /// When a round last began, or those who are joining last had a step outside one.
    FTime JoinersSteppedAt;

    FBotTotals Totals;
    FTime TotalsSince;
    std::map<std::string, FClassTraffic> MeteredBefore;
};
}
