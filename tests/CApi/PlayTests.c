// What a renderer does.

#include "Harness.h"

#include <string.h>

static void JoinsAndFindsItsPawn(TroupeClient Client, TroupeActorId Pawn)
{
    CHECK(Await(Client, TROUPE_EVENT_STATE, 0).detail == TROUPE_STATE_CONNECTING);
    CHECK(Await(Client, TROUPE_EVENT_STATE, 0).detail == TROUPE_STATE_JOINED);
    CHECK(Equals(Await(Client, TROUPE_EVENT_SPAWN, Pawn).class_name, "ASampler"));

    const TroupeStatus Status = GetStatus(Client);
    CHECK(Status.state == TROUPE_STATE_JOINED && Equals(Status.reason, "") && Equals(Status.game, "sampler"));
    CHECK(Status.tick > 0 && Status.tick_rate == 100 && Status.bytes_sent > 0);
    CHECK(Status.bytes_received > Status.bytes_sent && Status.actor_count == CountActors(Client, NULL));

    TroupeActor Actor;
    CHECK_OK(troupe_get_actor(Client, Pawn, &Actor, sizeof Actor));
    CHECK(Actor.id == Pawn && Actor.owner == Status.controller && Actor.updated_tick > 0 && Actor.moved_tick == 0);

    int32_t IsA = 0;
    CHECK(troupe_is_a(Client, Actor.class_name, "APawn", &IsA) == TROUPE_OK && IsA == 1);
    CHECK(troupe_is_a(Client, "APawn", Actor.class_name, &IsA) == TROUPE_OK && IsA == 0);
    CHECK(CountActors(Client, "AController") == 1);
}

static bool IsInteger(const TroupeValue* Value, TroupeValueKind Kind, int64_t Expected)
{
    return Value->kind == Kind && Value->integer == Expected;
}

static bool IsText(const TroupeValue* Value, const char* Expected)
{
    return Value->kind == TROUPE_VALUE_TEXT && Equals(Value->text, Expected) && Value->count == strlen(Expected);
}

static void ReadsEachKindOfValue(TroupeClient Client, TroupeActorId Pawn)
{
    const TroupeValue All = GetProperty(Client, Pawn, "All");
    CHECK(IsInteger(GetMember(&All, "bBit"), TROUPE_VALUE_BOOL, 1));
    CHECK(IsInteger(GetMember(&All, "Int8"), TROUPE_VALUE_INT, INT8_MIN));
    CHECK(IsInteger(GetMember(&All, "UInt32"), TROUPE_VALUE_INT, UINT32_MAX));
    CHECK(IsInteger(GetMember(&All, "UInt64"), TROUPE_VALUE_UINT, -1));
    CHECK(IsInteger(GetMember(&All, "Mood"), TROUPE_VALUE_ENUM, -300) && Equals(GetMember(&All, "Mood")->text, "Grim"));
    CHECK(GetMember(&All, "Float")->kind == TROUPE_VALUE_REAL && (float)GetMember(&All, "Float")->real == 0.1f);
    CHECK(IsText(GetMember(&All, "Text"), "Leave") && IsText(GetMember(&All, "Class"), "APawn"));
    CHECK(GetMember(&All, "String")->count == 10 && memcmp(GetMember(&All, "String")->text, "Zoë\0\r\n雪", 11) == 0);
    CHECK(GetMember(GetMember(&All, "Vector"), "Y")->real == -2e9);

    const TroupeValue* Grid = GetMember(&All, "Grid");
    CHECK(Grid->kind == TROUPE_VALUE_ARRAY && Grid->count == 3 && IsText(&Grid->items[2].items[0], "b"));
    const TroupeValue* Tiles = GetMember(&All, "Tiles");
    CHECK(Tiles->kind == TROUPE_VALUE_MAP && Tiles->count == 1);
    CHECK(GetMember(GetMember(Tiles->items, "Key"), "Y")->integer == 2 && GetMember(Tiles->items, "Value")->count == 2);

    CHECK(GetProperty(Client, Pawn, "Target").kind == TROUPE_VALUE_NULL);
    CHECK(GetProperty(Client, Pawn, "Rumour").kind == TROUPE_VALUE_NULL);
    CHECK(GetProperty(Client, Pawn, "All").items == All.items);
}

