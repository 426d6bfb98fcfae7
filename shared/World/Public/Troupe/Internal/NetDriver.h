#pragma once

#include <Troupe/World/Actor.h>

namespace Troupe::Internal
{
/// What a world asks of the server or client that runs it.
class INetDriver
{
public:
    virtual ~INetDriver() = default;

    /// `Target` is `Actor` or one of its components. The arguments last only for the call.
    virtual void SendCall(AActor& Actor, UObject& Target, const UFunction& Function, void* const* Arguments) = 0;
    virtual void Kick(const APlayerController& /*Player*/, const FString& /*Reason*/) {}
    /// The game has had its Logout, and the player's pawn and player state are still there.
    virtual void OnLogout(APlayerController& /*Player*/) {}
    /// See UWorld::ServerTravel.
    virtual bool Travel(const FString& /*LevelName*/) { return false; }
};
}
