#pragma once

#include <Troupe/Internal/Signature.h>

// What the header tool's code for states is written in.

namespace Troupe::Internal
{
/// Does an override take and return what the function does?
template <class Override, class Function>
inline constexpr bool HasSameSignature = std::is_same_v<TSignature<Override>, TSignature<Function>>;
/// The same for Tick, Latent, BeginState and EndState, which are given as a function type.
template <class Override, class Event>
inline constexpr bool IsEvent = HasSameSignature<Override, Event*>;
template <class Override>
inline constexpr bool IsTransitionEvent =
    std::is_void_v<typename TSignature<Override>::FResult> &&
    (TSignature<Override>::Arity == 0 || TSignature<Override>::template bTakes<FName>);

template <class Owner>
class TStateBuilder
{
public:
    explicit TStateBuilder(FStateSpec& InSpec) : Spec(InSpec) {}

    template <auto Pointer>
    void Override(const char* Function)
    {
        Spec.Overrides.emplace_back(Function, &TSignature<decltype(Pointer)>::template Invoke<Owner, Pointer>);
    }

private:
    FStateSpec& Spec;
};

/// Packs a call as an FInvoker wants it, and hands it to `Invoke`.
template <class Result, class... Arguments>
Result CallPacked(const auto& Invoke, const Arguments&... Values)
{
    static_assert(!std::is_reference_v<Result>, "A Stateful function or an event cannot return a reference");
    void* const Pointers[] = {const_cast<void*>(static_cast<const void*>(&Values))..., nullptr};
    if constexpr (std::is_void_v<Result>)
    {
        Invoke(Pointers, nullptr);
    }
    else
    {
        std::remove_const_t<Result> Value{};
        Invoke(Pointers, static_cast<void*>(&Value));
        return Value;
    }
}

/// The body of a Stateful function.
template <class Result, class Owner, class... Arguments>
Result CallStateful(const Owner& Object, const UFunction& Function, const Arguments&... Values)
{
    return CallPacked<Result>([&](void* const* Pointers, void* OutResult)
                              { InvokeInState(const_cast<Owner&>(Object), Function, Pointers, OutResult); }, Values...);
}

/// The body of an override's _Super.
template <class Result, class Owner, class... Arguments>
Result CallOverridden(const Owner& Object, const FName& State, EStateSlot Slot, const Arguments&... Values)
{
    return CallPacked<Result>(
        [&](void* const* Pointers, void* OutResult)
        { InvokeOverridden(const_cast<Owner&>(Object), *Owner::StaticClass(), State, Slot, Pointers, OutResult); },
        Values...);
}
}
