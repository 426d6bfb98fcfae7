#include "Workers.h"

namespace Troupe::Cluster
{
FWorkers::FWorkers(size_t Count)
{
    while (Threads.size() < Count)
    {
        Threads.emplace_back([this](const std::stop_token& Stop) { Run(Stop); });
    }
}

FWorkers::~FWorkers()
{
    std::ranges::for_each(Threads, &std::jthread::request_stop);
}

void FWorkers::Post(FJob Job, bool bUrgent)
{
    const std::scoped_lock Lock(Mutex);
    (bUrgent ? Urgent : Patient).push_back(std::move(Job));
    Posted.notify_one();
}

size_t FWorkers::CountWaiting() const
{
    const std::scoped_lock Lock(Mutex);
    return Urgent.size() + Patient.size();
}

void FWorkers::Poll()
{
    std::unique_lock Lock(Mutex);
    const std::vector<std::function<void()>> Due = std::exchange(Sequels, {});
    Lock.unlock();
    std::ranges::for_each(Due, [](const auto& Sequel) { Sequel(); });
}

void FWorkers::Run(const std::stop_token& Stop)
{
    std::unique_lock Lock(Mutex);
    while (Posted.wait(Lock, Stop, [this] { return !Urgent.empty() || !Patient.empty(); }) && !Stop.stop_requested())
    {
        std::deque<FJob>& Queue = Urgent.empty() ? Patient : Urgent;
        FJob Job = std::move(Queue.front());
        Queue.pop_front();
        Lock.unlock();
        std::function<void()> Sequel = std::exchange(Job, {})();
        Lock.lock();
        if (Sequel)
        {
            Sequels.push_back(std::move(Sequel));
        }
    }
}
}
