"""The library from Python, against a server of each test's own."""

import math
import os
import signal
import socket
import unittest
from typing import Any, Callable

from server import Server, make_folder, start_nats, wait_until
from troupe import Client, Error, Event, EventKind, Map, Reference, State


class Player(Client):
    """A client that keeps its events."""

    def __init__(self, test: unittest.TestCase, **options: object) -> None:
        options.setdefault("timeout", 30)
        super().__init__(**options)
        test.addCleanup(self.destroy)
        self.seen: list[Event] = []

    def poll_until(self, is_done: Callable[[], object], take_events: bool = True) -> None:
        def step() -> object:
            self.poll()
            self.seen += self.events() if take_events else []
            return is_done()

        wait_until(step)

    def join(self, server: Server) -> int:
        self.connect(server.address)
        self.poll_until(lambda: self.status().pawn)
        return int(self.status().pawn)

    def wait_for_state(self, state: State) -> str:
        self.poll_until(lambda: self.status().state == state)
        return str(self.status().reason.decode())

    def select(self, kinds: int) -> list[Event]:
        return [event for event in self.seen if event.kind & kinds]

    def ask(self, actor: int, name: str, *arguments: Any, component: str = "") -> Event:
        """Calls an RPC, and returns the one that answers it."""
        self.seen.clear()
        self.call(actor, name, *arguments, component=component)
        self.poll_until(lambda: self.select(EventKind.CALL))
        return self.select(EventKind.CALL)[0]

    def follow_events(self) -> set[int]:
        """The actors that a renderer would now be drawing."""
        drawn: set[int] = set()
        for event in self.select(EventKind.SPAWN | EventKind.REMOVE):
            assert (event.actor in drawn) == (event.kind == EventKind.REMOVE), event
            drawn ^= {event.actor}
        return drawn


def vector(x: float, y: float, z: float) -> dict[str, float]:
    return {"X": x, "Y": y, "Z": z}


