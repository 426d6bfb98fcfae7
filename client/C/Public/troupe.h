/// Troupe's client for C99, and for any language that can call C. It mirrors any game without the game's code.
/// docs/c-interface.md is the guide.
///
/// Errors:    A function that fails returns a negative TroupeResult, and zeroes any number or single struct that it
///            would have filled in. troupe_last_error says why.
/// Pointers:  The library keeps none of yours, and you free none of its own. Those that it gives out for a client last
///            until that client's next troupe_poll, troupe_connect, troupe_replay or troupe_destroy.
/// Text:      UTF-8 that ends in a NUL. A `const char*` from the library is never null after TROUPE_OK.
/// Threads:   Any thread may call any function. The calls for one client take turns.
/// Growth:    Later versions add functions, options, constants, and members at the end of structs. So a struct that the
///            library fills in is passed with its size, and a program skips the kinds that it does not know.

#ifndef TROUPE_C_H
#define TROUPE_C_H

#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(modernize-use-using)
#ifdef __cplusplus
extern "C"
{
#endif

/// Rises whenever something is added.
#define TROUPE_API_LEVEL 2

    /// Names a client from troupe_create to troupe_destroy. It is never reused, and 0 is no client.
    typedef uint64_t TroupeClient;
    /// Names an actor for good, on the server and on every client. It may need all 64 bits, and 0 is no actor. It is
    /// weak: the client may lack that actor, lose it, and get it back.
    typedef uint64_t TroupeActorId;

    typedef int32_t TroupeResult;
    enum
    {
        TROUPE_OK = 0,
        /// No error: the queue of events is empty.
        TROUPE_NO_EVENT = 1,
        /// An argument is null, out of range, or of the wrong type.
        TROUPE_ERROR_ARGUMENT = -1,
        /// The client was never created, or has been destroyed.
        TROUPE_ERROR_NO_CLIENT = -2,
        /// The client has no such actor, or has it no longer.
        TROUPE_ERROR_NO_ACTOR = -3,
        /// There is no option, class, component, property or RPC of that name.
        TROUPE_ERROR_NO_NAME = -4,
        /// The client cannot do that in its present state.
        TROUPE_ERROR_STATE = -5,
        /// Anything else, such as a bad address, a file that cannot be used, or a lack of memory.
        TROUPE_ERROR_FAILED = -6
    };

    typedef int32_t TroupeState;
    enum
    {
        /// It has yet to connect.
        TROUPE_STATE_IDLE = 0,
        TROUPE_STATE_CONNECTING = 1,
        TROUPE_STATE_JOINED = 2,
        /// The link is down. The actors stay as they were until the client is back, and are then removed and spawned
        /// anew.
        TROUPE_STATE_RECONNECTING = 3,
        /// Because of troupe_disconnect, the server's stopping, or the end of a replay. The actors stay as they were.
        TROUPE_STATE_LEFT = 4,
        /// Because it was refused, kicked or lost. The actors stay as they were.
        TROUPE_STATE_FAILED = 5
    };

    typedef struct TroupeStatus
    {
        TroupeState state;
        /// The newest tick that the client has heard of.
        uint32_t tick;
        /// Why it is reconnecting, has left or has failed, in one line. It may hold the server's words.
        const char* reason;

        /// These four are known once it has joined. The pawn is 0 while it has none.
        const char* game;
        double tick_rate;
        TroupeActorId controller;
        TroupeActorId pawn;

        uint64_t actor_count;
        /// Smoothed, and 0 until it has been measured.
        double round_trip_seconds;

        /// Totals since troupe_connect.
        uint64_t bytes_sent;
        uint64_t bytes_received;
        uint64_t reconnections;
        /// RPCs in either direction whose target or link was missing.
        uint64_t calls_dropped;

        /// Events that found the queue full, since troupe_create.
        uint64_t events_dropped;

        /// Since API level 2.

        /// The level, which is empty if the server has none.
        const char* map;
        /// The server's world time at the latest poll, and the earlier moment that display poses show. Until the next
        /// join or travel, neither runs backwards.
        double server_seconds;
        double view_seconds;
    } TroupeStatus;

    /// What it takes to draw an actor. Units are centimetres and degrees. X is forward, Y is right and Z is up.
    typedef struct TroupeActor
    {
        TroupeActorId id;
        /// 0 if it has none.
        TroupeActorId owner;
        /// With its prefix letter.
        const char* class_name;
        /// The server tick of its last update, and of the last that changed its location. That is 0 until it has moved.
        uint32_t updated_tick;
        uint32_t moved_tick;
        double location[3];
        /// Pitch, yaw and roll.
        double rotation[3];
        double scale[3];

        /// Since API level 2.

        /// Where to draw it: interpolated between the server's updates, as of the latest poll.
        double display_location[3];
        double display_rotation[3];
    } TroupeActor;

    /// Each kind names the members of TroupeValue that it uses.
    typedef int32_t TroupeValueKind;
    enum
    {
        /// A null reference or class, or a property that the server has never shown to this client.
        TROUPE_VALUE_NULL = 0,
        /// `integer` is 0 or 1.
        TROUPE_VALUE_BOOL = 1,
        /// Any integer but a uint64, in `integer`.
        TROUPE_VALUE_INT = 2,
        /// A uint64: cast `integer` to uint64_t.
        TROUPE_VALUE_UINT = 3,
        /// A float or a double, in `real`.
        TROUPE_VALUE_REAL = 4,
        /// An FString, an FName, an FText, or the name of a TSubclassOf: `count` bytes of `text`, which may include
        /// NULs.
        TROUPE_VALUE_TEXT = 5,
        /// `integer`, and its name in `text` if it has one.
        TROUPE_VALUE_ENUM = 6,
        /// `actor`, whether or not the client has that actor.
        TROUPE_VALUE_ACTOR = 7,
        /// `actor`, and in `text` the name of one of its components. That is empty while the client lacks the
        /// component.
        TROUPE_VALUE_COMPONENT = 8,
        /// `count` `items`, each with a `name`.
        TROUPE_VALUE_STRUCT = 9,
        /// A TArray or a TSet: `count` `items`.
        TROUPE_VALUE_ARRAY = 10,
        /// `count` `items`, each a struct of Key and Value.
        TROUPE_VALUE_MAP = 11
    };

    /// A property, or an argument of an RPC. What its kind does not use is zero or empty. This struct will never grow.
    typedef struct TroupeValue
    {
        TroupeValueKind kind;
        uint32_t count;
        const char* name;
        int64_t integer;
        double real;
        TroupeActorId actor;
        const char* text;
        const struct TroupeValue* items;
    } TroupeValue;

    /// Each kind is one bit, and names the members of TroupeEvent that it uses.
    typedef uint32_t TroupeEventKind;
    enum
    {
        /// The client is now in the TroupeState `detail`, and `message` is the reason.
        TROUPE_EVENT_STATE = 1 << 0,
        /// The client has a new `actor`, with all its properties and components.
        TROUPE_EVENT_SPAWN = 1 << 1,
        /// `actor` is gone. `detail` is 1 if it was destroyed, and 0 if it is out of view, the level is changing
        /// or the client is starting over.
        TROUPE_EVENT_REMOVE = 1 << 2,
        /// The property `name` of `actor`, or of its `component`, became `value`. A transform changes without an event.
        TROUPE_EVENT_CHANGE = 1 << 3,
        /// The server called the RPC `name` of `actor`, or of its `component`. `value` is a struct of the arguments.
        TROUPE_EVENT_CALL = 1 << 4,
        /// `actor` has a new `component`, with all its properties. `name` is the component's class.
        TROUPE_EVENT_COMPONENT_ADD = 1 << 5,
        /// `actor` has lost its `component`.
        TROUPE_EVENT_COMPONENT_REMOVE = 1 << 6,
        /// Something is amiss that does not end the session. `message` is a line for your log.
        TROUPE_EVENT_WARNING = 1 << 7,
        /// The queue was full, and the `detail` events since the one before are lost. Actors and the status are up to
        /// date: read them afresh, before the next poll.
        TROUPE_EVENT_OVERFLOW = 1 << 8
    };

    /// What its kind does not use is zero or empty.
    typedef struct TroupeEvent
    {
        TroupeEventKind kind;
        /// The newest server tick that the client had heard of.
        uint32_t tick;
        /// These three are as they were at the time. The actor may be gone by now.
        TroupeActorId actor;
        const char* class_name;
        double location[3];
        const char* component;
        const char* name;
        TroupeValue value;
        int64_t detail;
        const char* message;
    } TroupeEvent;

    /// The TROUPE_API_LEVEL that the library was built with.
    int32_t troupe_api_level(void);
    /// One printable line about this thread's latest error. It lasts until the next.
    const char* troupe_last_error(void);

    TroupeResult troupe_create(TroupeClient* out_client);
    /// Logs out, and frees all that belongs to the client.
    TroupeResult troupe_destroy(TroupeClient client);

    /// Sets an option for later connections, such as "name", "ticket" or "fingerprint". The guide lists them all. It is
    /// an error while the client is connecting, joined or reconnecting.
    TroupeResult troupe_set_option(TroupeClient client, const char* name, const char* value);
    /// Starts to join the server at HOST:PORT. It waits only to look up a host's name. A client that has left or failed
    /// may connect again, as a new player, and its old actors are then removed.
    TroupeResult troupe_connect(TroupeClient client, const char* address);
    /// Plays a file that the option "record" wrote, in place of connecting. Each poll plays what one poll received.
    TroupeResult troupe_replay(TroupeClient client, const char* file);
    /// Logs out. Reliable RPCs that are still under way get one last try.
    TroupeResult troupe_disconnect(TroupeClient client);

    /// Takes in what has arrived, and sends. It never waits: call it once a frame. Actors change only here. What
    /// becomes of the connection is no error, but a state.
    TroupeResult troupe_poll(TroupeClient client);
    /// Sends the RPCs that were called since the last poll, without waiting for the next.
    TroupeResult troupe_flush(TroupeClient client);
    TroupeResult troupe_get_status(TroupeClient client, TroupeStatus* out_status, size_t status_size);

    /// Takes the oldest event from the queue, or returns TROUPE_NO_EVENT.
    TroupeResult troupe_next_event(TroupeClient client, TroupeEvent* out_event, size_t event_size);
    /// From now on, queues only the kinds whose bits are set, and TROUPE_EVENT_OVERFLOW. At first, all are set.
    TroupeResult troupe_set_event_mask(TroupeClient client, uint32_t mask);

    /// Lists the actors of a class and its subclasses, or all of them if `class_name` is null or empty, in no
    /// particular order. `*out_count` is how many there are, and the first `capacity` of them are filled in. With a
    /// capacity of 0, `out_actors` may be null.
    TroupeResult troupe_get_actors(TroupeClient client, const char* class_name, TroupeActor* out_actors,
                                   size_t actor_size, size_t capacity, size_t* out_count);
    TroupeResult troupe_get_actor(TroupeClient client, TroupeActorId actor, TroupeActor* out_actor, size_t actor_size);
    /// Gives 1 if the first class is the second or derives from it, and otherwise 0.
    TroupeResult troupe_is_a(TroupeClient client, const char* class_name, const char* base_name, int32_t* out_is_a);

    /// Gives a struct with a member for each replicated component, whose text is the component's class.
    TroupeResult troupe_get_components(TroupeClient client, TroupeActorId actor, TroupeValue* out_value);
    /// Here and below, a `component` that is null or empty means the actor itself.
    TroupeResult troupe_get_property(TroupeClient client, TroupeActorId actor, const char* component, const char* name,
                                     TroupeValue* out_value);
    /// Gives a struct of all its properties, but for the transform.
    TroupeResult troupe_get_properties(TroupeClient client, TroupeActorId actor, const char* component,
                                       TroupeValue* out_value);
    /// Null if `value` is null, is no struct, or has no such member.
    const TroupeValue* troupe_find_member(const TroupeValue* value, const char* name);

    /// Calls a Server RPC with the next poll or flush. The server drops the call unless this client owns the actor.
    ///
    /// Arguments are in the order of the parameters, and have the kinds that reading gives. Also, a number may be of
    /// any kind if it fits, an enum may be a text or an integer, and a member that a struct leaves out is zero. A
    /// `text` whose `count` is 0 ends at its first NUL, and an enum's goes before its `integer`.
    TroupeResult troupe_call(TroupeClient client, TroupeActorId actor, const char* component, const char* name,
                             const TroupeValue* arguments, size_t argument_count);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using)

#endif
