"""What every row is given: the flags, and ways to measure that keep their raw figures."""

import math
import sys
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from . import crowd
from .processes import Json


@dataclass
class Session:
    rounds: int
    seconds: int
    soak_seconds: int
    # In place of troupe-floor.
    floor: str | None
    # The programs of another build, for Arena.
    baseline: Path | None
    # Every count is divided by it.
    shrink: int
    # Each bot's on one spot, in bytes per second.
    spot_budget: int
    raw: list[Json] = field(default_factory=list)
    # Whether a bot failed or a mirror mismatched, in any run.
    has_failed: bool = False

    def scale(self, count: int) -> int:
        return math.ceil(count / self.shrink)

    def play(self, players: crowd.Crowd) -> crowd.Run:
        players = replace(players, bots=self.scale(players.bots), burst=self.scale(players.burst),
                          props=self.scale(players.props))
        self.announce(f"{players.bots} bots at {players.tick_rate} Hz")
        run = crowd.play(players)
        self.keep("troupe", asdict(run) | {"cpu_us_per_connection_tick": run.cpu_us})
        self.has_failed |= run.figure("failed") + run.figure("mirror_mismatches") > 0
        return run

    def keep(self, kind: str, figures: Json) -> Json:
        self.raw.append({"kind": kind} | figures)
        return figures

    def announce(self, activity: str) -> None:
        """On a terminal, until the next line covers it."""
        if sys.stderr.isatty():
            print(f"\x1b[K{activity}", end="\r", file=sys.stderr, flush=True)
