#pragma once

#include <Troupe/Core/Types.h>

#include <typeinfo>

class UClass;
class UEnum;
class UObject;
class UScriptStruct;

namespace Troupe::Internal
{
/// An enum is an integer with names, and a map's element is a struct of Key and Value.
enum class ETypeKind : uint8
{
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float,
    Double,
    String,
    Name,
    Struct,
    Array,
    Set,
    Map,
    Object,
    Class,
};

constexpr bool IsInteger(ETypeKind Kind)
{
    return Kind >= ETypeKind::Int8 && Kind <= ETypeKind::UInt64;
}

constexpr bool IsSigned(ETypeKind Kind)
{
    return Kind >= ETypeKind::Int8 && Kind <= ETypeKind::Int64;
}

constexpr bool IsContainer(ETypeKind Kind)
{
    return Kind >= ETypeKind::Array && Kind <= ETypeKind::Map;
}

/// Integers of every kind are handled as 64 bits, with the sign extended.
uint64 LoadInteger(ETypeKind Kind, const void* Value);
void StoreInteger(ETypeKind Kind, void* Value, uint64 Bits);
bool FitsInteger(ETypeKind Kind, uint64 Bits);

/// As C++ spells it: "int32", "FString", "TArray".
const char* GetKindName(ETypeKind Kind);

/// How to handle a value whose C++ type is not known. Other types and classes are named through functions, because
/// a type may mention itself.
struct FType
{
    ETypeKind Kind = ETypeKind::Bool;
    size_t Size = 0;
    void (*Construct)(void* Memory) = nullptr;
    void (*Destruct)(void* Value) = nullptr;
    void (*Assign)(void* To, const void* From) = nullptr;

    const std::type_info* EnumId = nullptr;
    const UScriptStruct* Struct = nullptr;

    /// Every container is a dense run of elements. A set or map needs Reindex after they were edited in place.
    const FType& (*GetElement)() = nullptr;
    int32 (*Num)(const void* Container) = nullptr;
    void* (*GetData)(void* Container) = nullptr;
    void (*Resize)(void* Container, int32 Count) = nullptr;
    void (*Reindex)(void* Container) = nullptr;

    /// What an object or class pointer must derive from.
    UClass* (*GetClass)() = nullptr;
    UObject* (*GetObject)(const void* Pointer) = nullptr;
    void (*SetObject)(void* Pointer, UObject* Object) = nullptr;
    /// The garbage collector reads any other pointer as the UObject* that its value has to begin with.
    bool bWeak = false;

    /// Null unless this is a UENUM.
    const UEnum* GetEnum() const;
};

/// Owns one default-constructed value of a type.
class FTypedValue
{
public:
    explicit FTypedValue(const FType& InType);
    FTypedValue(FTypedValue&& Other) noexcept;
    FTypedValue& operator=(FTypedValue&&) = delete;
    ~FTypedValue();

    void* Get() const { return Value; }

private:
    const FType* Type;
    void* Value;
};
}
