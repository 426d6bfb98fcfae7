#include <Troupe/Internal/ClientAccess.h>

#include "ClientCore.h"

namespace Troupe
{
void FClientAccess::Prefetch(const FClient& Client, int32 Lead)
{
    Client.Core->Prefetch(Lead);
}

void FClientAccess::SetMeter(FClient& Client, FTrafficMeter& Meter)
{
    Client.Core->Meter = &Meter;
}

FMotionSurvey FClientAccess::SurveyMotion(const FClient& Client)
{
    constexpr double MovingSeconds = 2;
    const double Since = std::max(1.0, std::ceil(Client.GetServerTick() - MovingSeconds * Client.GetTickRate()));
    const FMirrorSet* Mirrors = Client.Core->Mirrors.get();
    return Mirrors != nullptr ? Mirrors->SurveyMotion(static_cast<uint32>(std::min<double>(Since, UINT32_MAX)))
                              : FMotionSurvey();
}

FMotionSurvey FClientAccess::TakeMotionSurvey(FClient& Client)
{
    const FMotionSurvey Survey = SurveyMotion(Client);
    if (Client.Core->Mirrors != nullptr)
    {
        Client.Core->Mirrors->ForgetGaps();
    }
    return Survey;
}

void FClientAccess::SetObserver(FClient& Client, IMirrorObserver& Observer)
{
    Client.Core->Observer = &Observer;
}

void FClientAccess::SetTypedMirrors(FClient& Client, bool bTyped)
{
    Client.Core->Settings.bTypedMirrors = bTyped;
}

void FClientAccess::StopAutoFlush(FClient& Client)
{
    Client.Core->bAutoFlush = false;
}

bool FClientAccess::IsChangingServers(const FClient& Client)
{
    return Client.Core->Link.IsChangingServers();
}

uint64 FClientAccess::CountKernelDrops(const FClient& Client)
{
    return Client.Core->Link.GetTransport().CountKernelDrops();
}

void FClientAccess::TakeInputLatencies(FClient& Client, const std::function<void(FDuration)>& Visit)
{
    Client.Core->Link.GetInputTimer().Take(Visit);
}
}
