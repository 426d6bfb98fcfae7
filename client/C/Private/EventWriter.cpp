#include "EventWriter.h"

#include "MirrorReader.h"

#include <Troupe/Internal/ClientAccess.h>
#include <Troupe/Internal/Log.h>

namespace Troupe::C
{
TroupeState GetState(const FClient& Client)
{
    switch (Client.GetState())
    {
    case EClientState::Connecting: return TROUPE_STATE_CONNECTING;
    case EClientState::Joined: return TROUPE_STATE_JOINED;
    case EClientState::Reconnecting: return TROUPE_STATE_RECONNECTING;
    case EClientState::Left: return TROUPE_STATE_LEFT;
    case EClientState::Failed: break;
    }
    return TROUPE_STATE_FAILED;
}

FEventWriter::FEventWriter(FClient& InClient, FEventQueue& InQueue) : Client(InClient), Queue(InQueue)
{
    FClientAccess::SetObserver(Client, *this);
}

void FEventWriter::NoticeState()
{
    if (GetState(Client) != Announced)
    {
        PushState();
    }
}

void FEventWriter::PushState()
{
    Announced = GetState(Client);
    Queue.Push(TROUPE_EVENT_STATE, Client.GetServerTick(),
               [&](FEvent& Event)
               {
                   Event.Fields.detail = Announced;
                   Event.Fields.message = Event.Store.Keep(Printable(Client.GetReason()));
               });
}

template <class F>
void FEventWriter::PushAbout(const FMirrorState& Mirror, std::string_view Component, TroupeEventKind Kind, F&& Describe)
{
    Queue.Push(Kind, Client.GetServerTick(),
               [&](FEvent& Event)
               {
                   const FVector Location = Mirror.GetLocation();
                   Event.Fields.actor = static_cast<TroupeActorId>(Mirror.GetId());
                   Event.Fields.class_name = Event.Store.Keep(Mirror.GetClassName());
                   std::ranges::copy(std::array{Location.X, Location.Y, Location.Z}, Event.Fields.location);
                   Event.Fields.component = Event.Store.Keep(Component);
                   Describe(Event.Fields, Event.Store);
               });
}

void FEventWriter::RemoveAll()
{
    for (const FMirror* Mirror : Client.GetMirrors())
    {
        OnRemove(AsState(*Mirror), EEndPlayReason::RemovedFromWorld);
    }
}

bool FEventWriter::WantsNews() const
{
    return (Queue.Mask & (TROUPE_EVENT_SPAWN | TROUPE_EVENT_CHANGE | TROUPE_EVENT_COMPONENT_ADD |
                          TROUPE_EVENT_COMPONENT_REMOVE)) != 0;
}

void FEventWriter::OnJoined(const FManifest& InManifest)
{
    Manifest = &InManifest;
    PushState();
}

void FEventWriter::OnSpawn(const FMirrorState& Mirror)
{
    PushAbout(Mirror, {}, TROUPE_EVENT_SPAWN, [](TroupeEvent& /*Event*/, FValueStore& /*Store*/) {});
}

void FEventWriter::OnChange(const FMirrorState& Mirror, const FMirrorNews& News)
{
    for (const auto& [Id, Name] : News.RemovedComponents)
    {
        PushAbout(Mirror, Name, TROUPE_EVENT_COMPONENT_REMOVE, [](TroupeEvent& /*Event*/, FValueStore& /*Store*/) {});
    }
    for (const uint32 Id : News.AddedComponents)
    {
        const FMirrorPart& Part = *Mirror.FindPart(Id);
        PushAbout(Mirror, Part.GetName(), TROUPE_EVENT_COMPONENT_ADD,
                  [&](TroupeEvent& Event, FValueStore& Store) { Event.name = Store.Keep(Part.GetClass().Name); });
    }
    for (const FPropertyKey& Key : News.Changed)
    {
        const FMirrorPart& Part = *Mirror.FindPart(Key.Component);
        if (!IsListed(Part, Key.Property) || std::ranges::binary_search(News.AddedComponents, Key.Component))
        {
            continue;
        }
        const FNetMember& Property = Part.GetClass().State->Members[Key.Property];
        PushAbout(Mirror, Part.GetName(), TROUPE_EVENT_CHANGE,
                  [&](TroupeEvent& Event, FValueStore& Store)
                  {
                      Event.name = Store.Keep(Property.Name);
                      Event.value = Store.AddValue(Mirror.GetDynamicValues(), *Property.Type, Part.GetValues(Property));
                  });
    }
}

void FEventWriter::OnCall(const FMirrorState& Mirror, const FMirrorPart& Part, const FNetFunction& Function,
                          FNetValues Arguments)
{
    PushAbout(Mirror, Part.GetName(), TROUPE_EVENT_CALL,
              [&](TroupeEvent& Event, FValueStore& Store)
              {
                  Event.name = Store.Keep(Function.Name);
                  Event.value = Store.AddValue(Mirror.GetDynamicValues(), *Function.Parameters, Arguments);
              });
}

void FEventWriter::OnRemove(const FMirrorState& Mirror, EEndPlayReason::Type Reason)
{
    PushAbout(Mirror, {}, TROUPE_EVENT_REMOVE,
              [&](TroupeEvent& Event, FValueStore& /*Store*/) { Event.detail = Reason == EEndPlayReason::Destroyed; });
}

void FEventWriter::OnMismatch(const std::string& Message)
{
    Queue.Push(TROUPE_EVENT_WARNING, Client.GetServerTick(),
               [&](FEvent& Event) { Event.Fields.message = Event.Store.Keep(Printable(Message)); });
}
}
