#pragma once

#include <Troupe/Core/Core.h>
#include <Troupe/Internal/Registry.h>
#include <Troupe/Object/SubclassOf.h>
#include <Troupe/Object/WeakObjectPtr.h>

#include <concepts>
#include <new>

class AActor;
class UActorComponent;

// From a C++ type to its FType. The header tool never looks at a type: the compiler decides here what is supported.

namespace Troupe::Internal
{
template <class T>
inline constexpr bool IsActorClass = std::is_base_of_v<AActor, T>;
template <class T>
inline constexpr bool IsReplicableClass = IsActorClass<T> || std::is_base_of_v<UActorComponent, T>;

template <class T>
concept CReflectedClass = std::same_as<typename T::ThisClass, T>;
template <class T>
concept CReflectedStruct = std::same_as<typename T::ThisStruct, T> && std::copyable<T>;
template <class T, class... Options>
concept COneOf = (std::same_as<T, Options> || ...);
template <class T>
concept CCoreStruct = COneOf<T, FVector, FVector2D, FIntPoint, FRotator, FQuat, FTransform, FText>;

template <CCoreStruct T>
const UScriptStruct* GetCoreStruct();

struct FContainerAccess
{
    template <class T>
    static TArray<T>& GetElements(TArray<T>& Array)
    {
        return Array;
    }

    static auto& GetElements(auto& Container) { return Container.Elements; }

    template <class T>
    static void Reindex(TArray<T>& /*Array*/)
    {
    }

    static void Reindex(auto& Container) { Container.Reindex(); }
};

template <class T>
const FType& TypeOf();

/// Specialised for each supported type. `bReplicable` is false for what only a server could make sense of.
template <class T>
struct TTypeTraits
{
    static constexpr bool bSupported = false;
    static constexpr bool bReplicable = false;
};

template <ETypeKind Kind>
struct TSimpleTraits
{
    static constexpr bool bSupported = true;
    static constexpr bool bReplicable = true;
    static void Describe(FType& Type) { Type.Kind = Kind; }
};

template <class T>
constexpr ETypeKind GetIntegerKind()
{
    constexpr int Rank = sizeof(T) == 8 ? 3 : sizeof(T) / 2;
    return static_cast<ETypeKind>(static_cast<int>(std::is_signed_v<T> ? ETypeKind::Int8 : ETypeKind::UInt8) + Rank);
}

// clang-format off
template <> struct TTypeTraits<bool> : TSimpleTraits<ETypeKind::Bool> {};
template <> struct TTypeTraits<float> : TSimpleTraits<ETypeKind::Float> {};
template <> struct TTypeTraits<double> : TSimpleTraits<ETypeKind::Double> {};
template <> struct TTypeTraits<FString> : TSimpleTraits<ETypeKind::String> {};
template <> struct TTypeTraits<FName> : TSimpleTraits<ETypeKind::Name> {};
// clang-format on

template <COneOf<int8, int16, int32, long, long long, uint8, uint16, uint32, unsigned long, unsigned long long> T>
struct TTypeTraits<T> : TSimpleTraits<GetIntegerKind<T>()>
{
};

template <class T>
    requires std::is_enum_v<T>
struct TTypeTraits<T> : TSimpleTraits<GetIntegerKind<T>()>
{
    static void Describe(FType& Type)
    {
        Type.Kind = GetIntegerKind<std::underlying_type_t<T>>();
        Type.EnumId = &typeid(T);
    }
};

template <class T>
    requires CReflectedStruct<T> || CCoreStruct<T>
struct TTypeTraits<T> : TSimpleTraits<ETypeKind::Struct>
{
    static void Describe(FType& Type)
    {
        Type.Kind = ETypeKind::Struct;
        if constexpr (CCoreStruct<T>)
        {
            Type.Struct = GetCoreStruct<T>();
        }
        else
        {
            Type.Struct = T::StaticStruct();
        }
    }
};

template <class Pointee>
    requires CReflectedClass<std::remove_const_t<Pointee>>
struct TTypeTraits<Pointee*>
{
    using FClass = std::remove_const_t<Pointee>;
    static constexpr bool bSupported = true;
    static constexpr bool bReplicable = IsReplicableClass<FClass>;