static void SendsWhatItRead(TroupeClient Client, TroupeActorId Pawn)
{
    const TroupeValue All = GetProperty(Client, Pawn, "All");
    CHECK_OK(troupe_call(Client, Pawn, NULL, "ServerStore", &All, 1));
    const TroupeEvent Event = Await(Client, TROUPE_EVENT_CALL, Pawn);
    CHECK(Equals(Event.name, "ClientStored") && Equals(Event.component, "") && Event.value.count == 2);
    CHECK(IsInteger(GetMember(&Event.value, "bFull"), TROUPE_VALUE_BOOL, 1));
    CHECK(GetMember(&Event.value, "Goods")->count == All.count);
}

static void KeepsWhatItGaveUntilThePoll(TroupeClient Client, TroupeActorId Pawn)
{
    CHECK_OK(CallWithInt(Client, Pawn, "ServerCountTo", 2));
    const TroupeEvent Event = Await(Client, TROUPE_EVENT_CALL, Pawn);
    const TroupeValue All = GetProperty(Client, Pawn, "All");
    const TroupeStatus Status = GetStatus(Client);
    TroupeActor Actor;
    CHECK_OK(troupe_get_actor(Client, Pawn, &Actor, sizeof Actor));

    for (TroupeEvent Later; troupe_next_event(Client, &Later, sizeof Later) == TROUPE_OK;)
    {
        CHECK(Later.name != Event.name);
    }
    CHECK_OK(troupe_disconnect(Client));
    CHECK(Equals(GetStatus(Client).reason, "disconnected"));

    CHECK(Equals(Event.name, "MulticastNumber") && GetMember(&Event.value, "Number")->integer == 0);
    CHECK(IsText(GetMember(&All, "Name"), "Fire") && Equals(Actor.class_name, "ASampler"));
    CHECK(Equals(Status.reason, "") && Equals(Status.game, "sampler"));
}

static void FollowsComponents(TroupeClient Client, TroupeActorId Pawn)
{
    CHECK_OK(troupe_call(Client, Pawn, NULL, "ServerToggleSpare", NULL, 0));
    TroupeEvent Event = Await(Client, TROUPE_EVENT_COMPONENT_ADD, Pawn);
    CHECK(Equals(Event.component, "Spare") && Equals(Event.name, "UPurse"));

    TroupeValue Value;
    CHECK_OK(troupe_get_components(Client, Pawn, &Value));
    CHECK(Value.count == 2 && IsText(GetMember(&Value, "Purse"), "UPurse"));

    const TroupeValue Amount = {.kind = TROUPE_VALUE_INT, .integer = 8};
    CHECK_OK(troupe_call(Client, Pawn, "Spare", "ServerSpend", &Amount, 1));
    Event = Await(Client, TROUPE_EVENT_CHANGE, Pawn);
    CHECK(Equals(Event.component, "Spare") && Equals(Event.name, "Coins") && Event.value.integer == 42);
    CHECK(troupe_get_property(Client, Pawn, "Spare", "Coins", &Value) == TROUPE_OK && Value.integer == 42);
    CHECK(troupe_get_properties(Client, Pawn, "Purse", &Value) == TROUPE_OK && Value.count == 2);
    CHECK(GetMember(&Value, "Coins")->integer == 50);

    CHECK_OK(troupe_call(Client, Pawn, NULL, "ServerToggleSpare", NULL, 0));
    CHECK(Equals(Await(Client, TROUPE_EVENT_COMPONENT_REMOVE, Pawn).component, "Spare"));
    CHECK(troupe_get_properties(Client, Pawn, "Spare", &Value) == TROUPE_ERROR_NO_NAME);
}

static void FollowsReferences(TroupeClient Client, TroupeActorId Pawn)
{
    const TroupeActorId Controller = GetStatus(Client).controller;
    const TroupeValue Arguments[] = {{.kind = TROUPE_VALUE_ACTOR, .actor = Controller},
                                     {.kind = TROUPE_VALUE_COMPONENT, .actor = Pawn, .text = "Purse"}};
    CHECK_OK(troupe_call(Client, Pawn, NULL, "ServerPoint", Arguments, 2));
    POLL_UNTIL(Client, GetProperty(Client, Pawn, "Target").kind == TROUPE_VALUE_ACTOR)
    CHECK(GetProperty(Client, Pawn, "Target").actor == Controller);
    const TroupeValue Part = GetProperty(Client, Pawn, "Part");
    CHECK(Part.kind == TROUPE_VALUE_COMPONENT && Part.actor == Pawn && Equals(Part.text, "Purse"));
}

