#pragma once

#include "Boundary.h"

#include <algorithm>
#include <cstring>

namespace Troupe::C
{
/// A struct's size at API level 1, which no program's is below. These stay as they are when members are added.
template <class T>
inline constexpr size_t FirstSize = 0;
template <>
inline constexpr size_t FirstSize<TroupeStatus> = offsetof(TroupeStatus, events_dropped) + sizeof(uint64_t);
template <>
inline constexpr size_t FirstSize<TroupeActor> = offsetof(TroupeActor, scale) + sizeof(double[3]);
template <>
inline constexpr size_t FirstSize<TroupeEvent> = offsetof(TroupeEvent, message) + sizeof(const char*);

/// Structs of a program that may have been built with an older or a newer header. It gets the members that both sides
/// know, and zeroes for the rest.
template <class T>
class TSizedOutput
{
public:
    TSizedOutput(T* InStructs, size_t InSize, const char* SizeName)
        : Bytes(reinterpret_cast<char*>(InStructs)), Size(InSize)
    {
        if (Size < FirstSize<T> || Size > MaxSize)
        {
            throw FRefusal(TROUPE_ERROR_ARGUMENT, std::string(SizeName) + " is " + std::to_string(Size) +
                                                      ", and should be the struct's size, " +
                                                      std::to_string(sizeof(T)));
        }
    }

    void Write(const T& Struct, size_t Index = 0) const
    {
        char* const Place = Bytes + Index * Size;
        if (Size == sizeof(T)) [[likely]]
        {
            std::memcpy(Place, &Struct, sizeof(T));
            return;
        }
        std::memset(Place, 0, Size);
        std::memcpy(Place, &Struct, std::min(Size, sizeof(T)));
    }

private:
    /// More is taken for a mistake, such as the size of a whole array.
    static constexpr size_t MaxSize = 1024;

    char* Bytes;
    size_t Size;
};

/// RequireOutput, for one such struct.
template <class T>
TSizedOutput<T> RequireOutput(T* Output, const char* Name, size_t Size, const char* SizeName)
{
    const TSizedOutput<T> Sized(Require(Output, Name), Size, SizeName);
    Sized.Write({});
    return Sized;
}
}
