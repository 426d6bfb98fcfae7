#include <troupe.h>

#include "Handles.h"

#include <span>

using namespace Troupe::C;

int32_t troupe_api_level()
{
    return TROUPE_API_LEVEL;
}

const char* troupe_last_error()
{
    return GetLastError();
}

TroupeResult troupe_create(TroupeClient* out_client)
{
    return Guard(
        [&]
        {
            TroupeClient& Client = RequireOutput(out_client, "out_client");
            Client = CreateSession();
        });
}

TroupeResult troupe_destroy(TroupeClient client)
{
    return Guard([&] { DestroySession(client); });
}

TroupeResult troupe_set_option(TroupeClient client, const char* name, const char* value)
{
    return Guard([&] { FLockedSession(client)->SetOption(Require(name, "name"), Require(value, "value")); });
}

TroupeResult troupe_connect(TroupeClient client, const char* address)
{
    return Guard([&] { FLockedSession(client)->Connect(Require(address, "address")); });
}

TroupeResult troupe_replay(TroupeClient client, const char* file)
{
    return Guard([&] { FLockedSession(client)->Replay(Require(file, "file")); });
}

TroupeResult troupe_disconnect(TroupeClient client)
{
    return Guard([&] { FLockedSession(client)->Disconnect(); });
}

TroupeResult troupe_poll(TroupeClient client)
{
    return Guard([&] { FLockedSession(client)->Poll(); });
}

TroupeResult troupe_flush(TroupeClient client)
{
    return Guard([&] { FLockedSession(client)->Flush(); });
}

TroupeResult troupe_get_status(TroupeClient client, TroupeStatus* out_status, size_t status_size)
{
    return Guard(
        [&]
        {
            const TSizedOutput Status = RequireOutput(out_status, "out_status", status_size, "status_size");
            Status.Write(FLockedSession(client)->GetStatus());
        });
}

TroupeResult troupe_next_event(TroupeClient client, TroupeEvent* out_event, size_t event_size)
{
    std::optional<TroupeEvent> Oldest;
    const TroupeResult Result = Guard(
        [&]
        {
            const TSizedOutput Event = RequireOutput(out_event, "out_event", event_size, "event_size");
            Oldest = FLockedSession(client)->GetEvents().Take();
            Event.Write(Oldest.value_or(TroupeEvent{}));
        });
    return Result == TROUPE_OK && !Oldest ? TROUPE_NO_EVENT : Result;
}

TroupeResult troupe_set_event_mask(TroupeClient client, uint32_t mask)
{
    return Guard([&] { FLockedSession(client)->GetEvents().Mask = mask; });
}

TroupeResult troupe_get_actors(TroupeClient client, const char* class_name, TroupeActor* out_actors, size_t actor_size,
                               size_t capacity, size_t* out_count)
{
    return Guard(
        [&]
        {
            size_t& Count = RequireOutput(out_count, "out_count");
            const TSizedOutput Actors(capacity != 0 ? Require(out_actors, "out_actors") : nullptr, actor_size,
                                      "actor_size");
            Count = FLockedSession(client)->GetActors(OrEmpty(class_name), Actors, capacity);
        });
}

TroupeResult troupe_get_actor(TroupeClient client, TroupeActorId actor, TroupeActor* out_actor, size_t actor_size)
{
    return Guard(
        [&]
        {
            const TSizedOutput Actor = RequireOutput(out_actor, "out_actor", actor_size, "actor_size");
            Actor.Write(FLockedSession(client)->GetActor(actor));
        });
}

TroupeResult troupe_is_a(TroupeClient client, const char* class_name, const char* base_name, int32_t* out_is_a)
{
    return Guard(
        [&]
        {
            int32_t& IsA = RequireOutput(out_is_a, "out_is_a");
            IsA = FLockedSession(client)->IsA(Require(class_name, "class_name"), Require(base_name, "base_name"));
        });
}

TroupeResult troupe_get_components(TroupeClient client, TroupeActorId actor, TroupeValue* out_value)
{
    return Guard(
        [&]
        {
            TroupeValue& Value = RequireOutput(out_value, "out_value");
            Value = FLockedSession(client)->GetComponents(actor);
        });
}

TroupeResult troupe_get_property(TroupeClient client, TroupeActorId actor, const char* component, const char* name,
                                 TroupeValue* out_value)
{
    return Guard(
        [&]
        {
            TroupeValue& Value = RequireOutput(out_value, "out_value");
            Value = FLockedSession(client)->GetProperty(actor, OrEmpty(component), Require(name, "name"));
        });
}

TroupeResult troupe_get_properties(TroupeClient client, TroupeActorId actor, const char* component,
                                   TroupeValue* out_value)
{
    return Guard(
        [&]
        {
            TroupeValue& Value = RequireOutput(out_value, "out_value");
            Value = FLockedSession(client)->GetProperties(actor, OrEmpty(component));
        });
}

const TroupeValue* troupe_find_member(const TroupeValue* value, const char* name)
{
    if (value == nullptr || name == nullptr || value->kind != TROUPE_VALUE_STRUCT || value->items == nullptr)
    {
        return nullptr;
    }
    const std::span Members(value->items, value->count);
    const auto Found = std::ranges::find(Members, name, [](const TroupeValue& Each) { return OrEmpty(Each.name); });
    return Found != Members.end() ? &*Found : nullptr;
}

TroupeResult troupe_call(TroupeClient client, TroupeActorId actor, const char* component, const char* name,
                         const TroupeValue* arguments, size_t argument_count)
{
    return Guard(
        [&]
        { FLockedSession(client)->Call(actor, OrEmpty(component), Require(name, "name"), arguments, argument_count); });
}
