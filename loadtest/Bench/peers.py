"""What Troupe is compared with: the floor and Colyseus."""

import math

from .faults import MIN_SHARE, unless
from .processes import BOTH_CORES, CLIENT_CORE, ROOT, SERVER_CORE, BenchError, Json, program, run_for_json, start
from .session import Session

FLOOR_PAYLOAD_BYTES = 500
COLYSEUS = ROOT / "loadtest/Colyseus/dist"


def measure_floor(session: Session, connections: int, *flags: str) -> float:
    """Microseconds per connection-tick. The flags are for troupe-floor alone."""
    session.announce("the floor")
    connections = session.scale(connections)
    # It has no joining or warming up to do, and little to average out.
    seconds = math.ceil(session.seconds / 2)
    command = [session.floor] if session.floor else [str(program("troupe-floor")), *flags]
    figures = run_for_json(BOTH_CORES, *command, connections, FLOOR_PAYLOAD_BYTES, seconds, seconds=seconds + 60)
    return float(session.keep("floor", figures | {"command": command})["cpu_us_per_connection_tick"])


def measure_colyseus(session: Session, clients: int) -> Json:
    session.announce("Colyseus")
    clients = session.scale(clients)
    if not (COLYSEUS / "server.js").exists():
        raise BenchError(f"there is no {COLYSEUS / 'server.js'}: ./dev bench builds it")
    with start(SERVER_CORE, "env", "NODE_ENV=production", "node", COLYSEUS / "server.js", clients) as server:
        port = server.wait_for(r"^(\d+)\n")[1]
        bots = ("node", COLYSEUS / "bots.js", port, clients, session.seconds)
        return session.keep("colyseus", run_for_json(CLIENT_CORE, *bots, seconds=session.seconds + 120))


def colyseus_faults(figures: Json) -> list[str]:
    """Falling behind is none: its CPU time is divided by the ticks that it ran."""
    return [
        *unless(figures["mirror_mismatches"] == 0, "a Colyseus client's state differed from its server's"),
        *unless(figures["patches_per_connection_tick"] >= MIN_SHARE, "the Colyseus clients fell behind"),
    ]
