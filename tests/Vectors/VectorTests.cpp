// Session.rec is what a server sent, and Session.jsonl what a client has to make of it. The TypeScript client is tested
// against the same two files. docs/testing.md says how to make them anew.

#include "Scenario.h"

#include <Troupe/Client/Client.h>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <unistd.h>
#include <utility>

namespace
{
using Troupe::FMirror;
using Troupe::FValue;
using FLines = std::vector<std::string>;

/// Replays a recording into lines of JSON: each frame's events, and then the mirrors that it changed.
class FTranscript final : private Troupe::IMirrorListener
{
public:
    explicit FTranscript(const std::string& File) : Client({.bTypedMirrors = false, .ReplayFile = File})
    {
        Client.SetListener(this);
        for (; Client.GetState() < Troupe::EClientState::Left; ++Frame)
        {
            Client.Tick();
            NoteMirrors();
        }
        EXPECT_EQ(Client.GetReason(), "the recording has ended");
        EXPECT_EQ(Client.GetStats().MirrorMismatches, 0U);
        Note("end", FValue::Object({{"checks", Client.GetStats().MirrorChecks}}));
    }

    FLines Lines;

private:
    void Note(const char* Event, const FValue& Details)
    {
        Lines.push_back(FValue::Object({{"frame", Frame}, {Event, Details}}).ToJson());
    }

    void NoteMirrors()
    {
        const FValue World = Client.Dump();
        for (const FValue& Mirror : World["actors"].AsArray())
        {
            const std::string Json = Mirror.ToJson();
            if (std::exchange(LastSeen[Mirror["id"].AsString()], Json) != Json)
            {
                Note("mirror", Mirror);
            }
        }
    }

    static std::string IdOf(const FMirror& Mirror) { return std::to_string(static_cast<uint64>(Mirror.GetId())); }

    void OnJoined() override { Note("join", FValue::Object({{"level", Client.GetMapName()}})); }

    void OnCall(const FMirror& Mirror, std::string_view Function, const FValue& Arguments) override
    {
        Note("call", FValue::Object({{"id", IdOf(Mirror)}, {"function", Function}, {"arguments", Arguments}}));
    }

    void OnRemove(const FMirror& Mirror, EEndPlayReason::Type Reason) override
    {
        constexpr const char* Reasons[] = {"destroyed", "travel", "out_of_view", "quit"};
        LastSeen.erase(IdOf(Mirror));
        Note("remove", FValue::Object({{"id", IdOf(Mirror)}, {"reason", Reasons[Reason]}}));
    }

    int32 Frame = 0;
    std::map<std::string, std::string> LastSeen;
    Troupe::FClient Client;
};

TEST(Vectors, TheScenarioStillPlays)
{
    const bool bKeep = std::getenv("TROUPE_WRITE_VECTORS") != nullptr;
    const std::string File =
        bKeep ? TROUPE_VECTORS "/Session.rec" : testing::TempDir() + "troupe-vectors-" + std::to_string(getpid());
    RecordScenario(File);
    const FLines Lines = FTranscript(File).Lines;
    EXPECT_EQ(std::ranges::count_if(Lines, [](const std::string& Line) { return Line.find("\"join\":") != Line.npos; }),
              3);

    if (!bKeep)
    {
        std::filesystem::remove(File);
        return;
    }
    std::ofstream Expected(TROUPE_VECTORS "/Session.jsonl");
    for (const std::string& Line : Lines)
    {
        Expected << Line << '\n';
    }
}

TEST(Vectors, TheKeptRecordingGivesTheKeptEvents)
{
    std::ifstream Expected(TROUPE_VECTORS "/Session.jsonl");
    std::string Wanted;
    for (const std::string& Line : FTranscript(TROUPE_VECTORS "/Session.rec").Lines)
    {
        std::getline(Expected, Wanted);
        ASSERT_EQ(Line, Wanted);
    }
    EXPECT_FALSE(std::getline(Expected, Wanted)) << "missing: " << Wanted;
}
}
