#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace Troupe::Cluster
{
/// Threads that wait for NATS in the game's place.
class FWorkers
{
public:
    /// Must not throw. It returns what the game's thread is to do next, if anything.
    using FJob = std::function<std::function<void()>()>;

    explicit FWorkers(size_t Count);
    /// Waits for the jobs at hand, and drops the rest.
    ~FWorkers();

    /// From any thread. Jobs begin in order, but one that a player is waiting for goes before a save's.
    void Post(FJob Job, bool bUrgent = true);
    size_t CountWaiting() const;
    /// Runs what the finished jobs have returned.
    void Poll();

private:
    void Run(const std::stop_token& Stop);

    mutable std::mutex Mutex;
    std::condition_variable_any Posted;
    std::deque<FJob> Urgent;
    std::deque<FJob> Patient;
    std::vector<std::function<void()>> Sequels;
    std::vector<std::jthread> Threads;
};
}
