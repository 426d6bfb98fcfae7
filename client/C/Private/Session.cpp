#include "Session.h"

#include "Arguments.h"

#include <Troupe/Internal/Log.h>

namespace Troupe::C
{
namespace
{
bool IsChildOf(const FNetClass* Class, const FNetClass& Base)
{
    while (Class != nullptr && Class != &Base)
    {
        Class = Class->Parent;
    }
    return Class != nullptr;
}

void RequireServerCall(const FNetClass& Class, std::string_view Name, size_t ArgumentCount)
{
    const auto Function = std::ranges::find(Class.Functions, Name, &FNetFunction::Name);
    if (Function == Class.Functions.end() || !Function->IsToServer())
    {
        throw FRefusal(TROUPE_ERROR_NO_NAME, Class.Name + " has no Server RPC " + Quote(Name));
    }
    // Ahead of the client's own check, because a wrong count would have the arguments read past their end.
    if (const size_t Expected = Function->Parameters->Members.size(); ArgumentCount != Expected)
    {
        throw FRefusal(TROUPE_ERROR_ARGUMENT, "cannot call " + Class.Name + "::" + Function->Name + ": it takes " +
                                                  std::to_string(Expected) + " arguments, not " +
                                                  std::to_string(ArgumentCount));
    }
}
}

void FSession::SetOption(std::string_view Name, std::string_view Value)
{
    RequireNoLink("options cannot change");
    Options.Set(Name, Value);
}

void FSession::Connect(std::string_view Address)
{
    FClientSettings Settings = Options.GetSettings();
    Settings.Connect = Address;
    Open(Settings);
}

void FSession::Replay(std::string_view File)
{
    if (File.empty())
    {
        throw FRefusal(TROUPE_ERROR_ARGUMENT, "file is empty");
    }
    FClientSettings Settings = Options.GetSettings();
    Settings.ReplayFile = File;
    Settings.RecordFile.clear();
    Open(Settings);
}

void FSession::Open(const FClientSettings& Settings)
{
    RequireNoLink("it cannot connect again");
    auto Opened = std::make_unique<FConnection>(Settings, Events);
    Release();
    Events.MaxBytes = Options.MaxEventBytes;
    if (Connection != nullptr)
    {
        Connection->Writer.RemoveAll();
    }
    Connection = std::move(Opened);
    Connection->Writer.NoticeState();
}

void FSession::Release()
{
    Reader = {};
    Events.ReleaseTaken();
}

void FSession::Disconnect()
{
    if (Connection != nullptr)
    {
        Connection->Client.Disconnect();
        Connection->Writer.NoticeState();
    }
}

void FSession::Poll()
{
    Release();
    if (Connection != nullptr)
    {
        Connection->Client.Tick();
        Connection->Writer.NoticeState();
    }
}

void FSession::Flush()
{
    if (Connection != nullptr)
    {
        Connection->Client.Flush();
    }
}

TroupeStatus FSession::GetStatus()
{
    if (Connection == nullptr)
    {
        return {.state = TROUPE_STATE_IDLE, .reason = "", .game = "", .map = ""};
    }
    const FClient& Client = Connection->Client;
    const FClientStats Stats = Client.GetStats();
    return {.state = GetState(Client),
            .tick = Client.GetServerTick(),
            .reason = Reader.Keep(Printable(Client.GetReason())),
            .game = Client.GetGameName().c_str(),
            .tick_rate = Client.GetTickRate(),
            .controller = static_cast<TroupeActorId>(Client.GetControllerId()),
            .pawn = static_cast<TroupeActorId>(Client.GetPawnId()),
            .actor_count = static_cast<uint64>(Client.GetNumMirrors()),
            .round_trip_seconds = Stats.RoundTripSeconds,
            .bytes_sent = Stats.BytesSent,
            .bytes_received = Stats.BytesReceived,
            .reconnections = Stats.Reconnections,
            .calls_dropped = Stats.CallsDropped,
            .events_dropped = Events.GetDropped(),
            .map = Client.GetMapName().c_str(),
            .server_seconds = Client.GetServerTimeSeconds(),
            .view_seconds = Client.GetViewTimeSeconds()};
}

size_t FSession::GetActors(std::string_view ClassName, const TSizedOutput<TroupeActor>& Output, size_t Capacity) const
{
    if (GetManifest() == nullptr)
    {
        return 0;
    }
    const FNetClass* Base = ClassName.empty() ? nullptr : &RequireClass(ClassName);
    std::vector<const FMirror*> Mirrors = Connection->Client.GetMirrors();
    std::erase_if(Mirrors, [&](const FMirror* Mirror)
                  { return Base != nullptr && !IsChildOf(&AsState(*Mirror).GetClass(), *Base); });
    const size_t Count = std::min(Mirrors.size(), Capacity);
    for (size_t Index = 0; Index < Count; ++Index)
    {
        if (constexpr size_t Lead = 3; Index + Lead < Count)
        {
            AsState(*Mirrors[Index + Lead]).PrefetchTransform();
        }
        Output.Write(DescribeActor(AsState(*Mirrors[Index])), Index);
    }
    return Mirrors.size();
}

TroupeActor FSession::GetActor(TroupeActorId Actor) const
{
    return DescribeActor(RequireMirror(Actor));
}

bool FSession::IsA(std::string_view ClassName, std::string_view BaseName) const
{
    const FNetClass& Class = RequireClass(ClassName);
    return IsChildOf(&Class, RequireClass(BaseName));
}

TroupeValue FSession::GetComponents(TroupeActorId Actor)
{
    return Reader.ReadComponents(RequireMirror(Actor));
}

TroupeValue FSession::GetProperty(TroupeActorId Actor, std::string_view Component, std::string_view Name)
{
    const FMirrorState& Mirror = RequireMirror(Actor);
    return Reader.ReadProperty(Mirror, RequirePart(Mirror, Component), Name);
}

TroupeValue FSession::GetProperties(TroupeActorId Actor, std::string_view Component)
{
    const FMirrorState& Mirror = RequireMirror(Actor);
    return Reader.ReadProperties(Mirror, RequirePart(Mirror, Component));
}

void FSession::Call(TroupeActorId Actor, std::string_view Component, std::string_view Name,
                    const TroupeValue* Arguments, size_t Count)
{
    RequireServerCall(RequirePart(RequireMirror(Actor), Component).GetClass(), Name, Count);
    const std::string Path = Component.empty() ? std::string(Name) : std::string(Component) + "." + std::string(Name);
    FClient& Client = Connection->Client;
    bool bQueued = false;
    try
    {
        bQueued = Client.Call(FActorId{Actor}, Path, CopyArguments(Arguments, Count, Options.Client));
    }
    catch (const FError& Error)
    {
        throw FRefusal(TROUPE_ERROR_ARGUMENT, Error.what());
    }
    if (!bQueued)
    {
        Connection->Writer.NoticeState();
        const bool bJoined = Client.GetState() == EClientState::Joined;
        throw FRefusal(TROUPE_ERROR_STATE, Path + " was not sent: " +
                                               (bJoined ? "this is a replay, or too many unreliable RPCs await a poll"
                                                        : Client.GetReason()));
    }
}

const FManifest* FSession::GetManifest() const
{
    return Connection != nullptr ? Connection->Writer.GetManifest() : nullptr;
}

void FSession::RequireNoLink(const char* Otherwise) const
{
    const TroupeState State = Connection != nullptr ? GetState(Connection->Client) : TROUPE_STATE_IDLE;
    if (State != TROUPE_STATE_IDLE && State != TROUPE_STATE_LEFT && State != TROUPE_STATE_FAILED)
    {
        throw FRefusal(TROUPE_ERROR_STATE, std::string("until the client has disconnected, ") + Otherwise);
    }
}

const FMirrorState& FSession::RequireMirror(TroupeActorId Actor) const
{
    const FMirror* Mirror = Connection != nullptr ? Connection->Client.FindMirror(FActorId{Actor}) : nullptr;
    if (Mirror == nullptr)
    {
        throw FRefusal(TROUPE_ERROR_NO_ACTOR, "the client has no actor " + std::to_string(Actor));
    }
    return AsState(*Mirror);
}

const FNetClass& FSession::RequireClass(std::string_view Name) const
{
    if (GetManifest() == nullptr)
    {
        throw FRefusal(TROUPE_ERROR_STATE, "the client knows no classes until it has joined");
    }
    const std::deque<FNetClass>& Classes = GetManifest()->GetClasses();
    const auto Found = std::ranges::find(Classes, Name, &FNetClass::Name);
    if (Found == Classes.end())
    {
        throw FRefusal(TROUPE_ERROR_NO_NAME, "the server has no class " + Quote(Name));
    }
    return *Found;
}
}
