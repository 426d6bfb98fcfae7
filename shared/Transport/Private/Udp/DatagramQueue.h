#pragma once

#include "Udp/Endpoint.h"

#include <vector>

namespace Troupe
{
/// Copies of datagrams, end to end. It keeps its memory when it is cleared.
class FDatagramQueue
{
public:
    void Push(const FRoute& Route, FBytesView Datagram)
    {
        Entries.push_back({Route, Datagram.size()});
        Bytes.insert(Bytes.end(), Datagram.begin(), Datagram.end());
    }

    /// Calls `Visit(const FRoute&, FBytesView)` for each, oldest first.
    template <class F>
    void ForEach(F&& Visit) const
    {
        FBytesView Rest = Bytes;
        for (const auto& [Route, Size] : Entries)
        {
            Visit(Route, Rest.first(Size));
            Rest = Rest.subspan(Size);
        }
    }

    void Clear()
    {
        Entries.clear();
        Bytes.clear();
    }

    size_t Count() const { return Entries.size(); }
    bool IsEmpty() const { return Entries.empty(); }

private:
    struct FEntry
    {
        FRoute Route;
        size_t Size = 0;
    };

    std::vector<FEntry> Entries;
    FBytes Bytes;
};
}
