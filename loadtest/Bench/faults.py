"""Reasons why a run did less than its whole work, and so must not pass as a figure.

Each check returns its reasons in words. Each is written so that a figure that is not a number fails it.
"""

from .crowd import Run

# Of the ticks, inputs and updates that the clock calls for.
MIN_SHARE = 0.97
MAX_TICK_MS = 33


def unless(holds: bool, reason: str) -> list[str]:
    return [] if holds else [reason]


def broken(run: Run) -> list[str]:
    failed, back, mismatches = (run.figure(key) for key in ("failed", "reconnections", "mirror_mismatches"))
    return [
        *unless(failed == 0, f"{failed:.0f} bots failed"),
        *unless(back == 0, f"bots lost their link {back:.0f} times"),
        *unless(mismatches == 0, f"{mismatches:.0f} mirror mismatches"),
    ]


def overloaded_bots(run: Run) -> list[str]:
    # The window's ends can cut off one step of each bot.
    steps = run.figure("steps_per_second")
    return unless(steps + 1 / run.crowd.seconds >= MIN_SHARE * run.crowd.tick_rate,
                  f"the bots were overloaded ({steps:.1f} steps/s)")


def slow_server(run: Run) -> list[str]:
    # A reading can fall on either side of a tick, which matters in a window of few ticks.
    ticks, ticks_due = run.rise("troupe_ticks_total") + 1, run.crowd.tick_rate * run.rise("seconds")
    return unless(ticks >= MIN_SHARE * ticks_due, f"the server ran {run.ticks_per_second:.1f} ticks/s")


def lowered_rates(run: Run) -> list[str]:
    lowered = run.rise("troupe_ticks_overloaded_total")
    return unless(lowered == 0, f"the server lowered its send rates in {lowered:.0f} ticks")


def long_ticks(run: Run) -> list[str]:
    p99 = run.figure("server_tick_p99_ms")
    return unless(p99 < MAX_TICK_MS, f"tick p99 was {p99:.1f} ms")


def lost_inputs(run: Run) -> list[str]:
    drops = run.rise("troupe_kernel_drops_total")
    allowed = (1 - MIN_SHARE) * run.rise("troupe_connection_ticks_total")
    return unless(drops <= allowed, f"the kernel dropped {drops:.0f} inputs")


def sparse_updates(run: Run) -> list[str]:
    return unless(run.delivery >= MIN_SHARE, f"update_ratio was {run.figure('update_ratio'):.3f}")


def strain(run: Run) -> list[str]:
    """What shows that the server could not keep up, however the bots fared."""
    return slow_server(run) + long_ticks(run) + lowered_rates(run)


def undelivered(run: Run) -> list[str]:
    return broken(run) + slow_server(run) + lost_inputs(run) + sparse_updates(run)


def shortfalls(run: Run) -> list[str]:
    """Whatever makes a run cheaper than the workload."""
    return overloaded_bots(run) + undelivered(run)
