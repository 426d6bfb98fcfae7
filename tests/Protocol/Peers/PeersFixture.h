#pragma once

#include "../Expect.h"
#include "Chests.h"
#include "Tampering.h"

#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Registry.h>
#include <Troupe/Protocol/Manifest.h>

#include <cstring>
#include <filesystem>

namespace Troupe
{
/// Gives a test a folder that goes when it ends.
class FFolderFixture : public testing::Test
{
protected:
    FFolderFixture() { EXPECT_NE(mkdtemp(Folder.data()), nullptr); }
    ~FFolderFixture() override { std::filesystem::remove_all(Folder); }

    std::string Folder = testing::TempDir() + "troupe-XXXXXX";
};

/// A session with an honest bystander, who must come through every test unharmed.
class FPeersFixture : public FFolderFixture
{
protected:
    void TearDown() override
    {
        MuleOf(Bystander).Pack = "unharmed";
        Bystander.Find(&MuleOf(Bystander))->ServerHand("still here");
        Session.TickFor(1);
        EXPECT_EQ(Bystander.GetState(), EClientState::Joined) << Bystander.GetReason();
        EXPECT_EQ(Bystander.Find(&MuleOf(Bystander))->Pack, "unharmed");
        EXPECT_EQ(MuleOf(Bystander).Calls, 1);
        EXPECT_EQ(Bystander.GetStats().MirrorMismatches, 0U);
    }

    FTestClient& Join(const FClientSettings& Settings = {})
    {
        FTestClient& Client = Session.Join(Settings);
        Session.TickFor(1);
        return Client;
    }

    /// A client that starts to join, with everything that it sends or gets going through `Edit`.
    FTestClient& JoinThrough(ETo To, std::function<bool(FPacket&)> Edit)
    {
        FTestClient& Client = Session.AddClient();
        Tamper(Client, To, std::move(Edit));
        Session.TickFor(3);
        return Client;
    }

    /// Numbers the packet ahead of the honest ones, which from then on count as too old.
    void Forge(FTestClient& Client, ETo To, FPacket Packet)
    {
        Packet.Sequence = ++ForgedSequence;
        Packet.Tick = static_cast<uint32>(Stats().Ticks + 1);
        Inject(Client, To, FMessageCodec().Encode(Packet));
    }

    /// In a lane that nothing else has used.
    void ForgeChunk(FTestClient& Client, ETo To, uint32 Index, const FBytes& Data)
    {
        const FChunk Chunk{To == ETo::Server ? ELane::Calls : ELane::Bulk, Index, Data};
        Forge(Client, To, {.Chunks = {&Chunk, 1}});
    }

    /// The message as it lies in a stream, behind a size that need not be true.
    static FBytes Frame(size_t Size, FBytesView Message = {})
    {
        FBytes Bytes(sizeof(uint32) + Message.size());
        std::memcpy(Bytes.data(), &Size, sizeof(uint32));
        std::ranges::copy(Message, Bytes.begin() + sizeof(uint32));
        return Bytes;
    }

    std::string AwaitFailure(const FTestClient& Client)
    {
        Session.TickFor(1);
        return Client.GetState() == EClientState::Failed ? Client.GetReason() : "it did not fail";
    }

    template <class T>
    T& SpawnFor(const FTestClient& Owner)
    {
        return *Session.GetWorld().SpawnActor<T>(FVector(), {}, {.Owner = Owner.GetServerController()});
    }

    /// Ends the test if the client lacks it.
    template <class T>
    static T& MirrorAs(const FTestClient& Client, const AActor& Actor)
    {
        T* Found = Cast<T>(Client.GetWorld().FindActor(Actor.GetActorId()));
        return Found != nullptr ? *Found : throw FError("no such mirror. " + Client.GetReason());
    }

    static AMule& MuleOf(const FTestClient& Client) { return *Cast<AMule>(Client.GetServerController()->GetPawn()); }
    FServerStats Stats() const { return Session.GetServer().GetStats(); }

    const FNetClass& GetClass(const std::string& Name) const
    {
        return *std::ranges::find(Manifest.GetClasses(), Name, &FNetClass::Name);
    }

    uint16 GetMuleFunction(const std::string& Name) const
    {
        const std::vector<FNetFunction>& Functions = GetClass("AMule").Functions;
        return static_cast<uint16>(std::ranges::find(Functions, Name, &FNetFunction::Name) - Functions.begin());
    }

    const FLogCapture Log;
    const FManifest Manifest = FManifest::FromClasses(Internal::GetAllClasses(), FValueLimits().MaxNesting);
    FTestSession Session{AMuleMode::StaticClass()};
    FTestClient& Bystander = Join({.Name = "Bystander"});

private:
    uint32 ForgedSequence = 1'000'000;
};
}
