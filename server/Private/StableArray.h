#pragma once

#include <array>
#include <memory>
#include <vector>

namespace Troupe
{
/// A growing array whose elements never move. A std::deque takes a division to find one, and this a shift.
template <class T>
class TStableArray
{
public:
    size_t size() const { return Size; }
    T& operator[](size_t Index) { return (*Blocks[Index / BlockSize])[Index % BlockSize]; }
    const T& operator[](size_t Index) const { return (*Blocks[Index / BlockSize])[Index % BlockSize]; }

    /// After a clear, the element is as it was left.
    T& emplace_back()
    {
        if (Size == Blocks.size() * BlockSize)
        {
            Blocks.push_back(std::make_unique<std::array<T, BlockSize>>());
        }
        return (*this)[Size++];
    }

    void clear() { Size = 0; }

private:
    static constexpr size_t BlockSize = 256;

    std::vector<std::unique_ptr<std::array<T, BlockSize>>> Blocks;
    size_t Size = 0;
};
}
