#pragma once

#include <Troupe/Internal/Type.h>

#include <cstddef>
#include <vector>

namespace Troupe::Internal
{
/// Owns a list of values of any types, such as the arguments of a call. It keeps its memory for the next list.
class FTypedValues
{
public:
    FTypedValues() = default;
    FTypedValues(const FTypedValues&) = delete;
    FTypedValues& operator=(const FTypedValues&) = delete;
    ~FTypedValues() { Clear(); }

    /// A default-constructed value, which stays where it is until Clear.
    void* Add(const FType& Type);
    void Clear();

    void* const* GetPointers() const { return Values.data(); }

private:
    std::vector<const FType*> Types;
    std::vector<void*> Values;
    /// One for each place in the longest list so far.
    std::vector<std::vector<std::byte>> Blocks;
};
}
