#include <Troupe/Transport/MemoryNetwork.h>

#include "Memory/MemoryLine.h"

#include <Troupe/Core/Error.h>

namespace Troupe
{
void FMemoryLink::SetSettings(const FLinkSettings& Settings) const
{
    SetSettings(ELinkDirection::ToServer, Settings);
    SetSettings(ELinkDirection::ToClient, Settings);
}

void FMemoryLink::SetSettings(ELinkDirection Direction, const FLinkSettings& Settings) const
{
    Line->Get(Direction).Link.SetSettings(Settings);
}

void FMemoryLink::SetScript(ELinkDirection Direction, FLinkScript Script) const
{
    Line->Get(Direction).Script = Script ? std::make_shared<FLinkScript>(std::move(Script)) : nullptr;
}

void FMemoryLink::SetBlackout(bool bBlackout) const
{
    Line->bBlackout = bBlackout;
}

void FMemoryLink::ChangeAddress() const
{
    if (Line->Phase == FMemoryLine::EPhase::Open)
    {
        Line->bMoved = true;
        Line->Get(ELinkDirection::ToClient).Link.Clear();
    }
    else
    {
        ++Line->Port;
    }
}

void FMemoryLink::Inject(ELinkDirection Direction, FBytesView Message) const
{
    Line->Inject(Direction, Message);
}

FMemoryNetwork::FMemoryNetwork(FTime Start) : State(std::make_shared<FMemoryNetworkState>())
{
    State->Clock = std::make_shared<FTime>(Start);
}

FTime FMemoryNetwork::Now() const
{
    return *State->Clock;
}

void FMemoryNetwork::Advance(FDuration Duration)
{
    if (Duration < FDuration::zero())
    {
        throw FError("virtual time cannot go back");
    }
    *State->Clock += Duration;
}

std::unique_ptr<IServerTransport> FMemoryNetwork::Listen()
{
    if (State->bListening)
    {
        throw FError("a server is already listening on this memory network");
    }
    return MakeMemoryServer(State);
}

FMemoryClient FMemoryNetwork::AddClient()
{
    const auto Line = std::make_shared<FMemoryLine>(State->Clock, static_cast<uint32>(State->Lines.size()));
    State->Lines.push_back(Line);
    return {MakeMemoryClient(State, Line), FMemoryLink(Line)};
}
}
