// Each mistake gets an error that names it, and does no harm.

#include "Harness.h"

#include <string.h>

static void RefusesAHandle(TroupeClient Client)
{
    TroupeStatus Status = {.tick = 1};
    TroupeEvent Event;
    TroupeActor Actor;
    TroupeValue Value = {.kind = TROUPE_VALUE_INT};
    size_t Count = 1;
    int32_t IsA = 1;
    const TroupeResult Results[] = {
        troupe_destroy(Client),
        troupe_set_option(Client, "name", "Ada"),
        troupe_connect(Client, ServerAddress),
        troupe_replay(Client, "none.rec"),
        troupe_disconnect(Client),
        troupe_poll(Client),
        troupe_flush(Client),
        troupe_get_status(Client, &Status, sizeof Status),
        troupe_next_event(Client, &Event, sizeof Event),
        troupe_set_event_mask(Client, 0),
        troupe_get_actors(Client, NULL, &Actor, sizeof Actor, 1, &Count),
        troupe_get_actor(Client, 1, &Actor, sizeof Actor),
        troupe_is_a(Client, "APawn", "AActor", &IsA),
        troupe_get_components(Client, 1, &Value),
        troupe_get_property(Client, 1, NULL, "Score", &Value),
        troupe_get_properties(Client, 1, NULL, &Value),
        troupe_call(Client, 1, NULL, "ServerToggleSpare", NULL, 0),
    };
    for (size_t Index = 0; Index < sizeof Results / sizeof *Results; ++Index)
    {
        CHECK_ERROR(Results[Index], TROUPE_ERROR_NO_CLIENT, "there is no client");
    }
    CHECK(Status.tick == 0 && Value.kind == TROUPE_VALUE_NULL && Count == 0 && IsA == 0);
}

static void RefusesStaleHandles(void)
{
    const TroupeClient Stale = Create();
    CHECK_OK(troupe_destroy(Stale));
    const TroupeClient Next = Create();
    RefusesAHandle(Stale);
    RefusesAHandle(0);
    RefusesAHandle((uint32_t)Next);
    CHECK_OK(troupe_destroy(Next));
}

static void RefusesBadOptions(TroupeClient Client)
{
    CHECK_ERROR(troupe_set_option(Client, "nmae\033[2J", ""), TROUPE_ERROR_NO_NAME, "no option 'nmae\\u001b[2J'");
    CHECK_ERROR(troupe_set_option(Client, "timeout", "1,5"), TROUPE_ERROR_ARGUMENT, "'1,5', and must be a number");
    CHECK_ERROR(troupe_set_option(Client, "timeout", ""), TROUPE_ERROR_ARGUMENT, "must be a number");
    CHECK_ERROR(troupe_set_option(Client, "timeout", "nan"), TROUPE_ERROR_ARGUMENT, "timeout is nan");
    CHECK_ERROR(troupe_set_option(Client, "loss", "101"), TROUPE_ERROR_ARGUMENT, "from 0 to 100");
    CHECK_ERROR(troupe_set_option(Client, "max-nesting", "2.5"), TROUPE_ERROR_ARGUMENT, "a whole number");
    CHECK_ERROR(troupe_set_option(Client, "max-nesting", "99999999999"), TROUPE_ERROR_ARGUMENT, "within its range");
    CHECK_ERROR(troupe_set_option(Client, "insecure", "yes"), TROUPE_ERROR_ARGUMENT, "true or false");
}

static void DoesNothingWhileIdle(TroupeClient Client)
{
    CHECK_ERROR(troupe_connect(Client, "127.0.0.1:99999"), TROUPE_ERROR_FAILED, "127.0.0.1:99999");
    CHECK_ERROR(troupe_replay(Client, "/no/such.rec"), TROUPE_ERROR_FAILED, "/no/such.rec");
    CHECK_ERROR(troupe_replay(Client, ""), TROUPE_ERROR_ARGUMENT, "file is empty");
    CHECK_OK(troupe_poll(Client));
    CHECK_OK(troupe_flush(Client));
    CHECK_OK(troupe_disconnect(Client));

    TroupeEvent Event;
    int32_t IsA = 0;
    CHECK(GetStatus(Client).state == TROUPE_STATE_IDLE && Equals(GetStatus(Client).game, ""));
    CHECK(troupe_next_event(Client, &Event, sizeof Event) == TROUPE_NO_EVENT);
    CHECK(CountActors(Client, "APawn") == 0);
    CHECK_ERROR(troupe_is_a(Client, "APawn", "AActor", &IsA), TROUPE_ERROR_STATE, "until it has joined");
    CHECK_ERROR(CallWithInt(Client, 1, "ServerSetScore", 1), TROUPE_ERROR_NO_ACTOR, "no actor 1");
}

