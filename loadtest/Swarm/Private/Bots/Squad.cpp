#include "Bots/Squad.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/ClientAccess.h>
#include <Troupe/Internal/ClientQueries.h>
#include <Troupe/Internal/Prefetch.h>

#include <cmath>

namespace Troupe
{
namespace
{
/// Sampling walks a bot's mirrors, so it is not done in every step.
constexpr double SamplesPerSecond = 4;
constexpr double SlicesPerSecond = 1000;
constexpr FDuration MaxJoinerWait = std::chrono::milliseconds(50);
}

FCensus& FCensus::operator+=(const FCensus& Other)
{
    if (Other.TickRate > 0)
    {
        Game = Other.Game;
        TickRate = Other.TickRate;
    }
    Joining += Other.Joining;
    Playing += Other.Playing;
    SentHome += Other.SentHome;
    for (const auto& [Reason, Bots] : Other.Stranded)
    {
        Stranded[Reason] += Bots;
    }
    return *this;
}

FSquad::FSquad(FBotMaker& InMaker, FClock InClock, const FSquadSettings& Settings)
    : Maker(InMaker), Clock(std::move(InClock)), MaxPending(Settings.MaxPending), Random(Settings.Seed),
      SliceDue(Clock()), TotalsSince(SliceDue)
{
}

void FSquad::Grow(int32 Extra, double JoinsPerSecond)
{
    NumToLaunch += Extra;
    LaunchPace = FPace(JoinsPerSecond, Clock());
}

void FSquad::Resize(int32 Count, double JoinsPerSecond)
{
    int32 Kept = 0;
    for (std::unique_ptr<FMember>& Member : Members)
    {
        if (Member != nullptr && ++Kept > Count)
        {
            Remove(Member);
        }
    }
    NumToLaunch = 0;
    Grow(std::max(0, Count - Kept), JoinsPerSecond);
}

void FSquad::Burst(int32 Extra)
{
    const FTime Start = Clock();
    for (int32 Index = 0; Index < Extra; ++Index)
    {
        if (FMember* Member = Launch(Start))
        {
            Member->bInBurst = true;
        }
    }
}

void FSquad::SetChurn(double PerSecond)
{
    // A pace that is slower than this would not fit the clock.
    constexpr double Never = 1e-9;
    ChurnPace = PerSecond > Never ? FPace(PerSecond, Clock() + FromSeconds(Random.FRand() / PerSecond)) : FPace();
}

void FSquad::RunSlice()
{
    const FTime Start = Clock();
    if (Slice == 0)
    {
        BeginRound();
        JoinersSteppedAt = Start;
    }
    const auto RoundsPerSample = static_cast<uint64>(std::ceil(TickRate / SamplesPerSecond));
    const size_t End = (Slice + 1) * RoundSize / NumSlices;
    for (size_t Position = Slice * RoundSize / NumSlices; Position < End; ++Position)
    {
        PrefetchAfter(Position);
        if (Members[Position] != nullptr)
        {
            Step(Members[Position], (Round + Position) % RoundsPerSample == 0);
        }
    }
    Slice = (Slice + 1) % NumSlices;
    HurryJoiners();
    Churn();
    LaunchDue();

    const FTime Finish = Clock();
    Totals.BusySeconds += ToSeconds(Finish - Start);
    // Steps that are more than a tick late are given up, and show as fewer steps per second.
    SliceDue = std::max(SliceDue + GetRoundTime() / static_cast<int64>(NumSlices), Finish - GetRoundTime());
}

void FSquad::BeginRound()
{
    std::erase(Members, nullptr);
    RoundSize = Members.size();
    NumSlices = std::max<size_t>(1, std::min(RoundSize, static_cast<size_t>(SlicesPerSecond / TickRate)));
    ++Round;
}

void FSquad::PrefetchAfter(size_t Position) const
{
    for (int32 Lead = 1; Lead <= FClientAccess::MaxLead + 1 && Position + Lead < RoundSize; ++Lead)
    {
        const FMember* Member = Members[Position + Lead].get();
        if (Member != nullptr && Lead > FClientAccess::MaxLead)
        {
            PrefetchObject(Member->Bot);
        }
        else if (Member != nullptr)
        {
            FClientAccess::Prefetch(Member->Bot.GetClient(), Lead);
        }
    }
}

void FSquad::Step(std::unique_ptr<FMember>& Member, bool bSample)
{
    const FTime Start = Clock();
    FBot& Bot = Member->Bot;
    const bool bHadJoined = Bot.HasJoined();
    Bot.Step();

    if (bHadJoined)
    {
        const double LateSeconds = ToSeconds(Start - SliceDue);
        ++Totals.Steps;
        Totals.LateSeconds += LateSeconds;
        Totals.MaxLateSeconds = std::max(Totals.MaxLateSeconds, LateSeconds);
    }
    else if (Bot.HasJoined())
    {
        Welcome(*Member);
    }

    if (HasEnded(Bot.GetClient()))
    {
        const std::optional<std::string> Failure = Bot.GetFailure();
        if (Failure)
        {
            ++Totals.Failures[*Failure];
        }
        NumSentHome += !Failure && Bot.HasJoined();
        Remove(Member);
    }
    else if (bSample && bHadJoined)
    {
        NoteIfDropped(*Member);
        Member->Gauge->Sample(Bot.GetClient(), Start, Totals);
    }
}

/// A join takes several round trips. At a step for each, it would time out when rounds are long.
void FSquad::HurryJoiners()
{
    if (NumPending == 0 || Clock() - JoinersSteppedAt < MaxJoinerWait)
    {
        return;
    }
    int32 Left = NumPending;
    for (auto Member = Members.rbegin(); Left > 0 && Member != Members.rend(); ++Member)
    {
        if (*Member != nullptr && !(*Member)->Gauge)
        {
            --Left;
            Step(*Member, false);
        }
    }
    JoinersSteppedAt = Clock();
}

void FSquad::Welcome(FMember& Member)
{
    const FTime Time = Clock();
    const FClient& Client = Member.Bot.GetClient();
    Game = Client.GetGameName();
    TickRate = Client.GetTickRate();
    Member.Gauge.emplace(Client, Time);
    --NumPending;
    Totals.JoinTimes.Add(Time - Member.SetOutAt);
    if (Member.bInBurst)
    {
        Totals.BurstJoinTimes.Add(Time - Member.SetOutAt);
    }
}

void FSquad::NoteIfDropped(FMember& Member)
{
    const FClient& Client = Member.Bot.GetClient();
    const EClientState State = Client.GetState();
    const bool bLinkDown = State == EClientState::Reconnecting && !Member.Bot.IsInPlay();
    if (bLinkDown || State == EClientState::Failed || Client.GetStats().Reconnections > 0)
    {
        Totals.Dropped += !std::exchange(Member.bDropped, true);
    }
}

void FSquad::Remove(std::unique_ptr<FMember>& Member)
{
    if (Member->Gauge)
    {
        NoteIfDropped(*Member);
        Member->Gauge->Sample(Member->Bot.GetClient(), Clock(), Totals);
    }
    else
    {
        --NumPending;
    }
    Member.reset();
}

void FSquad::Churn()
{
    while (NumPending < MaxPending && ChurnPace.TakeTurn(SliceDue, GetRoundTime()) && !Members.empty())
    {
        const auto IsPlaying = [](const std::unique_ptr<FMember>& Member)
        { return Member != nullptr && Member->Bot.IsInPlay(); };
        const auto Pick = Members.begin() + Random.RandRange(0, static_cast<int32>(Members.size()) - 1);
        auto Leaver = std::find_if(Pick, Members.end(), IsPlaying);
        Leaver = Leaver != Members.end() ? Leaver : std::ranges::find_if(Members, IsPlaying);
        if (Leaver != Members.end())
        {
            Remove(*Leaver);
            ++Totals.Churned;
            Launch(Clock());
        }
    }
}

void FSquad::LaunchDue()
{
    while (NumToLaunch > 0 && NumPending < MaxPending && LaunchPace.TakeTurn(SliceDue, GetRoundTime()))
    {
        --NumToLaunch;
        Launch(Clock());
    }
}

FSquad::FMember* FSquad::Launch(FTime SetOutAt)
{
    try
    {
        FMember& Member = *Members.emplace_back(std::make_unique<FMember>(Maker, SetOutAt));
        FClientAccess::SetMeter(Member.Bot.GetClient(), Meter);
        ++NumPending;
        return &Member;
    }
    catch (const FError& Error)
    {
        // Running out of sockets must not cost the results so far.
        ++Totals.Failures[Error.what()];
        return nullptr;
    }
}

FCensus FSquad::TakeCensus() const
{
    FCensus Census{Game.value_or(""), Game ? TickRate : 0, NumToLaunch + NumPending, 0, NumSentHome};
    for (const std::unique_ptr<FMember>& Member : Members)
    {
        if (Member != nullptr && Member->Bot.HasJoined())
        {
            const std::optional<std::string> Failure = Member->Bot.GetFailure();
            ++(Failure ? Census.Stranded[*Failure] : Census.Playing);
        }
    }
    return Census;
}

void FSquad::Settle()
{
    const FTime Time = Clock();
    for (const std::unique_ptr<FMember>& Member : Members)
    {
        if (Member != nullptr && Member->Gauge)
        {
            NoteIfDropped(*Member);
            Member->Gauge->Settle(Member->Bot.GetClient(), Time, Totals);
        }
    }
}

FBotTotals FSquad::TakeTotals()
{
    for (const auto& [Class, Metered] : Meter.GetTotals())
    {
        const FClassTraffic Before = std::exchange(MeteredBefore[Class], Metered);
        if (Metered.Updates != Before.Updates || Metered.CallBytes != Before.CallBytes)
        {
            Totals.Classes[Class] = {Metered.StateBits - Before.StateBits, Metered.CallBytes - Before.CallBytes,
                                     Metered.Updates - Before.Updates};
        }
    }
    const FTime Time = Clock();
    Totals.ThreadSeconds = ToSeconds(Time - std::exchange(TotalsSince, Time));
    return std::exchange(Totals, {});
}
}
