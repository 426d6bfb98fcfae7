#include <Troupe/Admin/Vitals.h>

#include <absl/strings/str_format.h>

namespace Troupe
{
void FVitals::NoteRunning(FTime Time)
{
    LastTick = Time;
    Phase = EServerPhase::Running;
}

std::string FVitals::WhyUnhealthy(FTime Time) const
{
    if (Phase != EServerPhase::Running)
    {
        return "";
    }
    const FDuration Silence = Time - LastTick.load();
    return Silence > StallTime ? absl::StrFormat("the tick has stalled for %.1f s", ToSeconds(Silence)) : "";
}

std::string FVitals::WhyUnready(FTime Time) const
{
    switch (Phase)
    {
    case EServerPhase::Starting: return "the server is starting";
    case EServerPhase::Stopping: return "the server is stopping";
    default: return WhyUnhealthy(Time);
    }
}
}
