"""All of troupe.h through ctypes. Its layouts and constants are a second copy, so the tests notice a change."""

from __future__ import annotations

import ctypes
import enum
from ctypes import POINTER, byref, c_char, c_char_p, c_double, c_int32, c_int64, c_size_t, c_uint32, c_uint64, sizeof
from dataclasses import dataclass
from typing import Any, Iterator

State = enum.IntEnum("State", "IDLE CONNECTING JOINED RECONNECTING LEFT FAILED", start=0)
Kind = enum.IntEnum("Kind", "NULL BOOL INT UINT REAL TEXT ENUM ACTOR COMPONENT STRUCT ARRAY MAP", start=0)
EventKind = enum.IntFlag("EventKind", "STATE SPAWN REMOVE CHANGE CALL COMPONENT_ADD COMPONENT_REMOVE WARNING OVERFLOW")
NO_EVENT = 1


class Status(ctypes.Structure):
    _fields_ = [
        ("state", c_int32),
        ("tick", c_uint32),
        ("reason", c_char_p),
        ("game", c_char_p),
        ("tick_rate", c_double),
        ("controller", c_uint64),
        ("pawn", c_uint64),
        ("actor_count", c_uint64),
        ("round_trip_seconds", c_double),
        ("bytes_sent", c_uint64),
        ("bytes_received", c_uint64),
        ("reconnections", c_uint64),
        ("calls_dropped", c_uint64),
        ("events_dropped", c_uint64),
        ("map", c_char_p),
        ("server_seconds", c_double),
        ("view_seconds", c_double),
    ]


class Actor(ctypes.Structure):
    _fields_ = [
        ("id", c_uint64),
        ("owner", c_uint64),
        ("class_name", c_char_p),
        ("updated_tick", c_uint32),
        ("moved_tick", c_uint32),
        ("location", c_double * 3),
        ("rotation", c_double * 3),
        ("scale", c_double * 3),
        ("display_location", c_double * 3),
        ("display_rotation", c_double * 3),
    ]


class Value(ctypes.Structure):
    pass


Value._fields_ = [
    ("kind", c_int32),
    ("count", c_uint32),
    ("name", c_char_p),
    ("integer", c_int64),
    ("real", c_double),
    ("actor", c_uint64),
    ("text", POINTER(c_char)),
    ("items", POINTER(Value)),
]


class RawEvent(ctypes.Structure):
    _fields_ = [
        ("kind", c_uint32),
        ("tick", c_uint32),
        ("actor", c_uint64),
        ("class_name", c_char_p),
        ("location", c_double * 3),
        ("component", c_char_p),
        ("name", c_char_p),
        ("value", Value),
        ("detail", c_int64),
        ("message", c_char_p),
    ]


@dataclass(frozen=True)
class Event:
    """A copy, which outlasts the next poll."""

    kind: EventKind
    tick: int
    actor: int
    class_name: str
    location: tuple[float, ...]
    component: str
    name: str
    value: Any
    detail: int
    message: str


@dataclass(frozen=True)
class Reference:
    actor: int
    component: str | None = None


class Map(list[tuple[Any, Any]]):
    """Pairs, because a key may be a struct."""


class Error(Exception):
    def __init__(self, result: int) -> None:
        super().__init__(library.troupe_last_error().decode())
        self.result = result


def check(result: int) -> int:
    if result < 0:
        raise Error(result)
    return result


PARAMETERS: dict[str, list[Any]] = {
    "create": [POINTER(c_uint64)],
    "destroy": [c_uint64],
    "set_option": [c_uint64, c_char_p, c_char_p],
    "connect": [c_uint64, c_char_p],
    "replay": [c_uint64, c_char_p],
    "disconnect": [c_uint64],
    "poll": [c_uint64],
    "flush": [c_uint64],
    "get_status": [c_uint64, POINTER(Status), c_size_t],
    "next_event": [c_uint64, POINTER(RawEvent), c_size_t],
    "set_event_mask": [c_uint64, c_uint32],
    "get_actors": [c_uint64, c_char_p, POINTER(Actor), c_size_t, c_size_t, POINTER(c_size_t)],
    "get_actor": [c_uint64, c_uint64, POINTER(Actor), c_size_t],
    "is_a": [c_uint64, c_char_p, c_char_p, POINTER(c_int32)],
    "get_components": [c_uint64, c_uint64, POINTER(Value)],
    "get_property": [c_uint64, c_uint64, c_char_p, c_char_p, POINTER(Value)],
    "get_properties": [c_uint64, c_uint64, c_char_p, POINTER(Value)],
    "call": [c_uint64, c_uint64, c_char_p, c_char_p, POINTER(Value), c_size_t],
}

library = ctypes.CDLL("libtroupe.so.1")
library.troupe_last_error.restype = c_char_p
for _name, _parameters in PARAMETERS.items():
    getattr(library, "troupe_" + _name).argtypes = _parameters


