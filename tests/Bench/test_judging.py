"""What ./dev bench makes of runs, given as figures."""

import unittest
from collections.abc import Sequence
from dataclasses import replace

from Bench.capacity import conclude_burst, conclude_spot, judge_holding, judge_soak, search, vote
from Bench.crowd import Crowd, Run
from Bench.faults import shortfalls
from Bench.results import Result, Round, Verdict, conclude

MET, MISSED, VOID = Verdict.MET, Verdict.MISSED, Verdict.VOID
CROWD = Crowd(1000, 10)
METRICS = {
    "seconds": 10,
    "process_cpu_seconds_total": 3,
    "troupe_ticks_total": 300,
    "troupe_connection_ticks_total": 300_000,
    "troupe_ticks_overloaded_total": 0,
    "troupe_kernel_drops_total": 0,
    "troupe_poll_seconds_total": 0.3,
    'troupe_tick_phase_seconds_sum{phase="receive"}': 0.2,
    'troupe_tick_phase_seconds_sum{phase="calls"}': 0.1,
}
REPORT = {"failed": 0, "dropped": 0, "reconnections": 0, "mirror_mismatches": 0, "steps_per_second": 30,
          "update_ratio": 1, "mean_visible": 1001, "server_tick_p99_ms": 20, "update_gap_max_ms": 300,
          "burst_joined": 1000, "burst_join_last_ms": 4000}


def make_run(crowd: Crowd = CROWD, resident_mb: Sequence[float] = (50, 50), /, **changes: float | None) -> Run:
    """One in which all went well but for the changes."""
    report = REPORT | changes
    readings = [dict.fromkeys(METRICS, 0.0) for _ in resident_mb[1:]]
    readings.append({key: changes.get(key) or value for key, value in METRICS.items()})
    for reading, megabytes in zip(readings, resident_mb):
        reading["process_resident_memory_bytes"] = megabytes * 1e6
    return Run(crowd, report, readings, most_bytes_per_second=32_000)


class CpuTime(unittest.TestCase):
    def test_is_divided_by_connection_ticks(self) -> None:
        self.assertAlmostEqual(make_run().cpu_us, 10)

    def test_gains_nothing_from_skipped_ticks_or_updates(self) -> None:
        self.assertAlmostEqual(make_run(troupe_connection_ticks_total=150_000).cpu_us, 20)
        self.assertAlmostEqual(make_run(update_ratio=0.5).cpu_us, 20)
        self.assertAlmostEqual(make_run(update_ratio=1.01).cpu_us, 10)

    def test_can_be_charged_for_the_inputs_that_overloaded_bots_left_out(self) -> None:
        self.assertAlmostEqual(make_run().cpu_us_with_every_input, 10)
        self.assertAlmostEqual(make_run(steps_per_second=10).cpu_us_with_every_input, 14)

    def test_is_not_blamed_for_simulated_loss_or_for_actors_that_rest(self) -> None:
        for crowd in (replace(CROWD, loss_percent=10), replace(CROWD, game="arena")):
            with self.subTest(crowd):
                run = make_run(crowd, update_ratio=0.9)
                self.assertAlmostEqual(run.cpu_us, 10)
                self.assertEqual(shortfalls(run), [])


class Shortfalls(unittest.TestCase):
    def test_each_is_named(self) -> None:
        self.assertEqual(shortfalls(make_run()), [])
        for key, value, reason in [
            ("failed", 2, "2 bots failed"),
            ("reconnections", 3, "bots lost their link 3 times"),
            ("mirror_mismatches", 4, "4 mirror mismatches"),
            ("steps_per_second", 28, "the bots were overloaded (28.0 steps/s)"),
            ("troupe_ticks_total", 280, "the server ran 28.0 ticks/s"),
            ("troupe_kernel_drops_total", 10_000, "the kernel dropped 10000 inputs"),
            ("update_ratio", 0.96, "update_ratio was 0.960"),
            ("update_ratio", None, "update_ratio was nan"),
        ]:
            with self.subTest(key):
                self.assertEqual(shortfalls(make_run(**{key: value})), [reason])