static void RefusesNullsAndSizes(TroupeClient Client, TroupeActorId Pawn)
{
    const TroupeResult Bad = TROUPE_ERROR_ARGUMENT;
    TroupeActor Actor;
    TroupeEvent Event;
    TroupeValue Value;
    size_t Count = 0;
    int32_t IsA = 0;
    CHECK_ERROR(troupe_create(NULL), Bad, "out_client is null");
    CHECK_ERROR(troupe_set_option(Client, NULL, ""), Bad, "name is null");
    CHECK_ERROR(troupe_set_option(Client, "name", NULL), Bad, "value is null");
    CHECK_ERROR(troupe_replay(Client, NULL), Bad, "file is null");
    CHECK_ERROR(troupe_get_status(Client, NULL, sizeof(TroupeStatus)), Bad, "out_status is null");
    CHECK_ERROR(troupe_next_event(Client, NULL, sizeof Event), Bad, "out_event is null");
    CHECK_ERROR(troupe_next_event(Client, &Event, sizeof(void*)), Bad, "event_size is 8");
    CHECK_ERROR(troupe_get_actors(Client, NULL, NULL, sizeof Actor, 1, &Count), Bad, "out_actors is null");
    CHECK_ERROR(troupe_get_actors(Client, NULL, &Actor, sizeof Actor, 1, NULL), Bad, "out_count is null");
    CHECK_ERROR(troupe_get_actors(Client, NULL, &Actor, SIZE_MAX, 1, &Count), Bad, "actor_size");
    CHECK_ERROR(troupe_get_actor(Client, Pawn, NULL, sizeof Actor), Bad, "out_actor is null");
    CHECK_ERROR(troupe_is_a(Client, NULL, "AActor", &IsA), Bad, "class_name is null");
    CHECK_ERROR(troupe_is_a(Client, "APawn", NULL, &IsA), Bad, "base_name is null");
    CHECK_ERROR(troupe_is_a(Client, "APawn", "AActor", NULL), Bad, "out_is_a is null");
    CHECK_ERROR(troupe_get_components(Client, Pawn, NULL), Bad, "out_value is null");
    CHECK_ERROR(troupe_get_property(Client, Pawn, NULL, NULL, &Value), Bad, "name is null");
    CHECK_ERROR(troupe_get_property(Client, Pawn, NULL, "Score", NULL), Bad, "out_value is null");
    CHECK_ERROR(troupe_get_properties(Client, Pawn, NULL, NULL), Bad, "out_value is null");
    CHECK_ERROR(troupe_call(Client, Pawn, NULL, NULL, NULL, 0), Bad, "name is null");
    CHECK_ERROR(troupe_call(Client, Pawn, NULL, "ServerSetScore", NULL, 1), Bad, "arguments is null");

    Value = GetProperty(Client, Pawn, "All");
    CHECK(!troupe_find_member(NULL, "X") && !troupe_find_member(&Value, NULL) && !troupe_find_member(&Value, "X"));
    CHECK(!troupe_find_member(GetMember(&Value, "Bools"), ""));
}

static void RefusesUnknownNames(TroupeClient Client, TroupeActorId Pawn)
{
    const TroupeResult Bad = TROUPE_ERROR_NO_NAME;
    TroupeActor Actor;
    TroupeValue Value;
    size_t Count = 0;
    CHECK_ERROR(troupe_get_actor(Client, Pawn ^ (1ULL << 40), &Actor, sizeof Actor), TROUPE_ERROR_NO_ACTOR, "no actor");
    CHECK_ERROR(troupe_get_actor(Client, 0, &Actor, sizeof Actor), TROUPE_ERROR_NO_ACTOR, "no actor 0");
    CHECK_ERROR(troupe_get_actors(Client, "Sampler", &Actor, sizeof Actor, 1, &Count), Bad, "no class 'Sampler'");
    CHECK_ERROR(troupe_get_property(Client, Pawn, NULL, "Spare", &Value), Bad, "no replicated property 'Spare'");
    CHECK_ERROR(troupe_get_property(Client, Pawn, "Hat", "Coins", &Value), Bad, "no replicated component 'Hat'");
    CHECK_ERROR(CallWithInt(Client, Pawn, "MulticastNumber", 1), Bad, "ASampler has no Server RPC 'MulticastNumber'");

    char Long[4096];
    memset(Long, 0x80, sizeof Long - 1);
    Long[sizeof Long - 1] = '\0';
    CHECK_ERROR(troupe_get_property(Client, Pawn, NULL, Long, &Value), Bad, "...'");
}

