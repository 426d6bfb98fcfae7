#pragma once

#include "EventWriter.h"
#include "MirrorReader.h"
#include "Options.h"
#include "SizedOutput.h"

namespace Troupe::C
{
/// What is behind a TroupeClient: options, events, and one connection after another. troupe.h says what each function
/// does. They throw FRefusal or FError where it promises an error.
class FSession
{
public:
    void SetOption(std::string_view Name, std::string_view Value);
    void Connect(std::string_view Address);
    void Replay(std::string_view File);
    void Disconnect();
    void Poll();
    void Flush();
    TroupeStatus GetStatus();

    FEventQueue& GetEvents() { return Events; }

    /// Returns how many there are.
    size_t GetActors(std::string_view ClassName, const TSizedOutput<TroupeActor>& Output, size_t Capacity) const;
    TroupeActor GetActor(TroupeActorId Actor) const;
    bool IsA(std::string_view ClassName, std::string_view BaseName) const;
    TroupeValue GetComponents(TroupeActorId Actor);
    TroupeValue GetProperty(TroupeActorId Actor, std::string_view Component, std::string_view Name);
    TroupeValue GetProperties(TroupeActorId Actor, std::string_view Component);
    void Call(TroupeActorId Actor, std::string_view Component, std::string_view Name, const TroupeValue* Arguments,
              size_t Count);

private:
    struct FConnection
    {
        FConnection(const FClientSettings& Settings, FEventQueue& Queue) : Client(Settings), Writer(Client, Queue) {}

        FClient Client;
        FEventWriter Writer;
    };

    void Open(const FClientSettings& Settings);
    /// Ends the life of every pointer that the program was given.
    void Release();

    const FManifest* GetManifest() const;
    void RequireNoLink(const char* Otherwise) const;
    const FMirrorState& RequireMirror(TroupeActorId Actor) const;
    const FNetClass& RequireClass(std::string_view Name) const;

    FOptions Options;
    FEventQueue Events;
    FMirrorReader Reader;
    /// Null while it is idle.
    std::unique_ptr<FConnection> Connection;
};
}
