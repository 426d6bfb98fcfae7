#include "EventPrinter.h"

#include <Troupe/Internal/Output.h>

namespace Troupe
{
namespace
{
std::string GetIdText(const FMirror& Mirror)
{
    return std::to_string(static_cast<uint64>(Mirror.GetId()));
}
}

FEventPrinter::FEventPrinter(FClient& InClient) : Client(InClient)
{
    Client.SetListener(this);
}

FEventPrinter::~FEventPrinter()
{
    Client.SetListener(nullptr);
}

bool FEventPrinter::Update()
{
    FlushOutput();
    return true;
}

void FEventPrinter::OnJoined()
{
    if (!Client.GetMapName().empty())
    {
        Print("level", {{"name", Client.GetMapName()}});
    }
}

void FEventPrinter::OnSpawn(const FMirror& Mirror)
{
    Print("spawn", Mirror.ToValue().AsObject());
}

void FEventPrinter::OnChange(const FMirror& /*Mirror*/, const FValue& Changes)
{
    Print("change", Changes.AsObject());
}

void FEventPrinter::OnCall(const FMirror& Mirror, std::string_view Function, const FValue& Arguments)
{
    Print("rpc", {{"id", GetIdText(Mirror)},
                  {"class", Mirror.GetClassName()},
                  {"function", Function},
                  {"arguments", Arguments}});
}

void FEventPrinter::OnRemove(const FMirror& Mirror, EEndPlayReason::Type Reason)
{
    const char* Otherwise = Reason == EEndPlayReason::LevelTransition ? "travel" : "out_of_view";
    Print("remove", {{"id", GetIdText(Mirror)},
                     {"class", Mirror.GetClassName()},
                     {"reason", Reason == EEndPlayReason::Destroyed ? "destroyed" : Otherwise}});
}

void FEventPrinter::Print(std::string_view Event, const FValue::FObject& Details) const
{
    FValue::FObject Line{{"event", Event}, {"tick", Client.GetServerTick()}};
    Line.insert(Line.end(), Details.begin(), Details.end());
    PrintLine(FValue::Object(std::move(Line)).ToJson());
}
}
