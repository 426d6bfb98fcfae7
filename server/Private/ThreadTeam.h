#pragma once

#include <Troupe/Core/Types.h>

#include <functional>
#include <memory>

namespace Troupe
{
/// The threads of the tick. The caller is number 0.
class FThreadTeam
{
public:
    explicit FThreadTeam(int32 InSize);
    ~FThreadTeam();

    /// Runs `Work` once for each number, all at the same time, and waits for them.
    void Run(const std::function<void(int32 Thread)>& Work);

private:
    struct FPool;

    int32 Size;
    std::unique_ptr<FPool> Pool;
};
}
