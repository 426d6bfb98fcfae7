"""The rows on how many players one core holds, and how it bears a crush."""

import math
from collections.abc import Callable

from . import faults
from .crowd import Crowd, Run
from .results import Medians, Result, Round, Verdict, conclude
from .session import Session

HOLD_TARGET = 1500
HOLD_STRIDE = 500
HOLD_GRAIN = 100
HOLD_CEILING = 6000
MAX_MEMORY_GROWTH = 0.02
BURST_SECONDS = 10
# A packet is never cut short, so at either end of a window a client can be one ahead of its budget or behind it.
BUDGET_SLACK_BYTES = 2 * 1150
STARVED_MS = 2000


def judge_holding(run: Run) -> Result:
    """Overloaded bots ask less of the server, so they can excuse a failure to deliver, but not a slow tick."""
    if reasons := faults.strain(run):
        return Result(Verdict.MISSED, notes=reasons)
    if reasons := faults.overloaded_bots(run):
        return Result(Verdict.VOID, notes=reasons)
    if reasons := faults.shortfalls(run):
        return Result(Verdict.MISSED, notes=reasons)
    p99, ratio = run.figure("server_tick_p99_ms"), run.figure("update_ratio")
    return Result(Verdict.MET, notes=[f"tick p99 {p99:.1f} ms, update_ratio {ratio:.3f}"])


def vote(rounds: int, attempt: Callable[[], Result]) -> Result:
    """Met if most of the rounds are. It stops as soon as that is settled."""
    met: list[Result] = []
    others: list[Result] = []
    while 2 * len(met) <= rounds and 2 * len(others) < rounds:
        result = attempt()
        (met if result.verdict == Verdict.MET else others).append(result)
    last = met[-1] if 2 * len(met) > rounds else max(others, key=lambda other: other.verdict == Verdict.MISSED)
    return Result(last.verdict, notes=[f"held in {len(met)} of {len(met) + len(others)} runs", *last.notes])