static void RefusesUnfitArguments(TroupeClient Client, TroupeActorId Pawn)
{
    const TroupeValue Stray = {.kind = TROUPE_VALUE_INT, .name = "Stray"};
    const TroupeValue Nameless = {.kind = TROUPE_VALUE_INT};
    const TroupeValue Loop = {.kind = TROUPE_VALUE_ARRAY, .count = 1, .items = &Loop};
    // Stands for 10^12 values.
    TroupeValue Shared[13][10] = {{{.kind = TROUPE_VALUE_NULL}}};
    for (int Index = 10; Index < 130; ++Index)
    {
        Shared[Index / 10][Index % 10] =
            (TroupeValue){.kind = TROUPE_VALUE_ARRAY, .count = 10, .items = Shared[Index / 10 - 1]};
    }
    const struct
    {
        const char* Function;
        TroupeValue Argument;
        const char* Words;
    } Cases[] = {
        {"ServerToggleSpare", {.kind = TROUPE_VALUE_NULL}, "it takes 0 arguments, not 1"},
        {"ServerSetScore", {.kind = 99}, "unknown kind 99"},
        {"ServerSetScore", {.kind = TROUPE_VALUE_TEXT, .text = "5"}, "NewScore: expected"},
        {"ServerSetScore", {.kind = TROUPE_VALUE_REAL, .real = 1.5}, "found 1.5"},
        {"ServerSetScore", {.kind = TROUPE_VALUE_INT, .integer = 1LL << 31}, "does not fit int32"},
        {"ServerKick", {.kind = TROUPE_VALUE_TEXT, .count = 3}, "text is null"},
        {"ServerKick", {.kind = TROUPE_VALUE_TEXT, .count = UINT32_MAX, .text = ""}, "MaxStringBytes"},
        {"ServerStore", {.kind = TROUPE_VALUE_STRUCT, .count = 1}, "items is null"},
        {"ServerStore", {.kind = TROUPE_VALUE_STRUCT, .count = 1, .items = &Stray}, "no member Stray"},
        {"ServerStore", {.kind = TROUPE_VALUE_STRUCT, .count = 1, .items = &Nameless}, "member is null"},
        {"ServerStore", {.kind = TROUPE_VALUE_STRUCT, .count = UINT32_MAX, .items = &Stray}, "more than 4096"},
        {"ServerStore", {.kind = TROUPE_VALUE_ARRAY, .count = UINT32_MAX, .items = &Stray}, "MaxContainerElements"},
        {"ServerStore", Loop, "contains itself"},
        {"ServerStore", Shared[12][0], "MaxSendQueueBytes"},
    };
    for (size_t Index = 0; Index < sizeof Cases / sizeof *Cases; ++Index)
    {
        CHECK_ERROR(troupe_call(Client, Pawn, NULL, Cases[Index].Function, &Cases[Index].Argument, 1),
                    TROUPE_ERROR_ARGUMENT, Cases[Index].Words);
    }
    CHECK_ERROR(troupe_call(Client, Pawn, NULL, "ServerKick", &Stray, SIZE_MAX), TROUPE_ERROR_ARGUMENT, "takes 1");
}

void RunMisuseTests(void)
{
    RefusesStaleHandles();

    const TroupeClient Client = Create();
    RefusesBadOptions(Client);
    DoesNothingWhileIdle(Client);

    CHECK_OK(troupe_set_option(Client, "max-send-queue-bytes", "10000"));
    const TroupeActorId Pawn = Join(Client);
    CHECK_ERROR(troupe_connect(Client, ServerAddress), TROUPE_ERROR_STATE, "cannot connect again");
    CHECK_ERROR(troupe_set_option(Client, "name", "Ada"), TROUPE_ERROR_STATE, "options cannot change");
    RefusesNullsAndSizes(Client, Pawn);
    RefusesUnknownNames(Client, Pawn);
    RefusesUnfitArguments(Client, Pawn);

    CHECK_OK(CallWithInt(Client, Pawn, "ServerCountTo", 1));
    Await(Client, TROUPE_EVENT_CALL, Pawn);
    CHECK_OK(troupe_disconnect(Client));
    CHECK_ERROR(CallWithInt(Client, Pawn, "ServerCountTo", 1), TROUPE_ERROR_STATE, "not sent: disconnected");
    CHECK_OK(troupe_destroy(Client));
}
