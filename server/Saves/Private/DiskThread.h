#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace Troupe
{
/// Does jobs one by one, in order and at a low priority, and hands their outcomes back to the game's thread.
class FDiskThread
{
public:
    /// Is given what the job threw, or nothing.
    using FThen = std::function<void(const std::string& Error)>;

    /// If `bSynchronous`, there is no thread, and Post does the job itself.
    explicit FDiskThread(bool bSynchronous);
    /// Waits for the job at hand, and drops the rest.
    ~FDiskThread();

    /// What `Work` captures is freed on the thread that ran it.
    void Post(std::function<void()> Work, FThen Then);
    /// Calls `Then` for the jobs that are done.
    void Poll();
    /// The same until none is left, not even those that a `Then` posts.
    void Drain();

private:
    struct FJob
    {
        std::function<void()> Work;
        FThen Then;
        std::string Error;
    };

    static void Do(FJob& Job);
    void Run(const std::stop_token& Stop);

    std::mutex Mutex;
    std::condition_variable_any Changed;
    /// The first `NumDone` are done.
    std::deque<FJob> Jobs;
    size_t NumDone = 0;
    std::jthread Thread;
};
}