def search(try_count: Callable[[int], Result]) -> Result:
    """Strides up from the target while the count holds, then halves the gap to the least count that did not."""
    tried: dict[int, Result] = {}
    held, failed, count = 0, None, HOLD_TARGET
    while held < HOLD_CEILING and count > held:
        tried[count] = try_count(count)
        if tried[count].verdict == Verdict.MET:
            held = count
        else:
            failed = count
        count = held + (HOLD_STRIDE if failed is None else (failed - held) // (2 * HOLD_GRAIN) * HOLD_GRAIN)

    bound = "at least " if failed is None or tried[failed].verdict == Verdict.VOID else ""
    notes = [f"{count:,}: {', '.join(result.notes)}" for count, result in sorted(tried.items())]
    return Result(tried[HOLD_TARGET].verdict, f"{bound}{held:,} bots", notes)


def largest_count(session: Session) -> Result:
    def try_count(bots: int) -> Result:
        # Each run has a server of its own, since the square has to grow with the count.
        crowd = Crowd(bots, session.seconds, times_ticks=True)
        return vote(session.rounds, lambda: judge_holding(session.play(crowd)))

    return search(try_count)


def judge_soak(run: Run) -> Result:
    """Memory is the whole process's at its most. It is flat if it grows little after the first fifth of the run."""
    resident = [reading["process_resident_memory_bytes"] for reading in run.readings]
    each_kb = max(resident) / run.crowd.bots / 1000
    settled = resident[len(resident) // 5]
    growth = resident[-1] / settled - 1
    dropped = run.figure("dropped")
    figure = f"{dropped:.0f} dropped, {each_kb:.1f} KB, {growth:+.1%}"
    note = f"{settled / 1e6:.0f} MB after a fifth of {run.crowd.seconds} s, and {resident[-1] / 1e6:.0f} MB at the end"
    if reasons := faults.broken(run):
        return Result(Verdict.MISSED, figure, [note, *reasons])
    is_met = dropped == 0 and each_kb <= 100 and growth <= MAX_MEMORY_GROWTH
    # A run that did less than the whole work can miss the target, but not meet it.
    # Bots that get every update but answer late only add to what the server has to remember.
    verdict = Verdict.VOID if is_met and faults.undelivered(run) else Verdict.of(is_met)
    return Result(verdict, figure, [note, *faults.shortfalls(run)])


def soak(session: Session) -> Result:
    return judge_soak(session.play(Crowd(10_000, session.soak_seconds, tick_rate=5)))


def conclude_burst(runs: list[Run]) -> Result:
    """No round is left out: overload is what this row brings about, and it can only delay the joins."""
    dropped = sum(run.figure("dropped") for run in runs)
    shut_out = sum(run.crowd.burst - run.figure("burst_joined") for run in runs)

    def judge(median: Medians) -> Result:
        notes = faults.unless(shut_out == 0, f"{shut_out:.0f} never got in")
        notes += [f"in round {number}, {', '.join(reasons)}"
                  for number, run in enumerate(runs, 1) if (reasons := faults.shortfalls(run))]
        is_met = median["seconds"] <= BURST_SECONDS and dropped == 0 and shut_out == 0
        return Result(Verdict.of(is_met), f"{median['seconds']:.1f} s, {dropped:.0f} dropped", notes)

    return conclude([Round({"seconds": run.figure("burst_join_last_ms") / 1000}, []) for run in runs], judge)


def burst(session: Session) -> Result:
    # The window has to outlast the target, or a join that meets it would count as shut out.
    crowd = Crowd(1000, max(session.seconds, session.scale(BURST_SECONDS + 2)), burst=1000)
    return conclude_burst([session.play(crowd) for _ in range(session.rounds)])


def spot_round(run: Run) -> Round:
    """As in `judge_holding`, overloaded bots do not excuse a strained server."""
    is_strained = bool(faults.strain(run))
    figures = {
        "p99": run.figure("server_tick_p99_ms"),
        "strained": is_strained,
        "ticks": run.ticks_per_second,
        "lowered": run.rise("troupe_ticks_overloaded_total"),
        "gap": run.figure("update_gap_max_ms"),
        "bytes": run.most_bytes_per_second or math.nan,
        "ratio": run.figure("update_ratio"),
        "visible": run.figure("mean_visible"),
    }
    return Round(figures, [] if is_strained else faults.broken(run) + faults.overloaded_bots(run))


def conclude_spot(runs: list[Run], budget: int) -> Result:
    """`update_ratio` is meant to fall here: the budget has room for only some of the actors in each tick."""

    def judge(median: Medians) -> Result:
        is_in_budget = median["bytes"] <= budget + BUDGET_SLACK_BYTES / runs[0].crowd.seconds
        is_none_starved = median["visible"] >= runs[0].crowd.bots and median["gap"] <= STARVED_MS
        is_met = median["strained"] == 0 and is_in_budget and is_none_starved
        notes = [
            f"tick p99 {median['p99']:.1f} ms, send rates lowered in {median['lowered']:.0f} ticks",
            f"at most {median['bytes']:,.0f} bytes/s to a bot, under --max-bytes-per-second {budget}",
            f"{median['visible']:.0f} actors in view, update_ratio {median['ratio']:.3f};"
            f" an actor is starved after {STARVED_MS:,} ms without an update",
        ]
        return Result(Verdict.of(is_met), f"{median['ticks']:.1f} Hz, gaps ≤ {median['gap']:.0f} ms", notes)

    return conclude([spot_round(run) for run in runs], judge)


def one_spot(session: Session) -> Result:
    # It takes that long to spawn a thousand mirrors within the budget.
    warmup_seconds = session.scale(10)
    crowd = Crowd(1000, session.seconds, population=1, budget=session.spot_budget, warmup_seconds=warmup_seconds,
                  times_ticks=True)
    return conclude_spot([session.play(crowd) for _ in range(session.rounds)], session.spot_budget)
