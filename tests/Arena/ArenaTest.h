#pragma once

#include <ArenaMode.h>
#include <Bullet.h>
#include <Gladiator.h>
#include <Monster.h>
#include <Scenery.h>
#include <Troupe/Testing/TestSession.h>

#include <gtest/gtest.h>

#include <unistd.h>

#include <filesystem>

namespace Troupe::Testing
{
/// One player, seen from both sides. It goes by ids, so it lasts through a travel and a restart.
struct FArenaPlayer
{
    AGladiator& OnServer() const { return *Client.GetServerController()->GetPawn<AGladiator>(); }
    AGladiator& OnClient() const { return *Client.Find<AGladiator>(Client.GetPawnId()); }
    AArenaPlayerState& GetScore() const { return *OnServer().GetPlayerState<AArenaPlayerState>(); }

    void Hold(uint32 Buttons, const FVector& Direction = {}, double Yaw = 0) const
    {
        OnClient().Movement->SetInput({.Direction = Direction, .Facing = FRotator(0, Yaw, 0), .Buttons = Buttons});
    }

    void Tap(uint32 Buttons, double Yaw = 0) const
    {
        Hold(Buttons, {}, Yaw);
        Hold(0, {}, Yaw);
    }

    template <class T>
    void Give(int32 Count) const
    {
        OnServer().Inventory->Add({T::StaticClass(), Count});
    }

    template <class T>
    int32 Count() const
    {
        return OnServer().Inventory->GetCount(T::StaticClass());
    }

    float GetHealth() const { return OnServer().Health->Current; }
    FString GetState() const { return OnServer().GetStateName().ToString(); }

    FTestClient& Client;
};

/// Arena in a level with nothing but a start at the origin, at a round trip of 150 ms.
class FArenaTest : public testing::Test
{
protected:
    FArenaTest() { Start(); }

    ~FArenaTest() override
    {
        Session.reset();
        std::filesystem::remove_all(Folder);
    }

    void Start(const std::string& Level = "Bare", bool bSave = false)
    {
        const std::string Bare = "format = 1\nactors = [{ class = 'APlayerStart' }]";
        Session.emplace(AArenaMode::StaticClass(),
                        FTestSettings{.Server = {.Level = Level,
                                                 .LevelTexts = {{"Bare", Bare}},
                                                 .DataDirectory = bSave ? Folder : std::string()},
                                      .Link = {.RoundTripMs = 150}});
    }

    FArenaPlayer Join(const std::string& Name, const FVector& Location = {}, const FTranslations& Language = {})
    {
        const FArenaPlayer Player{Session->Join(FClientSettings{.Name = Name, .Translations = Language})};
        Player.OnServer().TeleportTo(Location, {});
        Wait(0.5);
        // Whoever stood at the start has met its orbs.
        for (AFighter* Fighter : TActorRange<AFighter>(&Session->GetWorld()))
        {
            Fighter->Health->Restore();
        }
        return Player;
    }

    template <class T>
    T& Spawn(const FVector& Location)
    {
        return *Session->GetWorld().SpawnActor<T>(Location);
    }

    template <class T = APickupBase>
    T& SpawnBlueprint(const char* Class, const FVector& Location)
    {
        return *Session->GetWorld().SpawnActor<T>(FindClass(Class), FTransform(Location));
    }

    template <class T>
    TArray<T*> List() const
    {
        TArray<T*> Actors;
        for (T* Actor : TActorRange<T>(&Session->GetWorld()))
        {
            Actors.Add(Actor);
        }
        return Actors;
    }

    void Wait(double Seconds) { Session->TickFor(Seconds); }
    bool WaitForState(const AActor& Actor, const FName& State, double Seconds = 5)
    {
        return Session->TickUntil([&] { return Actor.GetStateName() == State; }, Seconds);
    }

    AArenaMode& GetMode() const { return *Session->GetWorld().GetAuthGameMode<AArenaMode>(); }

    const std::string Folder = testing::TempDir() + "troupe-arena-" + std::to_string(getpid());
    std::optional<FTestSession> Session;
};

inline constexpr FVector North(1, 0, 0);
inline constexpr FVector East(0, 1, 0);
}
