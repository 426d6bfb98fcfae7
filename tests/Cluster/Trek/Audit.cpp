#include "Audit.h"

#include <Troupe/Internal/Log.h>

#include <fcntl.h>
#include <set>
#include <sys/mman.h>
#include <unistd.h>

namespace
{
int32 CountItems(const ATrekker& Trekker)
{
    return Trekker.Pack->Items.Num() + Trekker.Mule->Items.Num();
}

template <class T>
size_t CountActors(UWorld& World)
{
    size_t Count = 0;
    for ([[maybe_unused]] const T* Actor : TActorRange<T>(&World))
    {
        ++Count;
    }
    return Count;
}
}

void FAccount::NoteSafe(int32 Count)
{
    for (int32 Known = SafeItems; Known < Count && !SafeItems.compare_exchange_weak(Known, Count);)
    {
    }
}

FAudit& FAudit::Map(const std::string& File)
{
    const int Descriptor = open(File.c_str(), O_RDWR | O_CREAT, 0600);
    void* Memory = ftruncate(Descriptor, sizeof(FAudit)) == 0
                       ? mmap(nullptr, sizeof(FAudit), PROT_READ | PROT_WRITE, MAP_SHARED, Descriptor, 0)
                       : MAP_FAILED;
    close(Descriptor);
    return Memory != MAP_FAILED ? *static_cast<FAudit*>(Memory) : throw std::runtime_error("cannot map " + File);
}

FAccount& FAuditor::GetAccount(const APlayerController& Player) const
{
    return Audit.Accounts.at(std::stoul(*Player.PlayerState->GetPlayerName()));
}

void FAuditor::Require(bool bHolds, const std::string& Violation) const
{
    if (!bHolds)
    {
        ++Audit.Violations;
        Troupe::Log(Troupe::ELogLevel::Error, "violation: " + Violation);
    }
}

void FAuditor::LogIn(APlayerController& Player)
{
    FAccount& Account = GetAccount(Player);
    const ATrekker& Trekker = *Player.GetPawn<ATrekker>();
    Guests[&Player] = {++Account.Login, Player.GetWorld()->GetTimeSeconds() + Random.FRandRange(2, 8)};

    std::set<int64> Distinct(Trekker.Pack->Items.begin(), Trekker.Pack->Items.end());
    Distinct.insert(Trekker.Mule->Items.begin(), Trekker.Mule->Items.end());
    const int32 Count = CountItems(Trekker);
    Require(std::ssize(Distinct) == Count, "an item is there twice");
    const char Before = Account.Zone.exchange(Trekker.Zone.View().front());
    const bool bTravelled = Before != 0 && Before != Account.Zone;
    Require(bTravelled ? Count == Account.Items : Count <= Account.Items, "items have changed on the way");
    Audit.Travels += bTravelled ? 1 : 0;
    Audit.Setbacks += Count < Account.Items ? 1 : 0;
    Account.Items = Count;
    Account.Process = getpid();
    // What has been read from NATS is safe there.
    Account.NoteSafe(Count);
}

void FAuditor::LogOut(APlayerController& Player)
{
    if (Guests.extract(&Player).mapped().Login == GetAccount(Player).Login)
    {
        GetAccount(Player).Process = 0;
    }
}

void FAuditor::NoteFailure(const APlayerController& Player)
{
    GetAccount(Player).AskedAt = 0;
}

void FAuditor::Travel(APlayerController& Player, FGuest& Guest)
{
    ATrekker& Trekker = *Player.GetPawn<ATrekker>();
    // A hand-over that mixed two moments would have this one twice, or not at all.
    if (!Trekker.Pack->Items.IsEmpty())
    {
        Trekker.Mule->Items.Add(Trekker.Pack->Items.Pop());
    }
    Guest.TravelAt += Random.FRandRange(2, 8);
    GetAccount(Player).AskedAt = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
    Player.GetWorld()->TravelToZone(&Player, Trekker.Zone == "East" ? "West" : "East", FVector(100, 0, 0));
}

void FAuditor::Tick(UWorld& World)
{
    const auto Now = std::chrono::steady_clock::now();
    const bool bAfterFreeze = Now - std::exchange(TickedAt, Now) > std::chrono::seconds(5);
    Require(CountActors<AMule>(World) == Guests.size() && CountActors<ATrekker>(World) == Guests.size(),
            "a player has left something behind");
    for (auto& [Player, Guest] : Guests)
    {
        FAccount& Account = GetAccount(*Player);
        ATrekker& Trekker = *Player->GetPawn<ATrekker>();
        if (Account.Login != Guest.Login)
        {
            // A process that was frozen in the middle of a tick finishes that one, but can save nothing of it.
            Require(++Guest.StaleTicks == 1 && bAfterFreeze, "a player is live twice");
            continue;
        }
        Require(CountItems(Trekker) >= Account.SafeItems, "an acknowledged save is lost");
        if (Random.FRand() < 0.1f)
        {
            Trekker.Pack->Items.Add(++Account.Minted);
            Account.Items = CountItems(Trekker);
        }
        World.GetTimeSeconds() >= Guest.TravelAt ? Travel(*Player, Guest) : void();
    }
}
