"""The rows that a benchmark measures within one process."""

import json
import tempfile
from pathlib import Path

from .processes import BOTH_CORES, BenchError, Json, program, run
from .results import Medians, Result, Round, Verdict, conclude
from .session import Session


def run_benchmarks(session: Session, name: str, pattern: str) -> list[Json]:
    session.announce(pattern)
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output.json")
        run(BOTH_CORES, program(name), f"--benchmark_filter={pattern}", f"--benchmark_out={output}", seconds=600)
        entries = json.loads(output.read_text() or "{}").get("benchmarks")
    if not entries:
        raise BenchError(f"{name} has no benchmark {pattern}")
    for entry in entries:
        if session.keep(name, entry).get("error_occurred"):
            raise BenchError(f"{entry['name']}: {entry['error_message']}")
    return list(entries)


def two_threads(session: Session) -> Result:
    """The benchmark fails if the plaintext differs."""
    entries = [run_benchmarks(session, "troupe-benchmarks", "SendOnTwoThreads")[0] for _ in range(session.rounds)]
    keys = ("speedup", "one_thread_ms", "two_threads_ms", "control_speedup")

    def judge(median: Medians) -> Result:
        note = (f"{median['two_threads_ms']:.2f} ms against {median['one_thread_ms']:.2f} ms a tick;"
                " ./dev test --threads is the check under ThreadSanitizer")
        control = f"hashing, which shares nothing, ran {median['control_speedup']:.2f} × as fast in the same rounds"
        figure = f"{median['speedup']:.2f} ×, same plaintext"
        return Result(Verdict.of(median["speedup"] >= 1.7), figure, [note, control])

    return conclude([Round({key: entry[key] for key in keys}, []) for entry in entries], judge)


def allocations(session: Session) -> Result:
    """One run, since a count does not depend on the machine's speed."""
    entries = run_benchmarks(session, "troupe-allocations", "SteadyTick")
    most = max(entry["ours_per_connection_tick"] for entry in entries)
    notes = [f"{entry['name'].split('/')[1]} players: {entry['allocations']:,.0f} in {entry['connection_ticks']:,.0f}"
             f" connection-ticks, besides OpenSSL's {entry['openssl_per_connection_tick']:.2g} in each"
             for entry in entries]
    return Result(Verdict.of(most == 0), f"{most:.2g} per connection-tick", notes)
