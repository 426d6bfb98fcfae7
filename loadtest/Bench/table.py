"""The table of targets."""

import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from . import arena, capacity, cost, in_process
from .processes import BenchError, Json
from .results import Result, Verdict
from .session import Session


@dataclass(frozen=True)
class Row:
    what: str
    target: str
    measure: Callable[[Session], Result]


ROWS = {
    "floor": Row("CPU against the floor, 1,500 bots", "≤ 1.4 ×", cost.against_floor),
    "colyseus": Row("CPU against Colyseus, 500 clients", "≥ 4 × less", cost.against_colyseus),
    "hold": Row("Held at 30 Hz on one core", "≥ 1,500", capacity.largest_count),
    "bytes": Row("Per actor-tick at --rtt 100", "≤ 5.0", cost.bytes_per_actor),
    "scale": Row("CPU at 5,000 bots against 500, 10 Hz", "≤ 1.25 ×", cost.with_more_bots),
    "props": Row("CPU with 100,000 props, 1,000 bots", "≤ 1.15 ×", cost.with_props),
    "threads": Row("Gather and seal, 2 threads against 1", "≥ 1.7 ×, same plaintext", in_process.two_threads),
    "soak": Row("10,000 bots at 5 Hz", "none, ≤ 100 KB each, flat", capacity.soak),
    "burst": Row("1,000 join at once beside 1,000", "≤ 10 s, none dropped", capacity.burst),
    "spot": Row("1,000 bots on one spot", "30 Hz, in budget, none starved", capacity.one_spot),
    "heap": Row("Allocations in a steady tick", "none per connection", in_process.allocations),
    "arena": Row("CPU in Arena, 200 bots at --rtt 100", "less than the baseline's", arena.against_baseline),
}


def print_line(name: str, what: str, figure: str, target: str, verdict: str) -> None:
    print(f"{name:9} {what:37} {figure:27} {target:31} {verdict}", flush=True)


def print_heading(session: Session) -> None:
    print(f"Medians of {session.rounds} rounds of {session.seconds} s. CPU is the server's, per connection-tick.")
    if session.shrink > 1:
        print(f"Every crowd is 1/{session.shrink} of the size that is printed, so no target is judged.")
    print()
    print_line("row", "what", "figure", "target", "verdict")


def measure_row(session: Session, name: str) -> Json:
    """Prints the row, and returns it with its raw figures. One that cannot be measured does not stop the others."""
    row = ROWS[name]
    session.raw = []
    start = time.monotonic()
    try:
        result = row.measure(session)
    except BenchError as error:
        result = Result(Verdict.ERROR, notes=[str(error)])
        session.has_failed = True
    if session.shrink > 1 and result.verdict in (Verdict.MET, Verdict.MISSED):
        result = replace(result, verdict=Verdict.UNJUDGED)

    session.announce("")
    print_line(name, row.what, result.figure, row.target, result.verdict.value)
    for note in result.notes:
        print(f"{'':11} {note}")
    sys.stdout.flush()
    seconds = round(time.monotonic() - start)
    return {"what": row.what, "target": row.target, **asdict(result), "took_seconds": seconds, "runs": session.raw}
