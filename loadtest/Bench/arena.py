"""The row on Arena, which shows whether a game other than the crowd gains from a change."""

from dataclasses import replace

from .crowd import Crowd, Run
from .faults import shortfalls
from .results import Medians, Result, Round, Verdict, conclude
from .session import Session


def take_figures(run: Run, prefix: str = "") -> dict[str, float]:
    return {f"{prefix}cpu": run.cpu_us, f"{prefix}visible": run.figure("mean_visible"),
            f"{prefix}bytes": run.figure("bytes_received_per_second")}


def describe(median: Medians, prefix: str = "") -> str:
    return (f"{median[prefix + 'cpu']:.1f} µs and {median[prefix + 'bytes']:,.0f} bytes/s to a bot,"
            f" with {median[prefix + 'visible']:.0f} actors in view")


def against_baseline(session: Session) -> Result:
    crowd = Crowd(200, session.seconds, game="arena", rtt_ms=100)
    rounds = []
    for _ in range(session.rounds):
        run = session.play(crowd)
        figures, reasons = take_figures(run), shortfalls(run)
        if session.baseline:
            old = session.play(replace(crowd, programs=session.baseline))
            figures = {"ratio": run.cpu_us / old.cpu_us} | figures | take_figures(old, "old_")
            reasons += [f"in the baseline, {reason}" for reason in shortfalls(old)]
        rounds.append(Round(figures, reasons))

    def judge(median: Medians) -> Result:
        if not session.baseline:
            notes = [describe(median), "--baseline compares it with another build"]
            return Result(Verdict.UNJUDGED, f"{median['cpu']:.1f} µs", notes)
        notes = [describe(median), f"the baseline: {describe(median, 'old_')}"]
        return Result(Verdict.of(median["ratio"] < 1), f"{median['ratio']:.2f} ×", notes)

    return conclude(rounds, judge)