class Rounds(unittest.TestCase):
    @staticmethod
    def conclude(sound: list[float], faulty: list[float]) -> Result:
        rounds = [Round({"x": x}, []) for x in sound] + [Round({"x": x}, ["slow"]) for x in faulty]
        return conclude(rounds, lambda median: Result(MET, str(median["x"])))

    def test_faulty_ones_are_left_out_and_told(self) -> None:
        result = self.conclude([5, 9, 6], [1, 2])
        self.assertEqual(result.figure, "6")
        self.assertIn("left out a round of 2: slow", result.notes)

    def test_give_no_figure_unless_most_are_sound(self) -> None:
        result = self.conclude([5, 6], [1, 2])
        self.assertEqual((result.verdict, result.figure), (VOID, "-"))


class Holding(unittest.TestCase):
    def test_tells_a_slow_server_from_overloaded_bots(self) -> None:
        for run, verdict in [
            (make_run(), MET),
            (make_run(server_tick_p99_ms=33), MISSED),
            (make_run(troupe_ticks_overloaded_total=1), MISSED),
            (make_run(update_ratio=0.9), MISSED),
            (make_run(update_ratio=0.9, steps_per_second=20), VOID),
            (make_run(server_tick_p99_ms=40, steps_per_second=20), MISSED),
        ]:
            with self.subTest(run):
                self.assertEqual(judge_holding(run).verdict, verdict)

    def test_takes_a_majority_and_no_more_runs(self) -> None:
        for rounds, runs, verdict in [(3, [MET, MET], MET), (3, [MET, VOID, MISSED], MISSED), (2, [MET, VOID], VOID)]:
            with self.subTest(runs):
                self.assertEqual(vote(rounds, lambda: Result(runs.pop(0))).verdict, verdict)
                self.assertEqual(runs, [])

    def test_finds_the_largest_count_on_either_side_of_the_target(self) -> None:
        for limit, beyond, verdict, figure in [
            (2350, MISSED, MET, "2,300 bots"),
            (1500, VOID, MET, "at least 1,500 bots"),
            (1499, MISSED, MISSED, "1,400 bots"),
            (0, MISSED, MISSED, "0 bots"),
            (10**6, MISSED, MET, "at least 6,000 bots"),
        ]:
            with self.subTest(limit):
                result = search(lambda count: Result(MET if count <= limit else beyond))
                self.assertEqual((result.verdict, result.figure), (verdict, figure))


class Crush(unittest.TestCase):
    def test_a_soak_needs_small_flat_memory_and_every_bot(self) -> None:
        for run, verdict in [
            (make_run(CROWD, [40, 50, 50, 50, 50]), MET),
            (make_run(CROWD, [50, 51, 52, 53, 54]), MISSED),
            (make_run(CROWD, [101] * 5), MISSED),
            (make_run(dropped=1), MISSED),
            (make_run(failed=1), MISSED),
            (make_run(steps_per_second=20), MET),
            (make_run(update_ratio=0.9), VOID),
        ]:
            with self.subTest(run):
                self.assertEqual(judge_soak(run).verdict, verdict)

    def test_a_burst_needs_all_in_soon_and_none_dropped_in_any_round(self) -> None:
        crowd = replace(CROWD, burst=1000)
        good, slow = make_run(crowd), make_run(crowd, burst_join_last_ms=10_001)
        for runs, verdict in [
            ([good, slow, good], MET),
            ([good, slow, slow], MISSED),
            ([good, good, make_run(crowd, dropped=1)], MISSED),
            ([good, good, make_run(crowd, burst_joined=999)], MISSED),
        ]:
            with self.subTest(runs):
                self.assertEqual(conclude_burst(runs).verdict, verdict)

    def test_one_spot_needs_the_rate_the_budget_and_every_actor(self) -> None:
        for run, budget, verdict in [
            (make_run(update_ratio=0.2), 32_000, MET),
            (make_run(), 31_000, MISSED),
            (make_run(update_gap_max_ms=2001), 32_000, MISSED),
            (make_run(mean_visible=600), 32_000, MISSED),
            (make_run(troupe_ticks_overloaded_total=1), 32_000, MISSED),
            (make_run(steps_per_second=20), 32_000, VOID),
            (make_run(steps_per_second=20, server_tick_p99_ms=40), 32_000, MISSED),
        ]:
            with self.subTest(run):
                self.assertEqual(conclude_spot([run], budget).verdict, verdict)