    static void Describe(FType& Type)
    {
        Type.Kind = ETypeKind::Object;
        Type.GetClass = &FClass::StaticClass;
        Type.GetObject = [](const void* Pointer) -> UObject* { return *static_cast<FClass* const*>(Pointer); };
        Type.SetObject = [](void* Pointer, UObject* Object)
        { *static_cast<Pointee**>(Pointer) = static_cast<FClass*>(Object); };
    }
};

template <class Pointer, class Pointee, bool bWeak>
struct TSmartPointerTraits : TTypeTraits<Pointee*>
{
    static void Describe(FType& Type)
    {
        using FPointee = std::remove_const_t<Pointee>;
        TTypeTraits<Pointee*>::Describe(Type);
        Type.bWeak = bWeak;
        Type.GetObject = [](const void* Value) -> UObject*
        { return const_cast<FPointee*>(static_cast<const Pointer*>(Value)->Get()); };
        Type.SetObject = [](void* Value, UObject* Object)
        { *static_cast<Pointer*>(Value) = static_cast<FPointee*>(Object); };
    }
};

template <class T>
struct TTypeTraits<TObjectPtr<T>> : TSmartPointerTraits<TObjectPtr<T>, T, false>
{
};

template <class T>
struct TTypeTraits<TWeakObjectPtr<T>> : TSmartPointerTraits<TWeakObjectPtr<T>, T, true>
{
};

/// Its value is read and written as the UClass* that is its only member.
template <CReflectedClass T>
struct TTypeTraits<TSubclassOf<T>> : TSimpleTraits<ETypeKind::Class>
{
    static void Describe(FType& Type)
    {
        static_assert(std::is_standard_layout_v<TSubclassOf<T>>);
        Type.Kind = ETypeKind::Class;
        Type.GetClass = &T::StaticClass;
    }
};

template <class Container, class Element, ETypeKind Kind>
struct TContainerTraits
{
    static constexpr bool bSupported = TTypeTraits<Element>::bSupported;
    static constexpr bool bReplicable = TTypeTraits<Element>::bReplicable;

    static TArray<Element>& GetElements(void* Value)
    {
        return FContainerAccess::GetElements(*static_cast<Container*>(Value));
    }

    static void Describe(FType& Type)
    {
        Type.Kind = Kind;
        Type.GetElement = &TypeOf<Element>;
        Type.Num = [](const void* Value) -> int32 { return static_cast<const Container*>(Value)->Num(); };
        Type.GetData = [](void* Value) -> void* { return static_cast<void*>(GetElements(Value).GetData()); };
        Type.Resize = [](void* Value, int32 Count) { GetElements(Value).SetNum(Count); };
        Type.Reindex = [](void* Value) { FContainerAccess::Reindex(*static_cast<Container*>(Value)); };
    }
};

template <class T>
struct TTypeTraits<TArray<T>> : TContainerTraits<TArray<T>, T, ETypeKind::Array>
{
};

template <class T>
struct TTypeTraits<TSet<T>> : TContainerTraits<TSet<T>, T, ETypeKind::Set>
{
};

template <class K, class V>
struct TTypeTraits<TMap<K, V>> : TContainerTraits<TMap<K, V>, TPair<K, V>, ETypeKind::Map>
{
};

/// The owner that an accessor is given is a UObject* for a class, which need not be the address of the whole object.
template <class Owner>
Owner* CastOwner(const void* Pointer)
{
    using FGiven = std::conditional_t<std::is_base_of_v<UObject, Owner>, UObject, Owner>;
    return static_cast<Owner*>(static_cast<FGiven*>(const_cast<void*>(Pointer)));
}

template <class Owner, auto Member>
FPropertySpec DescribeMember(FPropertySpec Spec)
{
    using FMember = std::remove_reference_t<decltype(std::declval<Owner&>().*Member)>;
    if constexpr (TTypeTraits<FMember>::bSupported) // Or else a static_assert has said so, once.
    {
        Spec.Type = &TypeOf<FMember>();
    }
    Spec.Accessor.GetAddress = [](void* Pointer) { return static_cast<void*>(&(CastOwner<Owner>(Pointer)->*Member)); };
    return Spec;
}

template <class K, class V>
struct TTypeTraits<TPair<K, V>>
{
    static constexpr bool bSupported = TTypeTraits<K>::bSupported && TTypeTraits<V>::bSupported;
    static constexpr bool bReplicable = TTypeTraits<K>::bReplicable && TTypeTraits<V>::bReplicable;

    static void Describe(FType& Type)
    {
        using FPair = TPair<K, V>;
        Type.Kind = ETypeKind::Struct;
        Type.Struct = KeepStruct("TPair", {DescribeMember<FPair, &FPair::Key>({.Name = "Key"}),
                                           DescribeMember<FPair, &FPair::Value>({.Name = "Value"})});
    }
};

template <class T>
const FType& TypeOf()
{
    static_assert(alignof(T) <= alignof(std::max_align_t), "A reflected type cannot be over-aligned");
    static const FType Type = []
    {
        FType Result;
        Result.Size = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may well be a pointer.
        Result.Construct = [](void* Memory) { new (Memory) T(); };
        Result.Destruct = [](void* Value) { static_cast<T*>(Value)->~T(); };
        Result.Assign = [](void* To, const void* From) { *static_cast<T*>(To) = *static_cast<const T*>(From); };
        TTypeTraits<T>::Describe(Result);
        return Result;
    }();
    return Type;
}

template <class T>
inline constexpr bool IsPropertyType = TTypeTraits<T>::bSupported;
template <class T>
inline constexpr bool IsReplicableType = TTypeTraits<T>::bReplicable || !IsPropertyType<T>;
}
