#include "ThreadTeam.h"

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>

#include <latch>

namespace Troupe
{
struct FThreadTeam::FPool : asio::thread_pool
{
    using thread_pool::thread_pool;
};

FThreadTeam::FThreadTeam(int32 InSize) : Size(InSize), Pool(InSize > 1 ? std::make_unique<FPool>(InSize - 1) : nullptr)
{
}

FThreadTeam::~FThreadTeam() = default;

void FThreadTeam::Run(const std::function<void(int32 Thread)>& Work)
{
    std::latch Done(Size - 1);
    for (int32 Thread = 1; Thread < Size; ++Thread)
    {
        asio::post(*Pool,
                   [&, Thread]
                   {
                       Work(Thread);
                       Done.count_down();
                   });
    }
    Work(0);
    Done.wait();
}
}
