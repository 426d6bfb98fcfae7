#include <Troupe/Internal/TypeOf.h>

// Core knows nothing of reflection, so its structs are described here, and then behave like any USTRUCT.

namespace Troupe::Internal
{
#define TROUPE_MEMBER(Type, Member) DescribeMember<Type, &Type::Member>({.Name = #Member})

struct FTextAccess
{
    static UScriptStruct* Describe()
    {
        return KeepStruct("FText",
                          {TROUPE_MEMBER(FText, Namespace), TROUPE_MEMBER(FText, Key), TROUPE_MEMBER(FText, Source)});
    }
};

namespace
{
template <class T>
UScriptStruct* DescribeCoreStruct()
{
    if constexpr (std::is_same_v<T, FVector>)
    {
        return KeepStruct("FVector", {TROUPE_MEMBER(T, X), TROUPE_MEMBER(T, Y), TROUPE_MEMBER(T, Z)});
    }
    else if constexpr (COneOf<T, FVector2D, FIntPoint>)
    {
        return KeepStruct(std::is_same_v<T, FVector2D> ? "FVector2D" : "FIntPoint",
                          {TROUPE_MEMBER(T, X), TROUPE_MEMBER(T, Y)});
    }
    else if constexpr (std::is_same_v<T, FRotator>)
    {
        return KeepStruct("FRotator", {TROUPE_MEMBER(T, Pitch), TROUPE_MEMBER(T, Yaw), TROUPE_MEMBER(T, Roll)});
    }
    else if constexpr (std::is_same_v<T, FQuat>)
    {
        return KeepStruct("FQuat",
                          {TROUPE_MEMBER(T, X), TROUPE_MEMBER(T, Y), TROUPE_MEMBER(T, Z), TROUPE_MEMBER(T, W)});
    }
    else if constexpr (std::is_same_v<T, FTransform>)
    {
        return KeepStruct("FTransform",
                          {TROUPE_MEMBER(T, Rotation), TROUPE_MEMBER(T, Translation), TROUPE_MEMBER(T, Scale3D)});
    }
    else
    {
        return FTextAccess::Describe();
    }
}
}

template <CCoreStruct T>
const UScriptStruct* GetCoreStruct()
{
    static const UScriptStruct* const Struct = DescribeCoreStruct<T>();
    return Struct;
}

template const UScriptStruct* GetCoreStruct<FVector>();
template const UScriptStruct* GetCoreStruct<FVector2D>();
template const UScriptStruct* GetCoreStruct<FIntPoint>();
template const UScriptStruct* GetCoreStruct<FRotator>();
template const UScriptStruct* GetCoreStruct<FQuat>();
template const UScriptStruct* GetCoreStruct<FTransform>();
template const UScriptStruct* GetCoreStruct<FText>();
}
