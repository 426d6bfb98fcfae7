#pragma once

#include "Document.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Core/Value.h>

#include <bit>
#include <cstring>
#include <utility>

// Values as a save packs them: numbers as they lie in memory, and text and containers behind a 32-bit count.

namespace Troupe
{
static_assert(std::endian::native == std::endian::little);

/// Throws FError, to say that a save is damaged.
void RequireSound(bool bSound);
/// 0 for what is no bool or number.
size_t GetNumberSize(ETypeKind Kind);

enum class ETarget : uint8
{
    Null,
    /// An actor or loose object by its id, or with id 0 the world.
    Id,
    /// A class default object, by the name of its class.
    Default,
};

/// A pointer: something at the top, and the names of subobjects from there down.
struct FReference
{
    ETarget Target = ETarget::Null;
    uint64 Id = 0;
    std::string Class;
    FNamePath Path;
};

/// Unlike a vector, it has an append that is a comparison and a copy, and memory that can be mapped ahead of use.
/// Neighbours are filled by different threads, so each has a cache line to itself.
class alignas(64) FPackWriter
{
public:
    FPackWriter() = default;
    FPackWriter(const FPackWriter&) = delete;
    FPackWriter& operator=(const FPackWriter&) = delete;

    /// Writes to all of it, so that no page faults later.
    void Reserve(size_t Bytes);

    size_t GetSize() const { return static_cast<size_t>(Next - Memory.data()); }
    FBytesView GetBytes() const { return {Memory.data(), GetSize()}; }

    /// Adds bytes for the caller to fill before it writes anything else.
    [[gnu::always_inline]] uint8* Extend(size_t Bytes)
    {
        if (static_cast<size_t>(End - Next) < Bytes) [[unlikely]]
        {
            Reserve(2 * GetSize() + Bytes + 1024);
        }
        return std::exchange(Next, Next + Bytes);
    }

    [[gnu::always_inline]] void Write(const void* Data, size_t Bytes)
    {
        std::copy_n(static_cast<const uint8*>(Data), Bytes, Extend(Bytes));
    }

    template <class T>
        requires std::is_trivially_copyable_v<T>
    [[gnu::always_inline]] void Write(const T& Value)
    {
        std::memcpy(Extend(sizeof Value), &Value, sizeof Value);
    }

    [[gnu::always_inline]] void WriteText(std::string_view Text)
    {
        Write(static_cast<uint32>(Text.size()));
        Write(Text.data(), Text.size());
    }

    void Overwrite(size_t Position, uint32 Value) { std::memcpy(Memory.data() + Position, &Value, sizeof Value); }

private:
    FBytes Memory;
    uint8* Next = nullptr;
    uint8* End = nullptr;
};

/// Every function throws FError if the bytes run out.
class FPackReader
{
public:
    explicit FPackReader(FBytesView InRest) : Rest(InRest) {}

    FBytesView GetRest() const { return Rest; }
    FBytesView Take(size_t Bytes);

    template <class T>
    T Read()
    {
        T Value;
        std::memcpy(static_cast<void*>(&Value), Take(sizeof Value).data(), sizeof Value);
        return Value;
    }

    /// Of things that take at least a byte each.
    uint32 ReadCount();
    std::string_view ReadText();
    /// A bool, integer or float.
    FValue ReadNumber(ETypeKind Kind);
    FReference ReadReference();
    /// Any value, as JSON shows it.
    FValue ReadValue(const FLayout& Layout, const FSavedType& Type, size_t Depth = 0);

    /// Far beyond real use, and within the stack.
    static constexpr size_t MaxDepth = 1000;

private:
    FBytesView Rest;
};

FValue ToValue(const FReference& Reference);
FValue ToValue(const FNamePath& Path);
}
