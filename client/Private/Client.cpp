#include <Troupe/Client/Client.h>

#include "ClientCore.h"
#include "Recording.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Settings.h>
#include <Troupe/Transport/UdpClient.h>

namespace Troupe
{
namespace
{
std::unique_ptr<IClientTransport> Connect(const FClientSettings& Settings)
{
    if (!Settings.ReplayFile.empty())
    {
        return Replay(Settings.ReplayFile);
    }
    return ConnectUdp({Settings.Connect, Settings.Fingerprint, Settings.CaFile, Settings.bInsecure, Settings.Link});
}

std::unique_ptr<FClientCore> MakeCore(const FClientSettings& Settings, std::unique_ptr<IClientTransport> Transport)
{
    RequireRange("TimeoutSeconds", Settings.TimeoutSeconds, 0.001, MaxSettingSeconds);
    RequireRange("ReconnectSeconds", Settings.ReconnectSeconds, 0, MaxSettingSeconds);
    RequireRange("InterpolationSeconds", Settings.InterpolationSeconds, 0, 1);
    RequireRange("MaxUpdateBytes", Settings.MaxUpdateBytes, 1, MaxSettingBytes);
    RequireRange("MaxSendQueueBytes", Settings.MaxSendQueueBytes, 1, MaxSettingBytes);
    RequireRange("MaxMirrorBytes", static_cast<double>(Settings.MaxMirrorBytes), 1, 1e15);
    Validate(Settings.Values);
    if (!Settings.RecordFile.empty() && !Settings.ReplayFile.empty())
    {
        throw FError("a replay cannot be recorded: it is a recording already");
    }
    return std::make_unique<FClientCore>(Settings, Settings.RecordFile.empty()
                                                       ? std::move(Transport)
                                                       : Record(std::move(Transport), Settings.RecordFile));
}
}

FClient::FClient(const FClientSettings& Settings) : FClient(Settings, Connect(Settings)) {}

FClient::FClient(const FClientSettings& Settings, std::unique_ptr<IClientTransport> Transport)
    : Core(MakeCore(Settings, std::move(Transport)))
{
}

FClient::~FClient() = default;

void FClient::Tick()
{
    Core->Tick();
}

void FClient::Flush()
{
    Core->Link.Flush();
}

void FClient::Disconnect()
{
    Core->Link.Disconnect();
}

EClientState FClient::GetState() const
{
    return Core->Link.GetState();
}

const std::string& FClient::GetReason() const
{
    return Core->Link.GetReason();
}

void FClient::SetListener(IMirrorListener* Listener)
{
    Core->Relay.Listener = Listener;
}

const std::string& FClient::GetGameName() const
{
    static const std::string Unknown;
    return Core->Mirrors != nullptr ? Core->Mirrors->GetManifest().Game : Unknown;
}

const std::string& FClient::GetMapName() const
{
    return Core->Link.GetMapName();
}

double FClient::GetTickRate() const
{
    return Core->Mirrors != nullptr ? Core->Mirrors->GetManifest().TickRate : 0;
}

uint32 FClient::GetServerTick() const
{
    return Core->Link.GetServerTick();
}

double FClient::GetServerTimeSeconds() const
{
    return Core->Clock.GetTime().ServerSeconds;
}

double FClient::GetViewTimeSeconds() const
{
    return Core->Clock.GetTime().ViewSeconds;
}

FActorId FClient::GetControllerId() const
{
    return Core->Controller;
}

FActorId FClient::GetPawnId() const
{
    return Core->Mirrors != nullptr ? Core->Mirrors->GetPawnId() : FActorId{};
}

UWorld& FClient::GetWorld() const
{
    return Core->GetWorld();
}

int32 FClient::GetNumMirrors() const
{
    return Core->Mirrors != nullptr ? static_cast<int32>(Core->Mirrors->GetCount()) : 0;
}

std::vector<const FMirror*> FClient::GetMirrors() const
{
    std::vector<const FMirror*> Result;
    Result.reserve(GetNumMirrors());
    for (size_t Slot = 0; Core->Mirrors != nullptr && Slot < Core->Mirrors->GetSlotCount(); ++Slot)
    {
        if (const FMirror* Mirror = Core->Mirrors->Find(static_cast<FSlot>(Slot)))
        {
            Result.push_back(Mirror);
        }
    }
    return Result;
}

const FMirror* FClient::FindMirror(FActorId Id) const
{
    return Core->Mirrors != nullptr ? Core->Mirrors->Find(Id) : nullptr;
}

FValue FClient::Dump() const
{
    std::vector<const FMirror*> Mirrors = GetMirrors();
    std::ranges::sort(Mirrors, {}, &FMirror::GetId);
    FValue::FArray Actors;
    for (const FMirror* Mirror : Mirrors)
    {
        Actors.push_back(Mirror->ToValue());
    }
    return FValue::Object({{"tick", GetServerTick()}, {"actors", FValue::Array(std::move(Actors))}});
}

bool FClient::Call(FActorId Target, std::string_view Function, const std::vector<FValue>& Arguments)
{
    return Core->Call(Target, Function, Arguments);
}

FClientStats FClient::GetStats() const
{
    const FTransportStats Transport = Core->Link.GetTransport().GetStats();
    FClientStats Stats = Core->Stats;
    Stats.BytesSent = Transport.BytesSent;
    Stats.BytesReceived = Transport.BytesReceived;
    Stats.DatagramsDropped = Transport.DatagramsDropped;
    Stats.RoundTripSeconds = ToSeconds(Core->Link.GetRoundTrip());
    return Stats;
}
}
