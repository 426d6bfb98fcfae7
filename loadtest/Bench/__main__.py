"""Reads the flags, prints the tables and keeps the raw figures."""

import argparse
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from .crowd import Crowd
from .links import LINKS, print_links
from .machine import describe_machine
from .processes import ROOT, SERVER_CORE, BenchError, Json, program
from .session import Session
from .table import ROWS, measure_row, print_heading


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 1_000_000):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 1000000")
    return int(text)


def executable(text: str) -> str:
    if not (path := shutil.which(text)):
        raise argparse.ArgumentTypeError(f"'{text}' is not a program")
    return path


def build_folder(text: str) -> Path:
    if not all(os.access(Path(text, name), os.X_OK) for name in ("troupe-server", "troupe-bots")):
        raise argparse.ArgumentTypeError(f"'{text}' is not a folder with troupe-server and troupe-bots")
    return Path(text).absolute()


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev bench", description="Measures Troupe against its targets.",
                                     allow_abbrev=False)
    add = parser.add_argument
    add("--row", action="append", choices=ROWS, metavar="NAME",
        help=f"only this row; may be repeated: {', '.join(ROWS)}")
    add("--quick", action="store_true", help="short for --rounds 1 --seconds 3 --soak-seconds 20 --skip-micro")
    add("--rounds", type=count, default=3, metavar="N", help="runs of each kind; the tables show medians (3)")
    add("--seconds", type=count, default=10, metavar="N", help="measured in each run (10)")
    add("--soak-seconds", type=count, default=300, metavar="N", help="measured in the one run of the soak (300)")
    add("--spot-budget", type=count, default=16 * 1024, metavar="N", help="bytes/s to each bot on one spot (16384)")
    add("--shrink", type=count, default=1, metavar="N", help="divide every crowd by N, to try the benchmark itself")
    add("--baseline", type=build_folder, metavar="FOLDER", help="another build's programs, to compare Arena with")
    add("--floor", type=executable, metavar="PROGRAM", help="another floor, with troupe-floor's arguments and output")
    add("--json", type=Path, default=ROOT / "build/bench.json", metavar="FILE", help="raw figures (build/bench.json)")
    add("--skip-micro", action="store_true", help="leave out troupe-benchmarks, as --row does")

    add = parser.add_argument_group("to measure one crowd over several links, in place of the targets").add_argument
    add("--bots", type=count, metavar="N", help="players (1000)")
    add("--props", type=count, metavar="N", help="replicated actors that never change (none)")
    add("--scenario", action="append", choices=LINKS, help="may be repeated (all three)")

    if parser.parse_args().quick:
        parser.set_defaults(rounds=1, seconds=3, soak_seconds=20, skip_micro=True)
    return parser.parse_args()


def measure(flags: argparse.Namespace) -> bool:
    session = Session(flags.rounds, flags.seconds, flags.soak_seconds, flags.floor, flags.baseline, flags.shrink,
                      flags.spot_budget)
    record: Json = {"machine": describe_machine(), "flags": vars(flags), "rows": {}}

    def save() -> None:
        flags.json.parent.mkdir(parents=True, exist_ok=True)
        flags.json.write_text(json.dumps(record, indent=1, default=str) + "\n")

    save()
    print(record["machine"], flush=True)
    wants_links = flags.bots or flags.props or flags.scenario
    if wants_links:
        crowd = Crowd(flags.bots or 1000, flags.seconds, props=flags.props or 0)
        print_links(session, crowd, flags.scenario or list(LINKS))
        record["links"] = session.raw
        save()
    if flags.row or not wants_links:
        print_heading(session)
        for name in flags.row or ROWS:
            record["rows"][name] = measure_row(session, name)
            save()
    if not flags.skip_micro and not flags.row:
        print(flush=True)
        # The one that needs two cores has a row of its own.
        command = [str(program("troupe-benchmarks")), "--benchmark_filter=-SendOnTwoThreads"]
        micro = subprocess.run(["taskset", "--cpu-list", SERVER_CORE, *command])
        session.has_failed |= micro.returncode != 0
    return not session.has_failed


def main() -> int:
    flags = parse_flags()
    # So that children are stopped and scratch folders removed.
    for stop in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    try:
        if not {0, 1} <= os.sched_getaffinity(0):
            raise BenchError("the benchmark needs cores 0 and 1")
        return 0 if measure(flags) else 1
    except (BenchError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1


sys.exit(main())
