#pragma once

#include <Troupe/Core/Types.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace Troupe
{
/// Counts the heap allocations of a program that links this.
class FAllocationCounter
{
public:
    /// Adds what all threads allocate while `Work` runs. One counter counts at a time.
    void Count(const std::function<void()>& Work);

    /// By operator new, which is behind all that Troupe, a game and the C++ libraries allocate.
    uint64 GetOurs() const;
    uint64 GetOpenSsl() const { return OpenSsl; }
    /// A line for each call stack that GetOurs counts, the commonest first.
    std::string DescribeOurs() const;

private:
    friend struct FAllocationHooks;

    std::map<std::vector<void*>, uint64> OursByStack;
    uint64 OpenSsl = 0;
};
}