class ValueTests(unittest.TestCase):
    def setUp(self) -> None:
        self.server = Server(self)
        self.player = Player(self, name="Zoë")
        self.pawn = self.player.join(self.server)

    def test_reads_texts_in_its_language(self) -> None:
        file = make_folder(self) / "de.po"
        with self.assertRaisesRegex(Error, "de.po"):
            Player(self, translations=file)
        file.write_text('msgctxt "Menu,Quit"\nmsgid "Leave"\nmsgstr "Verlassen"\n')
        german = Player(self, translations=file)
        self.assertEqual(german.property(german.join(self.server), "All")["Text"], "Verlassen")

    def test_reads_every_type(self) -> None:
        everything = self.player.property(self.pawn, "All")
        self.assertAlmostEqual(math.hypot(*everything.pop("Quat").values()), 1)
        self.assertEqual(everything.pop("Transform")["Translation"], vector(7, 8, 9))
        self.assertEqual(
            everything,
            {
                "bFlag": True,
                "bBit": True,
                **{f"Int{bits}": -(2 ** (bits - 1)) for bits in (8, 16, 32, 64)},
                **{f"UInt{bits}": 2**bits - 1 for bits in (8, 16, 32, 64)},
                "Float": 0.1,
                "Double": -1e-300,
                "Mood": "Grim",
                "String": "Zoë\0\r\n雪",
                "Name": "Fire",
                "Text": "Leave",
                "Vector": vector(0.1, -2e9, 3),
                "Vector2D": {"X": 4.5, "Y": -5.5},
                "Point": {"X": -6, "Y": 7},
                "Rotator": {"Pitch": 10.125, "Yaw": 400, "Roll": -30},
                "Class": "APawn",
                "Bools": [True, False, True],
                "Grid": [["a", ""], [], ["b"]],
                "Tags": ["Red", "Tall"],
                "Bags": [
                    ("Belt", [{"Item": "Wand", "Charges": [3, 0]}, {"Item": "Rope", "Charges": []}]),
                    ("Pack", []),
                ],
                "Tiles": [({"X": 1, "Y": 2}, ["Merry", "Grim"])],
            },
        )

    def test_sends_and_receives_every_type(self) -> None:
        everything = self.player.property(self.pawn, "All")
        answer = self.player.ask(self.pawn, "ServerStore", everything)
        self.assertEqual((answer.name, answer.value), ("ClientStored", {"Goods": everything, "bFull": True}))

    def test_awkward_values_arrive_whole(self) -> None:
        sent = {
            "Double": -math.inf,
            "Mood": 12,
            "String": "\udcff\"'\\" + "雪" * 20_000,
            "Bags": Map([("", [])]),
            "Class": None,
        }
        goods = self.player.ask(self.pawn, "ServerStore", {**sent, "Float": math.nan}).value["Goods"]
        self.assertEqual({name: goods[name] for name in sent}, sent)
        self.assertTrue(math.isnan(goods["Float"]))
        self.assertEqual((goods["Int8"], goods["Name"], goods["Grid"]), (0, "None", []))

    def test_lists_properties_and_components(self) -> None:
        properties = self.player.properties(self.pawn)
        inherited = ["Owner", "ActorAttachParent", "ActorState", "Controller", "PlayerState"]
        self.assertEqual(list(properties), [*inherited, "All", "Score", "Rumour", "Target", "Part"])
        self.assertEqual(properties["Owner"], Reference(self.player.status().controller))
        self.assertEqual(self.player.components(self.pawn), {"Purse": "UPurse"})
        self.assertTrue(self.player.is_a("UPurse", "UActorComponent"))

        answer = self.player.ask(self.pawn, "ServerSpend", 5, component="Purse")
        self.assertEqual((answer.component, answer.name, answer.value), ("Purse", "ClientSpent", {"Amount": 5}))

    def test_another_player_sees_what_is_hidden_from_the_owner(self) -> None:
        other = Player(self, name="Other")
        other.join(self.server)
        other.poll_until(lambda: len(other.actors("ASampler")) == 2)
        self.assertEqual(other.property(self.pawn, "Rumour"), "unheard")
        self.assertIsNone(self.player.property(self.pawn, "Rumour"))

        controller = self.player.status().controller
        self.assertEqual(other.property(self.pawn, "Owner"), Reference(controller))
        with self.assertRaisesRegex(Error, f"no actor {controller}"):
            other.actor(controller)

    def test_a_transform_changes_without_an_event(self) -> None:
        self.player.seen.clear()
        rotation = {"Pitch": 10, "Yaw": -20.5, "Roll": 30}
        self.player.call(self.pawn, "ServerPlace", vector(1, -2, 3), rotation, vector(0.5, 2, 4))
        self.player.poll_until(lambda: self.player.actor(self.pawn).moved_tick)
        actor = self.player.actor(self.pawn)
        self.assertEqual([*actor.location, *actor.rotation, *actor.scale], [1, -2, 3, 10, -20.5, 30, 0.5, 2, 4])

        self.player.call(self.pawn, "ServerPoint", Reference(self.pawn), None)
        self.player.poll_until(lambda: self.player.property(self.pawn, "Target"))
        changes = [(event.name, event.value, event.location) for event in self.player.seen if event.actor == self.pawn]
        self.assertEqual(changes, [("Target", Reference(self.pawn), (1, -2, 3))])

    def test_flush_sends_without_a_poll(self) -> None:
        other = Player(self, name="Other")
        other.join(self.server)
        other.poll_until(lambda: len(other.actors("ASampler")) == 2)
        self.player.call(self.pawn, "ServerSetScore", 9)
        self.player.flush()
        other.poll_until(lambda: other.property(self.pawn, "Score") == 9)


