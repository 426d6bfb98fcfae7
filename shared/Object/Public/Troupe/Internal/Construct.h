#pragma once

#include <Troupe/Internal/Specs.h>
#include <Troupe/Object/ObjectInitializer.h>

#include <type_traits>

namespace Troupe::Internal
{
template <class T>
void DescribeConstruction(FClassSpec& Spec)
{
    if constexpr (std::is_constructible_v<T, const FObjectInitializer&>)
    {
        Spec.Construct = [](void* Memory) -> UObject* { return new (Memory) T(FObjectInitializer::Get()); };
    }
    else if constexpr (std::is_default_constructible_v<T>)
    {
        Spec.Construct = [](void* Memory) -> UObject* { return new (Memory) T; };
    }
    else
    {
        static_assert(std::is_abstract_v<T>,
                      "A UCLASS needs a public constructor that takes no arguments, or a const FObjectInitializer&");
    }
}
}
