#pragma once

#include <Troupe/Core/Types.h>

#include <algorithm>
#include <atomic>
#include <span>
#include <vector>

namespace Troupe
{
/// A list, split into one stretch for each thread. A thread that is through with its own takes pieces of the others',
/// since neither the items nor the cores are equally quick.
template <class T>
class TShares
{
public:
    explicit TShares(int32 Threads) : Shares(Threads) {}

    /// Not while threads are taking.
    void Split(std::span<T> Items)
    {
        const auto GetStart = [&](size_t Number) { return Items.data() + Items.size() * Number / Shares.size(); };
        for (size_t Number = 0; Number < Shares.size(); ++Number)
        {
            Shares[Number].Items = {GetStart(Number), GetStart(Number + 1)};
            Shares[Number].Taken = 0;
        }
        PieceSize = Shares.size() > 1 ? std::max(MinPieceSize, Items.size() / Shares.size() / Pieces) : Items.size();
    }

    std::span<T> GetOwn(int32 Thread) const { return Shares[Thread].Items; }

    /// Calls `Work(std::span<T>)` until nothing is left. Threads may do so at once, and each item goes to one of them.
    template <class F>
    void Take(int32 Thread, F&& Work)
    {
        for (size_t Turn = 0; Turn < Shares.size(); ++Turn)
        {
            auto& [Items, Taken] = Shares[(Thread + Turn) % Shares.size()];
            for (size_t First = 0; (First = Taken.fetch_add(PieceSize, std::memory_order_relaxed)) < Items.size();)
            {
                Work(Items.subspan(First, std::min(PieceSize, Items.size() - First)));
            }
        }
    }

private:
    /// Each piece begins with nothing fetched ahead.
    static constexpr size_t MinPieceSize = 16;
    static constexpr size_t Pieces = 24;

    struct alignas(64) FShare
    {
        std::span<T> Items;
        std::atomic<size_t> Taken = 0;
    };

    std::vector<FShare> Shares;
    size_t PieceSize = 0;
};
}
