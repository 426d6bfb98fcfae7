#pragma once

#include "Runners.h"

#include <Troupe/Testing/TestSession.h>

#include <gtest/gtest.h>

#include <filesystem>

#include <unistd.h>

struct FMovementFolder
{
    FMovementFolder() { std::filesystem::create_directories(Path); }
    ~FMovementFolder() { std::filesystem::remove_all(Path); }

    std::filesystem::path Path = testing::TempDir() + "troupe-movement-" + std::to_string(getpid());
};

/// A session with one player, whose clocks have settled.
struct FField
{
    explicit FField(const Troupe::FTestSettings& Settings = {.Link = {.RoundTripMs = 150}}, bool bTyped = true)
        : Session(ARunnerMode::StaticClass(), Settings), Ada(Session.Join({.Name = "Ada", .bTypedMirrors = bTyped}))
    {
        Session.TickFor(3);
    }

    double Now() const { return Session.GetWorld().GetTimeSeconds(); }
    ARunner& Pawn() const { return *Ada.GetServerController()->GetPawn<ARunner>(); }
    ARunner& Mirror() const { return *Ada.Find(&Pawn()); }
    FVector Shown(const AActor& Actor) const { return Ada.FindMirror(Actor.GetActorId())->GetDisplayLocation(); }
    uint64 Corrections() const { return Ada.GetStats().Corrections; }

    /// It is on the client, which has begun to draw it.
    AKite& AddKite(const FVector& Location = {})
    {
        AKite& Kite = *Session.GetWorld().SpawnActor<AKite>(Location);
        EXPECT_TRUE(Session.TickUntil([&] { return Ada.FindMirror(Kite.GetActorId()) != nullptr; }));
        EXPECT_EQ(Shown(Kite), Location);
        Session.TickFor(1);
        return Kite;
    }

    Troupe::FTestSession Session;
    Troupe::FTestClient& Ada;
};
