#pragma once

#include "Http.h"

#include <Troupe/Internal/Time.h>

#include <functional>
#include <future>
#include <map>

namespace Troupe
{
class FServer;

/// How other threads reach the server: they leave a job here and wait, and the tick's thread does it between ticks.
class FTickInbox
{
public:
    /// A job fulfils it, at once or in a later tick.
    template <class T>
    using TAnswer = std::shared_ptr<std::promise<T>>;

    /// A job that has not begun after that long never will.
    explicit FTickInbox(FDuration InPatience) : Patience(InPatience) {}

    /// Throws FHttpError if the job was not done.
    template <class T>
    T Ask(std::function<void(FServer&, const TAnswer<T>&)> Job)
    {
        TAnswer<T> Answer = std::make_shared<std::promise<T>>();
        std::future<T> Future = Answer->get_future();
        const uint64 Number =
            Post([Job = std::move(Job), Answer = std::move(Answer)](FServer& Server) { Job(Server, Answer); });
        if (Future.wait_for(Patience) == std::future_status::timeout && Withdraw(Number))
        {
            throw FHttpError(503, "the tick did not get to the request in time, so nothing was done");
        }
        try
        {
            return Future.get();
        }
        catch (const std::future_error&)
        {
            throw FHttpError(503, "the server is stopping");
        }
    }

    /// For a job that is done when it returns. Gives its result, or throws what it threw. It has run or been dropped by
    /// then, so it may use the caller's variables.
    template <class F>
    auto Do(const F& Job)
    {
        using T = std::invoke_result_t<F, FServer&>;
        return Ask<T>(
            [&Job](FServer& Server, const TAnswer<T>& Answer)
            {
                try
                {
                    Answer->set_value(Job(Server));
                }
                catch (const std::exception&)
                {
                    Answer->set_exception(std::current_exception());
                }
                catch (...)
                {
                    Answer->set_exception(std::make_exception_ptr(FHttpError(500, "game code threw")));
                }
            });
    }

    /// Does the oldest job, and more while that has taken little time.
    void Run(FServer& Server);
    /// Drops the jobs that are waiting, and all that come later.
    void Close();

private:
    using FJob = std::function<void(FServer&)>;

    uint64 Post(FJob Job);
    bool Withdraw(uint64 Number);
    FJob TakeOldest();

    const FDuration Patience;
    std::mutex Mutex;
    std::map<uint64, FJob> Jobs;
    uint64 LastNumber = 0;
    bool bClosed = false;
};
}
