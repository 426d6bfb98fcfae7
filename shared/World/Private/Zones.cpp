#include "WorldState.h"

#include <Troupe/Core/Error.h>

// The part of UWorld that reaches other servers, through its driver.

using Troupe::Internal::FType;
using Troupe::Internal::IZoneDriver;

namespace
{
IZoneDriver* FindZoneDriver(const Troupe::Internal::FWorldState& State)
{
    return State.Driver != nullptr ? State.Driver->GetZoneDriver() : nullptr;
}

void RequireMessageType(const FType& Type)
{
    if (Type.Struct == nullptr)
    {
        throw Troupe::FError("a message is a USTRUCT");
    }
}
}

FString UWorld::GetZoneName() const
{
    const IZoneDriver* Zones = FindZoneDriver(*State);
    return Zones != nullptr ? Zones->GetZoneName() : FString();
}

void UWorld::TravelToZone(APlayerController* Player, const FString& Zone, const FVector& Location)
{
    IZoneDriver* Zones = FindZoneDriver(*State);
    if (Zones == nullptr || !IsValid(Player) || Location.ContainsNaN())
    {
        throw Troupe::FError("TravelToZone is for a server, and takes a player and a finite location");
    }
    Zones->TravelToZone(*Player, Zone, Location);
}

void UWorld::PublishValue(const FType& Type, const void* Value, const FString& Zone)
{
    RequireMessageType(Type);
    IZoneDriver* Zones = FindZoneDriver(*State);
    Zones != nullptr ? Zones->Publish(Type, Value, Zone) : throw Troupe::FError("only a server can publish");
}

void UWorld::SubscribeToType(const FType& Type, UObject* Listener, std::function<void(const void*)> Function)
{
    RequireMessageType(Type);
    if (IZoneDriver* Zones = FindZoneDriver(*State); Zones != nullptr && IsValid(Listener))
    {
        Zones->Subscribe(Type, *Listener, std::move(Function));
    }
}
