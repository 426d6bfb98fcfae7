#pragma once

#include <Troupe/Object/Object.h>
#include <Troupe/World/WorldTypes.h>

#include "Cooldown.generated.h"

/// A wait that is kept as its end in the server's time, so it is sent once and each side counts down by itself. It
/// stands still while it is in a save.
///
/// `Context` is any object of the world, and is usually `this`. Without a world, the calls throw Troupe::FError.
USTRUCT()
struct FCooldown
{
    GENERATED_BODY()

    void Start(const UObject* Context, double Seconds);
    /// Starts it only if it is ready, and returns whether it was.
    bool TryStart(const UObject* Context, double Seconds);
    /// Makes it ready.
    void Reset() { *this = {}; }

    bool IsReady(const UObject* Context) const { return GetRemaining(Context) == 0; }
    float GetRemaining(const UObject* Context) const;
    /// From 0 when it starts to 1 when it is ready.
    float GetProgress(const UObject* Context) const;

private:
    friend class Troupe::Internal::FSaveAccess;

    UPROPERTY()
    double EndSeconds = 0;

    UPROPERTY()
    float Duration = 0;
};
