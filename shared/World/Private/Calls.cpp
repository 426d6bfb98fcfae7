#include "WorldState.h"

// Where an RPC runs, by who calls it.
//
//                 on the authority           on a mirror
//   Server        here                       on the server
//   Client        on the owning client       here
//   NetMulticast  here and on every mirror   here

namespace Troupe::Internal
{
namespace
{
void Route(AActor* Actor, UObject& Target, const UFunction& Function, void* const* Arguments)
{
    const FWorldState* State = Actor != nullptr ? FWorldState::Of(*Actor) : nullptr;
    const bool bToServer = Function.HasAnyFunctionFlags(EFunctionFlags::Server);
    const bool bRemote = State != nullptr && (bToServer ? !Actor->HasAuthority() : State->Mode == NM_DedicatedServer);
    if (bRemote)
    {
        State->Driver->SendCall(*Actor, Target, Function, Arguments);
    }
    if (!bRemote || (Function.HasAnyFunctionFlags(EFunctionFlags::NetMulticast) && IsValid(&Target)))
    {
        Function.GetSpec().Invoke(&Target, Arguments, nullptr);
    }
}
}

void RouteCall(AActor& Target, const UFunction& Function, void* const* Arguments)
{
    Route(&Target, Target, Function, Arguments);
}

void RouteCall(UActorComponent& Target, const UFunction& Function, void* const* Arguments)
{
    Route(Target.GetOwner(), Target, Function, Arguments);
}
}
