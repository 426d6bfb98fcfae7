#pragma once

#include <Troupe/Object/Class.h>

#include "StandIns.generated.h"

/// Takes the place of the world's actor, so that RPCs can be called with no world.
UCLASS()
class AActor : public UObject
{
    GENERATED_BODY()

public:
    std::vector<std::string> Calls;
};

/// Runs the call on the spot, as its receiver would.
inline void RouteCall(AActor& Actor, const UFunction& Function, void* const* Arguments)
{
    const auto& Spec = Function.GetSpec();
    bool bValid = true;
    if (Spec.Validate != nullptr)
    {
        Spec.Validate(&Actor, Arguments, &bValid);
    }
    Actor.Calls.push_back(bValid ? Spec.Name : "refused");
    if (bValid)
    {
        Spec.Invoke(&Actor, Arguments, nullptr);
    }
}
