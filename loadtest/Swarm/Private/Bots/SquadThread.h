#pragma once

#include "Bots/Squad.h"

#include <condition_variable>
#include <future>
#include <thread>

namespace Troupe
{
/// Runs a squad in real time. The squad and its bots are made, used and destroyed on that one thread, as their worlds
/// require.
class FSquadThread
{
public:
    FSquadThread(FBotMaker& Maker, const FSquadSettings& Settings);

    /// Runs `Order` between two slices. One may wait at a time. The future holds what it threw, or what a slice did.
    std::future<void> Give(std::function<void(FSquad&)> Order);

private:
    void Run(const std::stop_token& Stop, FBotMaker& Maker, const FSquadSettings& Settings);

    std::mutex Mutex;
    std::condition_variable_any Wake;
    std::packaged_task<void(FSquad&)> Waiting;
    /// Only the thread uses it.
    std::exception_ptr Fault;
    std::jthread Thread;
};
}
