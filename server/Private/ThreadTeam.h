#pragma once

#include <Troupe/Transport/Transport.h>

#include <absl/functional/function_ref.h>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace Troupe
{
/// The threads of the tick. The caller is number 0, and each other number keeps its thread, and so its caches.
class FThreadTeam
{
public:
    using FWork = absl::FunctionRef<void(int32 Thread)>;

    explicit FThreadTeam(int32 Size);
    ~FThreadTeam();

    /// Runs `Work` once for each number, all at the same time, and waits for them. Then it throws what one of them
    /// threw.
    void Run(FWork Work);

    void StartTiming(const IServerTransport& InClock) { Clock = &InClock; }
    /// Spent in Run since the last call. It is the part of a tick that more threads would shorten.
    double TakeSeconds() { return ToSeconds(std::exchange(TimeInRun, {})); }

private:
    void KeepApart();
    void Serve(int32 Thread);
    void DoPart(int32 Thread);
    void Disband();
    FTime Now() const { return Clock != nullptr ? Clock->Now() : FTime(); }

    const IServerTransport* Clock = nullptr;
    FDuration TimeInRun{};
    /// The caller's, when the others were last dealt theirs.
    int CallersCore = -1;

    std::mutex Mutex;
    std::condition_variable RoundBegun;
    std::condition_variable RoundDone;
    uint64 Round = 0;
    /// Null in the last round, which ends the threads.
    const FWork* RoundsWork = nullptr;
    size_t PartsLeft = 0;
    std::exception_ptr Failure;
    std::vector<std::thread> Others;
};
}
