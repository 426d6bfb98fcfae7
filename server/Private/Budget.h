#pragma once

#include <Troupe/Protocol/Channel.h>

namespace Troupe
{
/// How much one connection may be sent. The rate backs off when the round trip swells or much is lost, and recovers
/// when that ends. Moderate loss alone leaves it be, since that is more often a radio than a queue.
class FBudget
{
public:
    explicit FBudget(double InMaxRate) : MaxRate(InMaxRate), Rate(InMaxRate) {}

    void BeginTick(FTime Now, double TickSeconds, FChannel& Channel);
    void NoteFate(const FSentPacket& Packet)
    {
        ++(Packet.bAcknowledged ? Arrived : Lost);
        if (Packet.bAcknowledged && std::exchange(LastAnsweredTick, Packet.Tick) != Packet.Tick)
        {
            ++TurnsAnswered;
        }
    }
    /// Takes the client's running count, and returns by how much it has grown. Those packets are never acknowledged,
    /// but the network did not lose them.
    int32 NoteOvertaken(uint16 Total);
    /// A packet is never cut short, so this may run into debt, which later ticks pay off.
    void Spend(size_t Bytes);

    /// Whether an answer is so overdue that packets must be queueing, on the way or in the client.
    bool IsClientBehind(FTime Now, const FChannel& Channel) const;
    /// Whether a client that is behind may have a turn all the same. One for every two that it answers drains a queue,
    /// and keeps updates coming on a path that is merely long.
    bool HasEarnedTurn() const { return TurnsAnswered >= 2; }

    size_t GetAllowance() const { return Allowance > 0 ? static_cast<size_t>(Allowance) : 0; }
    /// Bytes per second.
    double GetRate() const { return Rate; }

private:
    bool IsCongested(FTime Now, FDuration RoundTrip);

    double MaxRate;
    double Rate;
    double Allowance = 0;

    /// Since the last BeginTick. All the packets of a turn count as one.
    uint32 TurnsAnswered = 0;
    uint32 LastAnsweredTick = 0;

    // Since the rate was last judged.
    FTime JudgedAt{};
    size_t Spent = 0;
    int64 Arrived = 0;
    int64 Lost = 0;
    uint16 Overtaken = 0;

    /// The shortest round trip of this period and of the one before, so that a change of route is learnt.
    std::array<FDuration, 2> Shortest{FDuration::max(), FDuration::max()};
    FTime PeriodEndsAt{};
};
}