class EventTests(unittest.TestCase):
    def test_a_full_queue_keeps_the_oldest_and_counts_the_rest(self) -> None:
        player = Player(self, max_event_bytes=10_000)
        player.set_event_mask(EventKind.CALL)
        pawn = player.join(Server(self))
        player.call(pawn, "ServerCountTo", 100)
        player.poll_until(lambda: player.status().events_dropped, take_events=False)

        # Room comes free, but nothing may slip in ahead of the notice.
        kept = [next(player.events()) for _ in range(5)]
        dropped = player.status().events_dropped
        player.call(pawn, "ServerCountTo", 1)
        player.poll_until(lambda: player.status().events_dropped > dropped, take_events=False)
        *rest, notice = player.events()
        kept += rest
        self.assertEqual([event.value["Number"] for event in kept], list(range(len(kept))))
        self.assertEqual((notice.kind, notice.detail), (EventKind.OVERFLOW, player.status().events_dropped))

        def count() -> int:
            return len(kept) + int(player.status().events_dropped) + len(player.select(EventKind.CALL))

        player.poll_until(lambda: count() == 101)
        self.assertEqual(player.ask(pawn, "ServerCountTo", 1).value, {"Number": 0})

    def test_actors_stay_right_when_events_are_lost(self) -> None:
        player = Player(self, max_event_bytes=1)
        pawn = player.join(Server(self))
        player.call(pawn, "ServerSetDrones", 50)
        player.poll_until(lambda: len(player.actors("ADrone")) == 50)
        self.assertEqual({event.kind for event in player.seen}, {EventKind.OVERFLOW})
        self.assertEqual(sum(event.detail for event in player.seen), player.status().events_dropped)

    def test_calls_keep_their_order_on_a_bad_link(self) -> None:
        player = Player(self, rtt=40, jitter=20, loss=10)
        pawn = player.join(Server(self))
        player.call(pawn, "ServerCountTo", 1000)
        player.poll_until(lambda: len(player.select(EventKind.CALL)) >= 1000 and player.status().round_trip_seconds)
        self.assertEqual([event.value["Number"] for event in player.select(EventKind.CALL)], list(range(1000)))
        self.assertGreaterEqual(player.status().round_trip_seconds, 0.04)


class ConnectionTests(unittest.TestCase):
    def test_resumes_after_a_lost_link(self) -> None:
        server = Server(self)
        player = Player(self, timeout=1.5)
        pawn = player.join(server)
        server.process.send_signal(signal.SIGSTOP)
        self.assertIn("no answer", player.wait_for_state(State.RECONNECTING))
        self.assertEqual(player.property(pawn, "Score"), 7)
        with self.assertRaisesRegex(Error, "ServerSetScore was not sent"):
            player.call(pawn, "ServerSetScore", 1)

        server.process.send_signal(signal.SIGCONT)
        player.poll_until(lambda: player.status().reconnections and player.status().pawn)
        self.assertEqual((player.status().pawn, player.status().calls_dropped), (pawn, 1))
        states = [event.detail for event in player.select(EventKind.STATE)]
        self.assertEqual(states, [State.CONNECTING, State.JOINED, State.RECONNECTING, State.JOINED])
        self.assertIn((pawn, 0), [(event.actor, event.detail) for event in player.select(EventKind.REMOVE)])
        self.assertEqual(player.follow_events(), {actor.id for actor in player.actors()})

    def test_follows_its_player_to_another_zone(self) -> None:
        levels = make_folder(self)
        (levels / "West.toml").write_text("format = 1\n")
        flags = ["--levels", str(levels), "--cluster", start_nats(self), "--zone"]
        Server(self, *flags, "West")
        player = Player(self)
        pawn = player.join(Server(self, *flags, "East"))
        player.call(pawn, "ServerGoToZone", "West")
        player.poll_until(lambda: player.status().map == b"West" and player.status().pawn)
        self.assertEqual((player.status().pawn, player.status().reconnections), (pawn, 0))
        self.assertEqual(player.follow_events(), {actor.id for actor in player.actors()})

    def test_resumes_with_its_pawn_when_the_server_reloads(self) -> None:
        # Without saved players, only a resume can bring the same pawn back.
        server = Server(self, "--set", "SamplerMode.bSavePlayers=false")
        player = Player(self)
        pawn = player.join(server)
        player.call(pawn, "ServerSetScore", 9)
        player.poll_until(lambda: player.property(pawn, "Score") == 9)

        server.process.send_signal(signal.SIGHUP)
        player.poll_until(lambda: player.status().reconnections and player.status().pawn)
        self.assertEqual((player.status().pawn, player.property(pawn, "Score")), (pawn, 9))
        self.assertEqual(player.follow_events(), {actor.id for actor in player.actors()})

    def test_follows_a_travel(self) -> None:
        levels = make_folder(self)
        (levels / "Cellar.toml").write_text("format = 1\n")
        player = Player(self)
        pawn = player.join(Server(self, "--levels", str(levels)))
        player.call(pawn, "ServerGoTo", "Cellar")
        player.poll_until(lambda: player.status().map == b"Cellar" and player.status().pawn)
        self.assertEqual((player.status().pawn, player.status().reconnections), (pawn, 0))
        states = [event.detail for event in player.select(EventKind.STATE)]
        self.assertEqual(states, [State.CONNECTING, State.JOINED, State.JOINED])
        self.assertIn((pawn, 0), [(event.actor, event.detail) for event in player.select(EventKind.REMOVE)])
        self.assertEqual(player.follow_events(), {actor.id for actor in player.actors()})

    def test_joins_another_game_after_the_server_stops(self) -> None:
        server = Server(self)
        player = Player(self)
        pawn = player.join(server)
        server.process.terminate()
        self.assertIn("stopping", player.wait_for_state(State.LEFT))
        self.assertEqual(player.actor(pawn).class_name, b"ASampler")

        player.connect(Server(self, game="vault").address)
        player.poll_until(lambda: player.actors("AChest"))
        self.assertEqual(player.status().game, b"vault")
        self.assertEqual(player.follow_events(), {actor.id for actor in player.actors()})

    def test_a_kick_gives_a_reason_that_is_safe_to_print(self) -> None:
        player = Player(self)
        player.call(player.join(Server(self)), "ServerKick", "go\n\x1b[2J")
        self.assertEqual(player.wait_for_state(State.FAILED), r"kicked: go\n\u001b[2J")
        last = player.select(EventKind.STATE)[-1]
        self.assertEqual((last.detail, last.message), (State.FAILED, r"kicked: go\n\u001b[2J"))

    def test_checks_the_fingerprint(self) -> None:
        server = Server(self)
        player = Player(self, fingerprint="00" * 32)
        player.connect(server.address)
        self.assertIn("not trusted", player.wait_for_state(State.FAILED))
        player.set_option("fingerprint", server.fingerprint)
        player.join(server)
        self.assertEqual(player.status().state, State.JOINED)

    def test_gives_up_on_silence(self) -> None:
        mute = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        mute.bind(("127.0.0.1", 0))
        player = Player(self, timeout=0.1)
        player.connect(f"127.0.0.1:{mute.getsockname()[1]}")
        self.assertIn("cannot connect: no answer", player.wait_for_state(State.FAILED))


