#pragma once

#include <Troupe/Internal/Specs.h>

#include <type_traits>

namespace Troupe::Internal
{
template <class T>
void DescribeConstruction(FClassSpec& Spec)
{
    static_assert(std::is_abstract_v<T> || std::is_default_constructible_v<T>,
                  "A UCLASS needs a public constructor that takes no arguments");
    if constexpr (std::is_default_constructible_v<T>)
    {
        Spec.Construct = [](void* Memory) -> UObject* { return new (Memory) T; };
    }
}
}