def decode(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


def to_python(value: Value) -> Any:
    match value.kind:
        case Kind.BOOL:
            return bool(value.integer)
        case Kind.INT:
            return value.integer
        case Kind.UINT:
            return value.integer % 2**64
        case Kind.REAL:
            return value.real
        case Kind.TEXT:
            return decode(value.text[: value.count])
        case Kind.ENUM:
            return decode(value.text[: value.count]) or value.integer
        case Kind.ACTOR:
            return Reference(value.actor)
        case Kind.COMPONENT:
            return Reference(value.actor, decode(value.text[: value.count]))
        case Kind.STRUCT:
            return {decode(member.name): to_python(member) for member in value.items[: value.count]}
        case Kind.ARRAY:
            return [to_python(item) for item in value.items[: value.count]]
        case Kind.MAP:
            return Map((to_python(pair.items[0]), to_python(pair.items[1])) for pair in value.items[: value.count])
    return None


def from_python(value: Any, name: str = "") -> Value:
    """ctypes keeps alive whatever the result points to."""

    def make(kind: Kind, **members: Any) -> Value:
        return Value(kind=kind, name=name.encode(), **members)

    def make_text(kind: Kind, text: str, **members: Any) -> Value:
        data = text.encode(errors="surrogateescape")
        return make(kind, count=len(data), text=ctypes.create_string_buffer(data), **members)

    def make_items(kind: Kind, items: list[Value]) -> Value:
        return make(kind, count=len(items), items=(Value * len(items))(*items))

    match value:
        case None:
            return make(Kind.NULL)
        case bool():
            return make(Kind.BOOL, integer=value)
        case int() if -(2**63) <= value < 2**64:
            return make(Kind.INT if value < 2**63 else Kind.UINT, integer=value)
        case float():
            return make(Kind.REAL, real=value)
        case str():
            return make_text(Kind.TEXT, value)
        case Reference(actor, None):
            return make(Kind.ACTOR, actor=actor)
        case Reference(actor, str(component)):
            return make_text(Kind.COMPONENT, component, actor=actor)
        case dict():
            return make_items(Kind.STRUCT, [from_python(member, key) for key, member in value.items()])
        case Map():
            return make_items(Kind.MAP, [from_python({"Key": key, "Value": entry}) for key, entry in value])
        case list():
            return make_items(Kind.ARRAY, [from_python(item) for item in value])
    raise TypeError(f"cannot send {value!r}")


class Client:
    """The text in a Status or an Actor is the library's: read it before the next poll."""

    def __init__(self, **options: object) -> None:
        self.handle = c_uint64()
        check(library.troupe_create(byref(self.handle)))
        for name, value in options.items():
            self.set_option(name.replace("_", "-"), str(value))

    def destroy(self) -> None:
        check(library.troupe_destroy(self.handle))

    def set_option(self, name: str, value: str) -> None:
        check(library.troupe_set_option(self.handle, name.encode(), value.encode()))

    def connect(self, address: str) -> None:
        check(library.troupe_connect(self.handle, address.encode()))

    def replay(self, file: str) -> None:
        check(library.troupe_replay(self.handle, file.encode()))

    def disconnect(self) -> None:
        check(library.troupe_disconnect(self.handle))

    def poll(self) -> None:
        check(library.troupe_poll(self.handle))

    def flush(self) -> None:
        check(library.troupe_flush(self.handle))

    def status(self) -> Status:
        status = Status()
        check(library.troupe_get_status(self.handle, status, sizeof(status)))
        return status

    def set_event_mask(self, mask: int) -> None:
        check(library.troupe_set_event_mask(self.handle, mask))

    def events(self) -> Iterator[Event]:
        raw = RawEvent()
        while check(library.troupe_next_event(self.handle, raw, sizeof(raw))) != NO_EVENT:
            yield Event(
                kind=EventKind(raw.kind),
                tick=raw.tick,
                actor=raw.actor,
                class_name=decode(raw.class_name),
                location=tuple(raw.location),
                component=decode(raw.component),
                name=decode(raw.name),
                value=to_python(raw.value),
                detail=raw.detail,
                message=decode(raw.message),
            )

    def actors(self, class_name: str = "") -> list[Actor]:
        room = (Actor * self.status().actor_count)()
        count = c_size_t()
        check(library.troupe_get_actors(self.handle, class_name.encode(), room, sizeof(Actor), len(room), count))
        return list(room[: count.value])

    def actor(self, actor: int) -> Actor:
        found = Actor()
        check(library.troupe_get_actor(self.handle, actor, found, sizeof(found)))
        return found

    def is_a(self, class_name: str, base_name: str) -> bool:
        answer = c_int32()
        check(library.troupe_is_a(self.handle, class_name.encode(), base_name.encode(), answer))
        return bool(answer)

    def components(self, actor: int) -> Any:
        value = Value()
        check(library.troupe_get_components(self.handle, actor, value))
        return to_python(value)

    def property(self, actor: int, name: str, component: str = "") -> Any:
        value = Value()
        check(library.troupe_get_property(self.handle, actor, component.encode(), name.encode(), value))
        return to_python(value)

    def properties(self, actor: int, component: str = "") -> Any:
        value = Value()
        check(library.troupe_get_properties(self.handle, actor, component.encode(), value))
        return to_python(value)

    def call(self, actor: int, name: str, *arguments: Any, component: str = "") -> None:
        values = from_python(list(arguments))
        check(library.troupe_call(self.handle, actor, component.encode(), name.encode(), values.items, values.count))
