#pragma once

#include <Troupe/World/Actor.h>

#include <functional>
#include <utility>
#include <vector>

namespace Troupe::Internal
{
/// What AGameModeBase::AddSystem makes of a function.
struct FSystemSpec
{
    FString Name;
    int32 Order = 0;
    /// Classes of components, and perhaps of the actor.
    std::vector<const UClass*> Needs;
    /// Takes one object for each need.
    std::function<void(float DeltaSeconds, UObject* const* Objects)> Run;
};

template <class Signature>
struct TSystemTraits
{
    static_assert(sizeof(Signature) == 0, "A system is void(float DeltaSeconds, USomeComponent&, ...)");
};

template <class... Ts>
struct TSystemTraits<std::function<void(float, Ts&...)>>
{
    static_assert(((std::is_base_of_v<UActorComponent, Ts> || std::is_base_of_v<AActor, Ts>) && ...),
                  "After DeltaSeconds, a system takes references to components, and perhaps to their actor");
    static_assert((std::is_base_of_v<UActorComponent, Ts> || ...), "A system needs at least one component");

    template <class F>
    static FSystemSpec Describe(const FString& Name, int32 Order, F Function)
    {
        return {Name,
                Order,
                {ExactClass<std::remove_const_t<Ts>>()...},
                [Run = std::move(Function)](float DeltaSeconds, UObject* const* Objects) mutable
                { Call(Run, DeltaSeconds, Objects, std::index_sequence_for<Ts...>()); }};
    }

    template <class F, size_t... Indices>
    static void Call(F& Function, float DeltaSeconds, UObject* const* Objects, std::index_sequence<Indices...> /*All*/)
    {
        Function(DeltaSeconds, *static_cast<Ts*>(Objects[Indices])...);
    }
};
}
