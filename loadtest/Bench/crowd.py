"""Has a crowd of bots play once, with a fresh server on one core and the bots on the other."""

import json
import math
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .admin import AdminPort, Metrics
from .processes import BIN, CLIENT_CORE, SERVER_CORE, BenchError, Json, program, start

JOINS_PER_SECOND = 400
# The server's window ends this much before the bots', so that it holds none of their leaving.
MARGIN_SECONDS = 0.4


@dataclass(frozen=True)
class Crowd:
    bots: int
    seconds: int
    game: str = "crowd"
    programs: Path = BIN
    tick_rate: int = 30
    props: int = 0
    # What the square is sized for, if not for the bots.
    population: int | None = None
    # Further bots, which all set out at once.
    burst: int = 0
    rtt_ms: int = 0
    loss_percent: int = 0
    # Each client's, in bytes per second, if not the server's default.
    budget: int | None = None
    warmup_seconds: int = 2
    # Whether the bots ask the server for the time of each tick, which costs it some CPU time.
    times_ticks: bool = False


@dataclass(frozen=True)
class Run:
    crowd: Crowd
    # The report of troupe-bots.
    report: Json
    # The server's metrics from the start of the window to its end.
    readings: list[Metrics]
    # The most that any one bot was sent, as the budget counts it. Measured only if the crowd has a budget.
    most_bytes_per_second: float | None = None

    def rise(self, metric: str) -> float:
        if metric not in self.readings[0]:
            raise BenchError(f"the server has no metric {metric}")
        return self.readings[-1][metric] - self.readings[0][metric]

    def figure(self, key: str) -> float:
        """From the bots' report. Not a number if there was nothing to measure, so that it meets no target."""
        if key not in self.report:
            raise BenchError(f"the bots' report has no {key}")
        return math.nan if self.report[key] is None else float(self.report[key])

    @property
    def ticks_per_second(self) -> float:
        return self.rise("troupe_ticks_total") / self.rise("seconds")

    @property
    def delivery(self) -> float:
        """The share of the updates due that arrived, less what the simulated link is meant to lose."""
        if self.crowd.game != "crowd":
            # Only the crowd game moves every actor in every tick, so only there does `update_ratio` tell.
            return 1
        return self.figure("update_ratio") / (1 - self.crowd.loss_percent / 100)

    @property
    def cpu_us(self) -> float:
        """Per connection-tick, counting only as many as were both served and seen to bring updates."""
        served = self.rise("troupe_connection_ticks_total")
        delivered = self.crowd.bots * self.crowd.tick_rate * self.rise("seconds") * self.delivery
        return self.rise("process_cpu_seconds_total") * 1e6 / max(1, min(served, delivered))

    @property
    def cpu_us_with_every_input(self) -> float:
        """Overloaded bots leave out inputs. This charges the server for each what it spent on one that came."""
        phases = sum(self.rise(f'troupe_tick_phase_seconds_sum{{phase="{name}"}}') for name in ("receive", "calls"))
        share_of_cpu = (phases + self.rise("troupe_poll_seconds_total")) / self.rise("process_cpu_seconds_total")
        missing_per_input = max(0, self.crowd.tick_rate / self.figure("steps_per_second") - 1)
        return self.cpu_us * (1 + share_of_cpu * missing_per_input)


def flags(**values: object) -> list[str]:
    """`tick_rate=5` becomes `--tick-rate=5`. None, False and 0 leave a flag out."""
    return [f"--{name.replace('_', '-')}={value}" for name, value in values.items() if value]


def watch(admin: AdminPort, crowd: Crowd) -> tuple[list[Metrics], float | None]:
    # Listing the players takes time from the tick, so it is done only where it is needed.
    sent_before = admin.read_bytes_sent() if crowd.budget else {}
    readings = admin.watch_metrics(crowd.seconds - MARGIN_SECONDS)
    sent_after = admin.read_bytes_sent() if crowd.budget else {}
    rates = ((sent - sent_before[player][0]) / (age - sent_before[player][1])
             for player, (sent, age) in sent_after.items() if player in sent_before)
    return readings, max(rates, default=None)


def game_flags(crowd: Crowd) -> list[str]:
    if crowd.game != "crowd":
        return flags(game=crowd.game)
    population = crowd.population or crowd.bots + crowd.burst
    return ["--game=crowd", f"--set=CrowdMode.Population={population}", f"--set=CrowdMode.Props={crowd.props}"]


def play(crowd: Crowd) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        token = secrets.token_hex()
        server_flags = [
            *game_flags(crowd),
            *flags(listen="127.0.0.1:0", admin="127.0.0.1:0", data=Path(folder, "data"), threads=1),
            *flags(tick_rate=crowd.tick_rate, max_connections=crowd.bots + crowd.burst),
            *flags(max_bytes_per_second=crowd.budget, admin_token=token),
        ]
        with start(SERVER_CORE, program("troupe-server", crowd.programs), *server_flags) as server:
            address = server.wait_for(r"listening on ([^,]+),")[1]
            admin = server.wait_for(r"admin port at http://([^,]+),")[1]
            bots_flags = [
                *flags(connect=address, server_admin=crowd.times_ticks and admin, report=report),
                *flags(count=crowd.bots, burst=crowd.burst, join_rate=JOINS_PER_SECOND),
                *flags(warmup=crowd.warmup_seconds, duration=crowd.seconds),
                *flags(rtt=crowd.rtt_ms, loss=crowd.loss_percent),
            ]
            with start(CLIENT_CORE, program("troupe-bots", crowd.programs), *bots_flags) as bots:
                bots.wait_for("measuring from now on")
                readings, most_bytes = watch(AdminPort(admin, token), crowd)
                # Failed bots and mismatches give a status of 1, and are in the report.
                if bots.wait(120) not in (0, 1) or not (report.exists() and report.stat().st_size):
                    raise bots.failure()
        return Run(crowd, json.loads(report.read_text()), readings, most_bytes)
