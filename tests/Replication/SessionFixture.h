#pragma once

#include "../Core/ErrorOf.h"
#include "Actors.h"
#include "Payloads.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Testing/TestSession.h>

#include <gtest/gtest.h>

#include <filesystem>
#include <numeric>

using Troupe::EClientState;
using Troupe::FDelivery;
using Troupe::FTestClient;
using Troupe::FValue;
using FNumbers = std::vector<int32>;

/// Passes if the text holds the part, and shows the text if not.
#define EXPECT_HOLDS(Text, Part) EXPECT_PRED_FORMAT2(testing::IsSubstring, Part, std::string(Text))

/// Keeps every message that the server sends to one client from now on, and lets it through.
class FTap
{
public:
    explicit FTap(FTestClient& Client)
    {
        Client.SetScriptToClient(
            [Kept = Messages](std::span<const uint8> Message)
            {
                Kept->emplace_back(Message.begin(), Message.end());
                return FDelivery{};
            });
    }

    const std::vector<std::string>& GetMessages() const { return *Messages; }

    size_t CountBytes() const
    {
        return std::accumulate(Messages->begin(), Messages->end(), size_t{0},
                               [](size_t Sum, const std::string& Message) { return Sum + Message.size(); });
    }

    /// Values are packed bit by bit, least significant first, so the bytes may start at any bit of a message.
    bool Saw(std::string_view Bytes) const
    {
        for (std::string Message : *Messages)
        {
            for (int32 Shift = 0; Shift < 8; ++Shift)
            {
                if (Message.find(Bytes) != std::string::npos)
                {
                    return true;
                }
                for (size_t Index = 0; Index < Message.size(); ++Index)
                {
                    Message[Index] = static_cast<char>(uint8(Message[Index]) >> 1 | uint8(Message[Index + 1]) << 7);
                }
            }
        }
        return false;
    }

private:
    std::shared_ptr<std::vector<std::string>> Messages = std::make_shared<std::vector<std::string>>();
};

