#pragma once

#include "Trek.h"

#include <array>
#include <atomic>
#include <chrono>
#include <map>

/// What all servers and the test know of one player, whose name is its index. It outlives any process.
struct FAccount
{
    /// Counts logins. One that is ticked after a later one has begun is live twice.
    std::atomic<int64> Login;
    /// Of the server that has it, or 0.
    std::atomic<int32> Process;
    std::atomic<char> Zone;
    std::atomic<int64> Minted;
    /// How many items it has, and how many of them are known to be safe in NATS.
    std::atomic<int32> Items;
    std::atomic<int32> SafeItems;
    /// When a travel that is under way was asked for, in nanoseconds of the monotonic clock, or 0.
    std::atomic<int64> AskedAt;

    void NoteSafe(int32 Count);
};

struct FAudit
{
    std::atomic<int32> Violations;
    std::atomic<int32> Travels;
    /// Logins that went back to a save.
    std::atomic<int32> Setbacks;
    std::array<FAccount, 5000> Accounts;

    /// Makes the file if there is none. It stays mapped.
    static FAudit& Map(const std::string& File);
};

/// Keeps the players of one server busy, and checks them.
class FAuditor
{
public:
    explicit FAuditor(const FString& File) : Audit(FAudit::Map(*File)) {}

    void LogIn(APlayerController& Player);
    void LogOut(APlayerController& Player);
    void NoteFailure(const APlayerController& Player);
    void Tick(UWorld& World);

private:
    struct FGuest
    {
        int64 Login = 0;
        double TravelAt = 0;
        int32 StaleTicks = 0;
    };

    FAccount& GetAccount(const APlayerController& Player) const;
    void Require(bool bHolds, const std::string& Violation) const;
    void Travel(APlayerController& Player, FGuest& Guest);

    FAudit& Audit;
    std::map<APlayerController*, FGuest> Guests;
    FRandomStream Random{1};
    std::chrono::steady_clock::time_point TickedAt;
};
