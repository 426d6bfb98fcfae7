#include "StatusLines.h"

#include <Troupe/Internal/ClientQueries.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Output.h>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <map>

namespace Troupe
{
namespace
{
std::string Describe(const FClient& Client)
{
    std::map<std::string, int32> Census;
    for (const FMirror* Mirror : Client.GetMirrors())
    {
        ++Census[Mirror->GetClassName()];
    }
    const auto AppendCount = [](std::string* Out, const auto& Entry)
    { absl::StrAppendFormat(Out, "%d %s", Entry.second, Entry.first); };

    std::string Line =
        absl::StrFormat("tick %d: %d actors (%s), %d moving", Client.GetServerTick(), Client.GetNumMirrors(),
                        absl::StrJoin(Census, ", ", AppendCount), CountMovingMirrors(Client));
    if (const FMirror* Pawn = Client.FindMirror(Client.GetPawnId()))
    {
        absl::StrAppendFormat(&Line, "; pawn at X=%.0f Y=%.0f", Pawn->GetLocation().X, Pawn->GetLocation().Y);
    }
    const FClientStats Stats = Client.GetStats();
    absl::StrAppendFormat(&Line, "; %d updates, %d checks, %d mismatches", Stats.Updates, Stats.MirrorChecks,
                          Stats.MirrorMismatches);
    return Line;
}
}

bool FStatusLines::Update()
{
    const uint32 Tick = Client.GetServerTick();
    const bool bDue = !LastTick || Tick < *LastTick || Tick - *LastTick >= Client.GetTickRate();
    if (bDue && Client.GetNumMirrors() > 0)
    {
        LastTick = Tick;
        PrintLine(Printable(Describe(Client)));
        FlushOutput();
    }
    return true;
}
}
