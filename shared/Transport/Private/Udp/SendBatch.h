#pragma once

#include "Udp/Socket.h"

#include <Troupe/Transport/Transport.h>

#include <vector>

namespace Troupe
{
/// One thread's outgoing datagrams, which leave together in one system call. Sessions write straight into it.
/// Aligned so that no two threads' batches share a cache line.
class alignas(64) FSendBatch
{
public:
    explicit FSendBatch(const FSocket& Socket);

    /// Append records here, then Commit.
    FBytes& GetRecords() { return Records; }
    /// Addresses the records appended since the last call, if any. A full batch leaves at once.
    void Commit(const FRoute& Route);
    /// What the kernel will not take is lost and counted.
    void Flush();

    /// Only what concerns sending.
    FTransportStats Stats;

private:
    /// Spreads the system call's cost thin while the bytes stay in the nearest caches.
    static constexpr size_t Capacity = 64;

    struct FEntry
    {
        FRoute Route;
        size_t Offset = 0;
        size_t Size = 0;
    };

    void Transmit(std::span<FEntry> Chunk);

    int Handle;
    FBytes Records;
    size_t CommittedBytes = 0;
    std::vector<FEntry> Entries;
};

FTransportStats& operator+=(FTransportStats& Total, const FTransportStats& Part);
}
