#include <Troupe/Internal/Process.h>

#include <sys/resource.h>

#include <atomic>
#include <csignal>

namespace Troupe
{
namespace
{
std::atomic<bool> bStopRequested = false;
}

void CatchStopSignals()
{
    for (const int Signal : {SIGINT, SIGTERM, SIGPIPE})
    {
        std::signal(Signal, [](int) { bStopRequested = true; });
    }
}

bool IsStopRequested()
{
    return bStopRequested;
}

void IgnoreWriteSignals()
{
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void RaiseOpenFileLimit()
{
    rlimit Limit{};
    getrlimit(RLIMIT_NOFILE, &Limit);
    Limit.rlim_cur = Limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &Limit);
}
}
