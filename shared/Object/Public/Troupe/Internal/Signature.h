#pragma once

#include <Troupe/Internal/TypeOf.h>

// From a C++ function to its parameter types and its FInvoker.

namespace Troupe::Internal
{
/// `Owner` is a class that the object is, or an interface that it implements.
template <class Owner>
Owner& AsOwner(UObject& Object)
{
    if constexpr (std::is_base_of_v<UObject, Owner>)
    {
        return static_cast<Owner&>(Object);
    }
    else
    {
        return dynamic_cast<Owner&>(Object);
    }
}

template <class Result, class... Parameters>
struct TCallable
{
    using FResult = std::remove_cvref_t<Result>;
    static constexpr size_t Arity = sizeof...(Parameters);

    static constexpr bool bReflectable =
        (std::is_void_v<Result> || IsPropertyType<FResult>) && (IsPropertyType<std::remove_cvref_t<Parameters>> && ...);
    /// Nothing comes back from an RPC, so it takes values and const references alone.
    static constexpr bool bRemote =
        bReflectable && std::is_void_v<Result> && (IsReplicableType<std::remove_cvref_t<Parameters>> && ...) &&
        ((!std::is_reference_v<Parameters> || std::is_const_v<std::remove_reference_t<Parameters>>) && ...);

    template <class... Arguments>
    static constexpr bool bTakes =
        std::is_same_v<void(std::remove_cvref_t<Parameters>...), void(std::remove_cvref_t<Arguments>...)>;

    static void Describe(FFunctionSpec& Spec)
    {
        Spec.ParameterTypes = {&TypeOf<std::remove_cvref_t<Parameters>>()...};
        [[maybe_unused]] uint64 Bit = 1;
        ((Spec.OutParameters |=
          std::is_reference_v<Parameters> && !std::is_const_v<std::remove_reference_t<Parameters>> ? Bit : 0,
          Bit <<= 1),
         ...);
        if constexpr (!std::is_void_v<Result>)
        {
            Spec.ResultType = &TypeOf<FResult>();
        }
    }

    template <class Owner, auto Function>
    static void Invoke(UObject* Object, void* const* Arguments, [[maybe_unused]] void* OutResult)
    {
        if constexpr (std::is_void_v<Result>)
        {
            Call<Owner, Function>(Object, Arguments, std::index_sequence_for<Parameters...>());
        }
        else
        {
            FResult Value = Call<Owner, Function>(Object, Arguments, std::index_sequence_for<Parameters...>());
            if (OutResult != nullptr)
            {
                *static_cast<FResult*>(OutResult) = std::move(Value);
            }
        }
    }

private:
    template <class Owner, auto Function, size_t... Index>
    static Result Call([[maybe_unused]] UObject* Object, [[maybe_unused]] void* const* Arguments,
                       std::index_sequence<Index...> /*Indices*/)
    {
        if constexpr (std::is_member_function_pointer_v<decltype(Function)>)
        {
            return (AsOwner<Owner>(*Object).*
                    Function)(*static_cast<std::remove_cvref_t<Parameters>*>(Arguments[Index])...);
        }
        else
        {
            return Function(*static_cast<std::remove_cvref_t<Parameters>*>(Arguments[Index])...);
        }
    }
};

template <class Result, class... Parameters>
TCallable<Result, Parameters...> DeduceCallable(Result (*)(Parameters...));
template <class Result, class Owner, class... Parameters>
TCallable<Result, Parameters...> DeduceCallable(Result (Owner::*)(Parameters...));
template <class Result, class Owner, class... Parameters>
TCallable<Result, Parameters...> DeduceCallable(Result (Owner::*)(Parameters...) const);

template <class Pointer>
using TSignature = decltype(DeduceCallable(std::declval<Pointer>()));

template <class Pointer>
inline constexpr bool IsReflectableFunction = TSignature<Pointer>::bReflectable;
template <class Pointer>
inline constexpr bool IsRemoteFunction = TSignature<Pointer>::bRemote;
}
