#pragma once

#include <Troupe/Core/Types.h>
#include <Troupe/Internal/Time.h>

#include <map>
#include <mutex>
#include <set>
#include <string>

namespace Troupe::Cluster
{
/// A server's room for players, by their keys. For any thread.
class FSeats
{
public:
    explicit FSeats(int32 InCapacity) : Capacity(InCapacity) {}

    /// Keeps one for a while.
    bool Reserve(const std::string& Key)
    {
        constexpr FDuration Patience = std::chrono::seconds(10);
        const std::scoped_lock Lock(Mutex);
        return HasRoomFor(Key) && (Reserved[Key] = std::chrono::steady_clock::now() + Patience, true);
    }

    bool Take(const std::string& Key)
    {
        const std::scoped_lock Lock(Mutex);
        return HasRoomFor(Key) && (Reserved.erase(Key), Taken.insert(Key), true);
    }

    void Free(const std::string& Key)
    {
        const std::scoped_lock Lock(Mutex);
        Taken.erase(Key);
    }

    int32 Count()
    {
        const std::scoped_lock Lock(Mutex);
        return CountInUse();
    }

private:
    int32 CountInUse()
    {
        std::erase_if(Reserved,
                      [Now = std::chrono::steady_clock::now()](const auto& Each) { return Each.second < Now; });
        return static_cast<int32>(Taken.size() + Reserved.size());
    }

    bool HasRoomFor(const std::string& Key) { return CountInUse() < Capacity || Reserved.contains(Key); }

    const int32 Capacity;
    std::mutex Mutex;
    std::set<std::string> Taken;
    std::map<std::string, FTime> Reserved;
};
}