static void ReadsThousandsOfTransforms(TroupeClient Client, TroupeActorId Pawn)
{
    enum
    {
        DroneCount = 2000
    };
    static TroupeActor Drones[DroneCount + 1];
    bool Seen[DroneCount] = {false};

    CHECK_OK(CallWithInt(Client, Pawn, "ServerSetDrones", DroneCount));
    POLL_UNTIL(Client, CountActors(Client, "ADrone") == DroneCount)
    size_t Count = 0;
    CHECK_OK(troupe_get_actors(Client, "ADrone", Drones, sizeof *Drones, DroneCount + 1, &Count));
    CHECK(Count == DroneCount && Drones[DroneCount].id == 0);
    for (size_t Index = 0; Index < Count; ++Index)
    {
        const int Place = (int)(Drones[Index].location[0] / 100);
        CHECK(Place >= 0 && Place < DroneCount && !Seen[Place] && Equals(Drones[Index].class_name, "ADrone"));
        Seen[Place] = true;
    }

    const TroupeActor First = Drones[0];
    TroupeActor Now;
    POLL_UNTIL(Client,
               troupe_get_actor(Client, First.id, &Now, sizeof Now) == TROUPE_OK && Now.moved_tick > First.updated_tick)
    CHECK(Now.location[1] - First.location[1] == Now.updated_tick - First.updated_tick);

    CHECK_OK(CallWithInt(Client, Pawn, "ServerSetDrones", 0));
    const TroupeEvent Removal = Await(Client, TROUPE_EVENT_REMOVE, First.id);
    CHECK(Removal.detail == 1 && Equals(Removal.class_name, "ADrone") && Removal.location[0] == First.location[0]);
    CHECK(troupe_get_actor(Client, First.id, &Now, sizeof Now) == TROUPE_ERROR_NO_ACTOR && Now.id == 0);
}

static bool IsBetweenTwoTicks(TroupeClient Client, TroupeActor* Drone)
{
    CHECK_OK(troupe_get_actor(Client, Drone->id, Drone, sizeof *Drone));
    return Drone->display_location[1] != (int)Drone->display_location[1];
}

static void InterpolatesOnTheServersClock(TroupeClient Client, TroupeActorId Pawn)
{
    CHECK_OK(CallWithInt(Client, Pawn, "ServerSetDrones", 1));
    POLL_UNTIL(Client, CountActors(Client, "ADrone") == 1)
    TroupeActor Drone;
    size_t Count = 0;
    CHECK_OK(troupe_get_actors(Client, "ADrone", &Drone, sizeof Drone, 1, &Count));
    POLL_UNTIL(Client, IsBetweenTwoTicks(Client, &Drone))

    // This server's time began with its ticks.
    const TroupeStatus Status = GetStatus(Client);
    const double TicksBehind = Drone.updated_tick - Status.view_seconds * Status.tick_rate;
    CHECK(TicksBehind > 0 && Drone.display_location[1] < Drone.location[1]);
    CHECK(Status.view_seconds < Status.server_seconds && Equals(Status.map, ""));

    CHECK_OK(CallWithInt(Client, Pawn, "ServerSetDrones", 0));
    Await(Client, TROUPE_EVENT_REMOVE, Drone.id);
}

void RunPlayTests(void)
{
    void (*const Tests[])(TroupeClient, TroupeActorId) = {JoinsAndFindsItsPawn,
                                                          ReadsEachKindOfValue,
                                                          SendsWhatItRead,
                                                          KeepsWhatItGaveUntilThePoll,
                                                          FollowsComponents,
                                                          FollowsReferences,
                                                          ReadsThousandsOfTransforms,
                                                          InterpolatesOnTheServersClock};
    for (size_t Index = 0; Index < sizeof Tests / sizeof *Tests; ++Index)
    {
        const TroupeClient Client = Create();
        Tests[Index](Client, Join(Client));
        CHECK_OK(troupe_destroy(Client));
    }
}
