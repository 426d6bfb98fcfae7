#include "Recorders.h"

#include <Troupe/Transport/LinkSimulator.h>

#include <algorithm>
#include <cmath>

namespace Troupe
{
namespace
{
using namespace std::chrono_literals;

struct FArrival
{
    int32 SentMs = 0;
    int32 ArrivedMs = 0;

    int32 GetDelayMs() const { return ArrivedMs - SentMs; }
    bool operator==(const FArrival&) const = default;
};

/// Sends 100 bytes every millisecond, and goes on until the link is empty.
std::vector<FArrival> Measure(FLinkSimulator Link, int32 Count = 10'000)
{
    std::vector<FArrival> Arrivals;
    FBytes Datagram;
    for (int32 Ms = 0; Ms < Count || Link.CountInFlight() > 0; ++Ms)
    {
        const FTime Now(Ms * 1ms);
        if (Ms < Count)
        {
            std::string Text = std::to_string(Ms);
            Text.resize(100, ' ');
            Link.Send(Now, AsBytes(Text));
        }
        while (Link.Receive(Now, Datagram))
        {
            Arrivals.push_back({std::stoi(AsText(Datagram)), Ms});
        }
    }
    return Arrivals;
}

FTexts Drain(FLinkSimulator& Link, FTime Now)
{
    FTexts Texts;
    for (FBytes Datagram; Link.Receive(Now, Datagram);)
    {
        Texts.push_back(AsText(Datagram));
    }
    return Texts;
}

TEST(LinkSimulator, DelaysByHalfTheRoundTripAndKeepsOrder)
{
    EXPECT_EQ(Measure(FLinkSimulator(), 2), (std::vector<FArrival>{{0, 0}, {1, 1}}));
    EXPECT_EQ(Measure(FLinkSimulator({.RoundTripMs = 100}), 2), (std::vector<FArrival>{{0, 50}, {1, 51}}));
}

TEST(LinkSimulator, JitterSpansItsRange)
{
    const auto Arrivals = Measure(FLinkSimulator({.RoundTripMs = 100, .JitterMs = 20}));
    const auto [Least, Most] = std::ranges::minmax(Arrivals, {}, &FArrival::GetDelayMs);
    EXPECT_EQ(Least.GetDelayMs(), 51);
    EXPECT_EQ(Most.GetDelayMs(), 70);
}

TEST(LinkSimulator, LosesRepeatsAndHoldsBackTheGivenShares)
{
    EXPECT_NEAR(Measure(FLinkSimulator({.LossPercent = 30})).size(), 7000, 150);
    EXPECT_EQ(Measure(FLinkSimulator({.LossPercent = 100})).size(), 0U);
    EXPECT_NEAR(Measure(FLinkSimulator({.DuplicatePercent = 10})).size(), 11'000, 100);

    const auto Reordered = Measure(FLinkSimulator({.ReorderPercent = 20, .ReorderMs = 40}));
    EXPECT_NEAR(std::ranges::count_if(Reordered, &FArrival::GetDelayMs), 2000, 150);
    EXPECT_EQ(std::ranges::max(Reordered, {}, &FArrival::GetDelayMs).GetDelayMs(), 40);
}

TEST(LinkSimulator, ABottleneckQueuesAndThenLoses)
{
    const auto Arrivals = Measure(FLinkSimulator({.BytesPerSecond = 10'000, .QueueMs = 200}), 1000);
    EXPECT_NEAR(Arrivals.size(), 120, 1);
    EXPECT_EQ(Arrivals.front().GetDelayMs(), 10);
    EXPECT_EQ(Arrivals.back().GetDelayMs(), 210);
}

TEST(LinkSimulator, TheSeedAndTheStreamDecideTheFaults)
{
    const FLinkSettings Settings{.JitterMs = 30, .LossPercent = 30, .DuplicatePercent = 20, .Seed = 7};
    FLinkSettings Reseeded = Settings;
    Reseeded.Seed = 8;
    const auto Arrivals = Measure(FLinkSimulator(Settings), 6);
    // Pinned, so that a seed from one machine replays on any other.
    EXPECT_EQ(Arrivals, (std::vector<FArrival>{{1, 6}, {0, 13}, {0, 16}, {3, 27}, {4, 34}}));
    EXPECT_NE(Measure(FLinkSimulator(Settings, 1), 6), Arrivals);
    EXPECT_NE(Measure(FLinkSimulator(Reseeded), 6), Arrivals);

    FLinkSimulator Changed;
    Changed.SetSettings(Settings);
    EXPECT_EQ(Measure(Changed, 6), Arrivals);
}

TEST(LinkSimulator, NewSettingsLeaveWhatIsInFlightAlone)
{
    FLinkSimulator Link({.RoundTripMs = 100});
    Link.Send({}, AsBytes("slow"));
    Link.SetSettings({});
    Link.Send({}, AsBytes("fast"));
    EXPECT_EQ(Drain(Link, FTime(49ms)), FTexts{"fast"});
    EXPECT_EQ(Drain(Link, FTime(50ms)), FTexts{"slow"});
}

TEST(LinkSimulator, ExpeditesInTheOrderOfSending)
{
    FLinkSimulator Link({.RoundTripMs = 100, .JitterMs = 500});
    const FTexts Sent{"a", "b", "c", "d", "e"};
    for (const std::string& Text : Sent)
    {
        Link.Send({}, AsBytes(Text));
    }
    Link.Expedite({});
    EXPECT_EQ(Drain(Link, {}), Sent);
}

TEST(LinkSimulator, HoldsABoundedNumber)
{
    FLinkSimulator Link;
    for (size_t Index = 0; Index <= FLinkSimulator::MaxInFlight; ++Index)
    {
        Link.Send({}, AsBytes("x"));
    }
    EXPECT_EQ(Link.CountInFlight(), FLinkSimulator::MaxInFlight);
}

TEST(LinkSimulator, NamesASettingThatIsOutOfRange)
{
    const std::pair<const char*, FLinkSettings> Cases[] = {
        {"RoundTripMs", {.RoundTripMs = -1}},         {"JitterMs", {.JitterMs = INFINITY}},
        {"LossPercent", {.LossPercent = NAN}},        {"DuplicatePercent", {.DuplicatePercent = 101}},
        {"ReorderPercent", {.ReorderPercent = -1}},   {"ReorderMs", {.ReorderMs = 1e30}},
        {"BytesPerSecond", {.BytesPerSecond = 1e-9}}, {"QueueMs", {.QueueMs = -1}},
    };
    for (const auto& Case : Cases)
    {
        EXPECT_TRUE(FailsWith(Case.first, [&] { return FLinkSimulator(Case.second); }));
        EXPECT_TRUE(FailsWith(Case.first, [&] { FLinkSimulator().SetSettings(Case.second); }));
    }
}
}
}