class ReplayTests(unittest.TestCase):
    def setUp(self) -> None:
        self.file = make_folder(self) / "session.rec"
        self.live = Player(self, record=self.file)
        pawn = self.live.join(Server(self, "--check-interval-ticks", "1"))
        self.live.call(pawn, "ServerCountTo", 3)
        self.live.poll_until(lambda: len(self.live.select(EventKind.CALL)) == 3)
        end = self.live.status().tick + 5
        self.live.poll_until(lambda: self.live.status().tick > end)
        self.live.disconnect()

    def play(self) -> Player:
        player = Player(self)
        player.replay(str(self.file))
        while player.status().state < State.LEFT:
            player.poll()
            player.seen += player.events()
        return player

    def test_a_replay_gives_the_same_events(self) -> None:
        *events, end = self.play().seen
        self.assertEqual(events, self.live.seen)
        self.assertEqual((end.detail, end.message), (State.LEFT, "the recording has ended"))

    def test_a_mismatch_is_an_event_and_is_not_printed(self) -> None:
        printed = make_folder(self) / "stderr"
        original = self.file.read_bytes()
        warnings: list[Event] = []
        saved = os.dup(2)
        try:
            with printed.open("w") as stream:
                os.dup2(stream.fileno(), 2)
            # Some of the last bytes are checksums.
            for place in range(len(original) - 300, len(original)):
                self.file.write_bytes(original[:place] + bytes([original[place] ^ 1]) + original[place + 1 :])
                warnings += self.play().select(EventKind.WARNING)
        finally:
            os.dup2(saved, 2)
            os.close(saved)
        self.assertRegex(warnings[0].message, r"^mirror mismatch at tick \d+: ")
        self.assertEqual(printed.read_text(), "")
