#include "ListenerRelay.h"

#include <Troupe/Internal/Log.h>

namespace Troupe
{
/// A listener's failure is not the server's, and must not end the connection.
template <class F>
void FListenerRelay::Tell(F&& Event)
{
    try
    {
        if (Listener != nullptr)
        {
            Event(*Listener);
        }
    }
    catch (const std::exception& Error)
    {
        Log(ELogLevel::Error, std::string("a mirror listener threw: ") + Error.what());
    }
}

void FListenerRelay::OnJoined(const FManifest& /*Manifest*/)
{
    Tell([](IMirrorListener& To) { To.OnJoined(); });
}

void FListenerRelay::OnSpawn(const FMirrorState& Mirror)
{
    Tell([&](IMirrorListener& To) { To.OnSpawn(Mirror); });
}

void FListenerRelay::OnChange(const FMirrorState& Mirror, const FMirrorNews& News)
{
    Tell([&](IMirrorListener& To) { To.OnChange(Mirror, Mirror.DescribeNews(News)); });
}

void FListenerRelay::OnCall(const FMirrorState& Mirror, const FMirrorPart& Part, const FNetFunction& Function,
                            FNetValues Arguments)
{
    Tell(
        [&](IMirrorListener& To)
        {
            const std::string Prefix = Part.GetId() != 0 ? std::string(Part.GetName()) + "." : "";
            To.OnCall(Mirror, Prefix + Function.Name,
                      Mirror.GetDynamicValues().ToValue(*Function.Parameters, Arguments));
        });
}

void FListenerRelay::OnRemove(const FMirrorState& Mirror, EEndPlayReason::Type Reason)
{
    Tell([&](IMirrorListener& To) { To.OnRemove(Mirror, Reason); });
}

void FListenerRelay::OnMismatch(const std::string& Message)
{
    Log(ELogLevel::Error, Message);
}
}
