#include <Troupe/Internal/Type.h>

#include <Troupe/Object/Class.h>

#include <array>
#include <cstring>

namespace Troupe::Internal
{
namespace
{
/// Calls `Visitor` with a zero of the kind's C++ type.
template <class F>
auto VisitInteger(ETypeKind Kind, F&& Visitor)
{
    switch (Kind)
    {
    case ETypeKind::Int8: return Visitor(int8{});
    case ETypeKind::Int16: return Visitor(int16{});
    case ETypeKind::Int32: return Visitor(int32{});
    case ETypeKind::UInt8: return Visitor(uint8{});
    case ETypeKind::UInt16: return Visitor(uint16{});
    case ETypeKind::UInt32: return Visitor(uint32{});
    default: return Visitor(uint64{});
    }
}
}

// These copy bytes, because the value may be an enum, or a `long long` where int64 is a `long`.
uint64 LoadInteger(ETypeKind Kind, const void* Value)
{
    return VisitInteger(Kind,
                        [&](auto Number)
                        {
                            std::memcpy(&Number, Value, sizeof Number);
                            return static_cast<uint64>(Number);
                        });
}

void StoreInteger(ETypeKind Kind, void* Value, uint64 Bits)
{
    VisitInteger(Kind,
                 [&](auto Number)
                 {
                     Number = static_cast<decltype(Number)>(Bits);
                     std::memcpy(Value, &Number, sizeof Number);
                 });
}

bool FitsInteger(ETypeKind Kind, uint64 Bits)
{
    return VisitInteger(Kind,
                        [&](auto Zero) { return static_cast<uint64>(static_cast<decltype(Zero)>(Bits)) == Bits; });
}

const char* GetKindName(ETypeKind Kind)
{
    static constexpr std::array Names = {"bool",   "int8",   "int16", "int32",   "int64",      "uint8", "uint16",
                                         "uint32", "uint64", "float", "double",  "FString",    "FName", "struct",
                                         "TArray", "TSet",   "TMap",  "pointer", "TSubclassOf"};
    return Names.at(static_cast<size_t>(Kind));
}

const UEnum* FType::GetEnum() const
{
    return EnumId != nullptr ? FindEnum(*EnumId) : nullptr;
}

FTypedValue::FTypedValue(const FType& InType) : Type(&InType), Value(::operator new(InType.Size))
{
    try
    {
        Type->Construct(std::memset(Value, 0, Type->Size));
    }
    catch (...)
    {
        ::operator delete(Value);
        throw;
    }
}

FTypedValue::FTypedValue(FTypedValue&& Other) noexcept : Type(Other.Type), Value(std::exchange(Other.Value, nullptr)) {}

FTypedValue::~FTypedValue()
{
    if (Value != nullptr)
    {
        Type->Destruct(Value);
        ::operator delete(Value);
    }
}
}
