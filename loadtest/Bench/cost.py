"""The rows on what a connection costs in CPU time and bytes."""

from collections.abc import Iterator
from dataclasses import replace

from .crowd import Crowd, Run
from .faults import shortfalls, undelivered
from .peers import colyseus_faults, measure_colyseus, measure_floor
from .results import Medians, Result, Round, Verdict, conclude
from .session import Session


def play_between_floors(session: Session, crowds: list[Crowd]) -> Iterator[tuple[Run, float, float]]:
    """Each run with the ChaCha20 floor and the AES floor, both as means of just before and just after."""

    def measure_floors() -> tuple[float, float]:
        chacha = measure_floor(session, crowds[0].bots, "--chacha")
        return chacha, chacha if session.floor else measure_floor(session, crowds[0].bots)

    before = measure_floors()
    for crowd in crowds:
        run = session.play(crowd)
        after = measure_floors()
        yield run, (before[0] + after[0]) / 2, (before[1] + after[1]) / 2
        before = after


def project(serial_share: float, cores: int) -> float:
    """Amdahl's law."""
    return 1 / (serial_share + (1 - serial_share) / cores)


def against_floor(session: Session) -> Result:
    rounds = []
    for run, floor, aes in play_between_floors(session, [Crowd(1500, session.seconds)] * session.rounds):
        busy_seconds = run.rise("troupe_tick_seconds_sum") + run.rise("troupe_poll_seconds_total")
        figures = {"ratio": run.cpu_us / floor, "cpu": run.cpu_us, "floor": floor, "aes": aes}
        figures |= {"aes_ratio": run.cpu_us / aes, "serial": run.rise("troupe_serial_seconds_total") / busy_seconds}
        rounds.append(Round(figures, shortfalls(run)))

    def judge(median: Medians) -> Result:
        name = session.floor or "the ChaCha20-Poly1305 floor"
        notes = [f"{median['cpu']:.2f} µs against {median['floor']:.2f} µs for {name}, which the target is judged by"]
        if not session.floor:
            notes.append(f"{median['aes_ratio']:.2f} × the AES-GCM floor of {median['aes']:.2f} µs")
        notes.append(f"serial share {median['serial']:.1%}, so by projection {project(median['serial'], 8):.1f} ×"
                     f" as many on 8 cores and {project(median['serial'], 16):.1f} × on 16")
        return Result(Verdict.of(median["ratio"] <= 1.4), f"{median['ratio']:.2f} ×", notes)

    return conclude(rounds, judge)


def against_colyseus(session: Session) -> Result:
    rounds = []
    for _ in range(session.rounds):
        run = session.play(Crowd(500, session.seconds))
        peer = measure_colyseus(session, 500)
        peer_cpu = peer["cpu_us_per_connection_tick"]
        figures = {"ratio": peer_cpu / run.cpu_us, "cpu": run.cpu_us, "peer": peer_cpu}
        figures |= {"ticks": peer["ticks_per_second"], "bytes": peer["bytes_per_actor_tick"]}
        rounds.append(Round(figures, shortfalls(run) + colyseus_faults(peer)))

    def judge(median: Medians) -> Result:
        note = (f"{median['cpu']:.2f} µs against {median['peer']:.1f} µs; Colyseus ran {median['ticks']:.1f} ticks/s"
                f" on Node.js {peer['node']}, at {median['bytes']:.1f} bytes per actor-tick, unencrypted")
        return Result(Verdict.of(median["ratio"] >= 4), f"{median['ratio']:.2f} × less", [note])

    return conclude(rounds, judge)


def bytes_per_actor(session: Session) -> Result:
    runs = [session.play(Crowd(1000, session.seconds, rtt_ms=100)) for _ in range(session.rounds)]
    keys = ("bytes_per_actor_tick", "mean_visible", "update_ratio")

    def judge(median: Medians) -> Result:
        size = median["bytes_per_actor_tick"]
        note = f"{median['mean_visible']:.1f} actors in view, update_ratio {median['update_ratio']:.3f}"
        return Result(Verdict.of(size <= 5), f"{size:.2f} bytes", [note])

    return conclude([Round({key: run.figure(key) for key in keys}, shortfalls(run)) for run in runs], judge)


def compare(session: Session, base: Crowd, other: Crowd, limit: float) -> Result:
    rounds = []
    for _ in range(session.rounds):
        base_run, run = session.play(base), session.play(other)
        cpu = run.cpu_us_with_every_input
        figures = {"ratio": cpu / base_run.cpu_us, "cpu": cpu, "base": base_run.cpu_us, "charged": cpu - run.cpu_us}
        figures |= {"visible": run.figure("mean_visible"), "base_visible": base_run.figure("mean_visible")}
        rounds.append(Round(figures, shortfalls(base_run) + undelivered(run)))

    def judge(median: Medians) -> Result:
        note = (f"{median['cpu']:.2f} µs with {median['visible']:.0f} actors in view,"
                f" against {median['base']:.2f} µs with {median['base_visible']:.0f}")
        charged = f"{median['charged']:.2f} µs of the first is charged for inputs that the bots left out"
        return Result(Verdict.of(median["ratio"] <= limit), f"{median['ratio']:.2f} ×", [note, charged])

    return conclude(rounds, judge)


def with_more_bots(session: Session) -> Result:
    base = Crowd(500, session.seconds, tick_rate=10)
    return compare(session, base, replace(base, bots=5000), limit=1.25)


def with_props(session: Session) -> Result:
    base = Crowd(1000, session.seconds)
    return compare(session, base, replace(base, props=100_000), limit=1.15)
