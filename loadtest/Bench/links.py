"""A table without targets: one crowd of any size over several kinds of link."""

from dataclasses import replace

from .cost import play_between_floors
from .crowd import Crowd
from .faults import shortfalls
from .results import Medians, Round
from .session import Session

# The round trip in milliseconds, and the loss in percent.
LINKS = {"clean": (0, 0), "rtt": (100, 0), "loss": (100, 10)}
# Each column's key in the bots' report.
REPORTED = {
    "ticks/s": "server_ticks_per_second",
    "update_ratio": "update_ratio",
    "bytes/actor": "bytes_per_actor_tick",
    "visible": "mean_visible",
    "bots late ms": "step_late_mean_ms",
    "failed": "failed",
    "mismatches": "mirror_mismatches",
}
TOTALS = ("failed", "mismatches")


def print_links(session: Session, crowd: Crowd, names: list[str]) -> None:
    crowds = [replace(crowd, rtt_ms=LINKS[name][0], loss_percent=LINKS[name][1]) for name in names]
    rounds = [
        Round({"cpu": run.cpu_us, "floor": floor, "x floor": run.cpu_us / floor, "x aes": run.cpu_us / aes}
              | {column: run.figure(key) for column, key in REPORTED.items()}, shortfalls(run))
        for run, floor, aes in play_between_floors(session, crowds * session.rounds)
    ]
    widths = {column: max(8, len(column) + 2) for column in rounds[0].figures}

    session.announce("")
    print(f"{session.scale(crowd.bots)} bots, medians of {session.rounds} x {session.seconds} s."
          " CPU is in microseconds per connection and tick.")
    print("link  " + "".join(f"{column:>{width}}" for column, width in widths.items()))
    for index, name in enumerate(names):
        own = rounds[index::len(names)]
        figures = Medians(own) | {column: sum(one.figures[column] for one in own) for column in TOTALS}
        print(f"{name:6}" + "".join(f"{figures[column]:{width}.4g}" for column, width in widths.items()))
        for number, one in enumerate(own, 1):
            if one.faults:
                print(f"      round {number} is NO FIGURE: {', '.join(one.faults)}")
