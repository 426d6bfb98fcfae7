#pragma once

#include <Troupe/World/Actor.h>

namespace Troupe::Internal
{
class IClientView;

/// A client's clocks, as of its latest tick. None runs backwards within an epoch.
struct FClientTime
{
    /// The server's world time at this moment.
    double ServerSeconds = 0;
    /// The server's world time that display poses show.
    double ViewSeconds = 0;
    double TickRate = 0;
};

/// See UWorld's functions of these names.
class IZoneDriver
{
public:
    virtual FString GetZoneName() const = 0;
    virtual void TravelToZone(APlayerController& Player, const FString& Zone, const FVector& Location) = 0;
    virtual void Publish(const FType& Type, const void* Value, const FString& Zone) = 0;
    virtual void Subscribe(const FType& Type, UObject& Listener, std::function<void(const void*)> Function) = 0;

protected:
    ~IZoneDriver() = default;
};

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
    /// See UWorld::GetMapName.
    virtual FString GetMapName() const { return {}; }
    /// Null on a client.
    virtual IZoneDriver* GetZoneDriver() { return nullptr; }

    /// Null on a server.
    virtual const FClientTime* GetClientTime() const { return nullptr; }
    /// Null on a server.
    virtual IClientView* GetClientView() { return nullptr; }
};
}
