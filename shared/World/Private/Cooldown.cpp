#include <Troupe/World/Cooldown.h>

#include "Agenda.h"

#include <Troupe/Core/Error.h>
#include <Troupe/World/World.h>

#include <algorithm>

namespace
{
double GetCooldownClock(const UObject* Context)
{
    const UWorld* World = Context != nullptr ? Context->GetWorld() : nullptr;
    if (World == nullptr)
    {
        throw Troupe::FError("a cooldown needs an object that is in a world");
    }
    return World->GetServerTimeSeconds();
}
}

void FCooldown::Start(const UObject* Context, double Seconds)
{
    Seconds = Seconds > 0 ? Seconds : 0;
    EndSeconds = GetCooldownClock(Context) + Seconds;
    Duration = static_cast<float>(Seconds);
}

bool FCooldown::TryStart(const UObject* Context, double Seconds)
{
    const bool bReady = IsReady(Context);
    if (bReady)
    {
        Start(Context, Seconds);
    }
    return bReady;
}

float FCooldown::GetRemaining(const UObject* Context) const
{
    // A client's clock may be a little behind the moment at which the server started it.
    const double Seconds = EndSeconds - GetCooldownClock(Context);
    return Seconds > Troupe::Internal::TimeTolerance ? std::min(static_cast<float>(Seconds), Duration) : 0;
}

float FCooldown::GetProgress(const UObject* Context) const
{
    const float Remaining = GetRemaining(Context);
    return Remaining == 0 ? 1 : Remaining == Duration ? 0 : 1 - Remaining / Duration;
}
