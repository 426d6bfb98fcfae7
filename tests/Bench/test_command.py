"""./dev bench with the real programs. It checks that they understand one another, and none of their speed."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple


class Ended(NamedTuple):
    status: int
    output: str
    record: Any


def bench(flags: str, **variables: str) -> Ended:
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "bench.json")
        ended = subprocess.run([sys.executable, "-B", "-m", "Bench", "--json", record, *flags.split()], text=True,
                               env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        return Ended(ended.returncode, ended.stdout, record.exists() and json.loads(record.read_text()))


@unittest.skipUnless({0, 1} <= os.sched_getaffinity(0), "needs cores 0 and 1")
class Command(unittest.TestCase):
    def test_measures_a_crowd_between_floors(self) -> None:
        status, output, record = bench("--bots 4 --props 20 --scenario clean --quick --seconds 1")
        self.assertEqual(status, 0, output)
        self.assertRegex(output, r"(?m)^clean +\d")
        runs = record["links"]
        self.assertEqual([run["kind"] for run in runs], ["floor", "floor", "troupe", "floor", "floor"])
        self.assertEqual(runs[2]["report"]["connected"], 4)
        self.assertGreater(runs[2]["readings"][0]["troupe_actors"], 20)
        for floor in runs[:2]:
            self.assertGreater(floor["received"], 0)

    def test_finds_each_figure_that_its_rows_ask_for(self) -> None:
        connected = {"floor": 3, "soak": 20, "burst": 4, "spot": 2, "arena": 1}
        commands = [f"--row {row} --quick --shrink 500 --seconds 2 --soak-seconds 2" for row in connected]
        with ThreadPoolExecutor(len(commands)) as pool:
            for row, (status, output, record) in zip(connected, pool.map(bench, commands)):
                with self.subTest(row):
                    self.assertEqual(status, 0, output)
                    self.assertIn(record["machine"], output)
                    self.assertIn(record["rows"][row]["verdict"], ("-", "NO FIGURE"))
                    report, = (run["report"] for run in record["rows"][row]["runs"] if run["kind"] == "troupe")
                    self.assertEqual(report["connected"], connected[row])

    def test_goes_on_after_a_row_that_cannot_be_measured(self) -> None:
        with tempfile.TemporaryDirectory() as empty:
            status, output, record = bench("--row bytes --row heap", TROUPE_BIN=empty)
        self.assertEqual(status, 1)
        self.assertIn("troupe-server: run ./dev build", output)
        verdicts = {name: row["verdict"] for name, row in record["rows"].items()}
        self.assertEqual(verdicts, {"bytes": "ERROR", "heap": "ERROR"})

    def test_names_a_bad_flag(self) -> None:
        for flags in ("--row nothing", "--rounds 0", "--seconds 1.5", "--floor /no/such/program", "--scenario fog",
                      "--baseline /no/such/folder"):
            with self.subTest(flags):
                status, output, _ = bench(flags)
                self.assertEqual(status, 2)
                self.assertIn(flags.split()[1], output.splitlines()[-1])
