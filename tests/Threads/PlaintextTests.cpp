#include "Commotion.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Testing/TestSession.h>

#include <gtest/gtest.h>
#include <openssl/rand.h>

#include <set>
#include <thread>

using namespace Troupe;

namespace
{
/// While it lives, the epoch and the resume tokens are the same in every run, so that even the welcomes can be
/// compared.
class FRepeatableSecrets
{
public:
    FRepeatableSecrets()
    {
        Dice = FDice(1);
        RAND_set_rand_method(&Method);
    }

    ~FRepeatableSecrets() { RAND_set_rand_method(nullptr); }

private:
    static int Fill(unsigned char* Bytes, int Count)
    {
        std::generate_n(Bytes, Count, [] { return static_cast<unsigned char>(Dice.Word()); });
        return 1;
    }

    static inline FDice Dice{1};
    static constexpr RAND_METHOD Method{.bytes = Fill};
};

struct FTranscript
{
    /// For each player, every message that the server sent, lost ones included.
    std::vector<std::vector<std::string>> Messages;
    std::set<std::thread::id> Senders;
    FServerStats Stats;
};

FTranscript Transcribe(int32 Threads, int32 MaxBytesPerSecond, uint64 Seed)
{
    constexpr int32 Players = 40;
    constexpr int32 Ticks = 120;

    SetLogLevel(ELogLevel::Warning);
    const FRepeatableSecrets Secrets;
    FTranscript Transcript{.Messages = std::vector<std::vector<std::string>>(Players)};
    FTestSession Session(
        ASimMode::StaticClass(),
        {.Server = {.Threads = Threads, .MaxBytesPerSecond = MaxBytesPerSecond},
         .Link = {.RoundTripMs = 100, .JitterMs = 30, .LossPercent = 10, .DuplicatePercent = 5, .ReorderPercent = 5}});
    FCommotion Commotion(Seed);
    std::vector<FTestClient*> Clients;
    for (int32 Tick = 0; Tick < Ticks; ++Tick)
    {
        if (Tick < Players)
        {
            Clients.push_back(&Session.AddClient({.Name = std::to_string(Tick), .bTypedMirrors = false}));
            Clients.back()->SetScriptToClient(
                [&Transcript, Tick](std::span<const uint8> Message)
                {
                    Transcript.Messages[Tick].emplace_back(Message.begin(), Message.end());
                    Transcript.Senders.insert(std::this_thread::get_id());
                    return FDelivery();
                });
        }
        else if (Tick % 20 == 0)
        {
            Session.Remove(*Clients.front());
            Clients.erase(Clients.begin());
        }
        std::ranges::for_each(Clients, [&](FTestClient* Client) { Commotion.Stir(*Client); });
        Commotion.Stir(Session.GetWorld());
        Session.Tick();
    }
    for (const FTestClient* Client : Clients)
    {
        EXPECT_EQ(Client->GetState(), EClientState::Joined);
        EXPECT_EQ(Client->GetStats().MirrorMismatches, 0U);
    }
    Transcript.Stats = Session.GetServer().GetStats();
    return Transcript;
}

/// Empty if there is none.
std::string FindFirstDifference(const FTranscript& A, const FTranscript& B)
{
    for (size_t Player = 0; Player < A.Messages.size(); ++Player)
    {
        if (A.Messages[Player] != B.Messages[Player])
        {
            const auto Found = std::ranges::mismatch(A.Messages[Player], B.Messages[Player]).in1;
            return "message " + std::to_string(Found - A.Messages[Player].begin()) + " to player " +
                   std::to_string(Player);
        }
    }
    return {};
}

/// Returns what the run on one thread counted.
FServerStats ExpectSamePlaintextOnMoreThreads(int32 MaxBytesPerSecond, uint64 Seed)
{
    const FTranscript Single = Transcribe(1, MaxBytesPerSecond, Seed);
    EXPECT_GT(Single.Stats.PacketsLost, 100U);
    EXPECT_GT(Single.Stats.CallsRun, 100U);
    for (const int32 Threads : {2, 3})
    {
        const FTranscript Spread = Transcribe(Threads, MaxBytesPerSecond, Seed);
        EXPECT_EQ(FindFirstDifference(Single, Spread), "") << Threads << " threads";
        EXPECT_GT(Spread.Senders.size(), 1U);
        EXPECT_EQ(Spread.Stats.PacketsLost, Single.Stats.PacketsLost);
        EXPECT_EQ(Spread.Stats.UpdatesDeferred, Single.Stats.UpdatesDeferred);
    }
    return Single.Stats;
}

TEST(Threads, EveryConnectionGetsTheSamePlaintextFromOneTwoOrThree)
{
    ExpectSamePlaintextOnMoreThreads(FServerSettings().MaxBytesPerSecond, 1);
}

TEST(Threads, ATightBudgetDefersTheSameUpdatesOnOneTwoOrThree)
{
    EXPECT_GT(ExpectSamePlaintextOnMoreThreads(12'000, 2).UpdatesDeferred, 1000U);
}
}