/// A session at 30 Hz with a round trip of three ticks. It starts on first use, so set `Settings` before that.
class FSessionFixture : public testing::Test
{
protected:
    /// Out of everyone's view while the pawns stand at the origin.
    static constexpr FVector Far{100'000, 0, 0};
    static constexpr Troupe::FLinkSettings BadLink = {
        .RoundTripMs = 150, .JitterMs = 30, .LossPercent = 20, .DuplicatePercent = 10, .ReorderPercent = 10};

    ~FSessionFixture() override
    {
        for (const std::string& Line : HasFailure() ? Log.GetLines() : std::vector<std::string>())
        {
            std::puts(Line.c_str());
        }
        Restart();
        if (!Folder.empty())
        {
            std::filesystem::remove_all(Folder);
        }
    }

    void Restart()
    {
        FJournal::Scripts.clear();
        Running.reset();
    }

    Troupe::FTestSession& Session()
    {
        Running =
            Running ? std::move(Running) : std::make_unique<Troupe::FTestSession>(ATestMode::StaticClass(), Settings);
        return *Running;
    }

    UWorld& World() { return Session().GetWorld(); }
    Troupe::FServerStats Stats() { return Session().GetServer().GetStats(); }
    void Tick(int32 Count = 1) { Session().Tick(Count); }
    /// Time enough for anything small to arrive and be acknowledged.
    void Wait(double Seconds = 1) { Session().TickFor(Seconds); }

    FTestClient& Join(const std::string& Name) { return JoinWith({.Name = Name}); }
    FTestClient& JoinWith(const Troupe::FClientSettings& ClientSettings)
    {
        FTestClient& Client = Session().Join(ClientSettings);
        Wait();
        return Client;
    }

    /// Ticks until the client has failed, and returns why.
    std::string AwaitFailure(const FTestClient& Client, double MaxSeconds = 30)
    {
        const bool bFailed = Session().TickUntil([&] { return Client.GetState() == EClientState::Failed; }, MaxSeconds);
        return bFailed ? Client.GetReason() : "it did not fail";
    }

    template <class T = AProbe>
    T* Spawn(const FVector& Location = {})
    {
        return World().SpawnActor<T>(Location);
    }

    template <class T = AProbe>
    T* SpawnFor(const FTestClient& Owner, const FVector& Location = {})
    {
        return World().SpawnActor<T>(Location, {}, {.Owner = Owner.GetServerController()});
    }

    /// An actor of the client's, which has reached it. Both journals start afresh.
    template <class T = AProbe>
    T* Deliver(const FTestClient& Owner)
    {
        T* Actor = SpawnFor<T>(Owner);
        Wait();
        Journal(Owner);
        Journal();
        return Actor;
    }

    /// Ends the test if the client lacks it.
    template <class T>
    static T& Mirror(const FTestClient& Client, const T* Actor)
    {
        T* Found = Client.Find(Actor);
        return Found != nullptr ? *Found : throw std::runtime_error(*("no mirror of " + Actor->GetName()));
    }

    static APawn& PawnOf(const FTestClient& Client) { return *Client.GetServerController()->GetPawn(); }
    static std::string Journal(const FTestClient& Client) { return FJournal::Take(Client.GetWorld()); }
    std::string Journal() { return FJournal::Take(World()); }

    template <class T>
    static int32 Count(const UWorld& InWorld)
    {
        int32 Total = 0;
        for (TActorIterator<T> It(&InWorld); It; ++It)
        {
            ++Total;
        }
        return Total;
    }

    static FNumbers CountTo(int32 End)
    {
        FNumbers Numbers(End);
        std::iota(Numbers.begin(), Numbers.end(), 0);
        return Numbers;
    }

    static FString MakeText(size_t Length) { return std::string(Length, 'x'); }

    static Troupe::FDeliveryScript Always(FDelivery Delivery)
    {
        return [Delivery](std::span<const uint8>) { return Delivery; };
    }

    /// One tick, in which this happens to whatever the server sends the client.
    void TickWith(FTestClient& Client, FDelivery Delivery)
    {
        Client.SetScriptToClient(Always(Delivery));
        Tick();
        Client.SetScriptToClient({});
    }

    /// Heals the client's link. Then its mirrors must come to equal the server's actors, and the link fall quiet.
    void ExpectConvergence(FTestClient& Client)
    {
        Client.SetLink({.RoundTripMs = 100});
        Client.SetBlackout(false);
        Client.SetScriptToClient({});
        Client.SetScriptToServer({});
        EXPECT_EQ(Session().Converge(), "");
        Wait(3);

        const Troupe::FClientStats Before = Client.GetStats();
        const FTap Tap(Client);
        Wait(2);
        const Troupe::FClientStats After = Client.GetStats();
        EXPECT_EQ(Client.GetState(), EClientState::Joined) << Client.GetReason();
        EXPECT_EQ(Session().FindDifference(), "");
        EXPECT_EQ(After.Spawns + After.Updates + After.Removals, Before.Spawns + Before.Updates + Before.Removals);
        EXPECT_LE(Tap.GetMessages().size(), 20U) << "more than keep-alives and checksums in 60 ticks";
        EXPECT_EQ(After.MirrorMismatches + After.MessagesMalformed + Stats().MessagesMalformed, 0U);
    }

    /// A path in a folder that goes when the test ends.
    std::string MakePath(const char* Name)
    {
        if (Folder.empty())
        {
            Folder = testing::TempDir() + "troupe-XXXXXX";
            EXPECT_NE(mkdtemp(Folder.data()), nullptr);
        }
        return Folder + "/" + Name;
    }

    Troupe::FTestSettings Settings;
    /// Printed if the test fails.
    const Troupe::FLogCapture Log;

private:
    std::unique_ptr<Troupe::FTestSession> Running;
    std::string Folder;
};
