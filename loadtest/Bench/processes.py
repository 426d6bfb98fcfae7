"""Child processes that are pinned to cores, and never outlive the benchmark."""

import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TROUPE_BIN") or ROOT / "build/release/bin").absolute()

SERVER_CORE = "0"
CLIENT_CORE = "1"
BOTH_CORES = "0,1"

Json = dict[str, Any]


class BenchError(Exception):
    """Something could not be measured at all."""


def program(name: str, folder: Path = BIN) -> Path:
    if not os.access(folder / name, os.X_OK):
        raise BenchError(f"there is no {folder / name}: run ./dev build")
    return folder / name


class Child:
    """Its output goes to a file, so that it never waits for a reader."""

    def __init__(self, cores: str, command: tuple[object, ...], log: Path):
        self.name = Path(str(command[0])).name
        self._log = log
        tether = ["setpriv", "--pdeathsig", "TERM", "taskset", "--cpu-list", cores]
        # Not a flag, which the server of an older baseline would refuse.
        variables = os.environ | {"TROUPE_WS": "127.0.0.1:0"}
        with log.open("w") as output:
            self._process = subprocess.Popen([*tether, *map(str, command)], stdin=subprocess.DEVNULL,
                                             stdout=output, stderr=output, env=variables)

    def output(self) -> str:
        return self._log.read_text(errors="replace")

    def failure(self) -> BenchError:
        last_lines = " ".join(self.output().strip().splitlines()[-2:])
        return BenchError(f"{self.name} failed: {last_lines or 'it printed nothing'}")

    def wait_for(self, pattern: str, seconds: float = 300) -> re.Match[str]:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            has_ended = self._process.poll() is not None
            if match := re.search(pattern, self.output(), re.MULTILINE):
                return match
            if has_ended:
                raise self.failure()
            time.sleep(0.05)
        raise BenchError(f"{self.name} did not print '{pattern}' within {seconds:g} s")

    def wait(self, seconds: float) -> int:
        try:
            return self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            raise BenchError(f"{self.name} did not end within {seconds:g} s") from None

    def stop(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


@contextmanager
def start(cores: str, *command: object) -> Iterator[Child]:
    with tempfile.NamedTemporaryFile() as log:
        child = Child(cores, command, Path(log.name))
        try:
            yield child
        finally:
            child.stop()


def run(cores: str, *command: object, seconds: float) -> str:
    """Returns what it printed. It has `seconds` to succeed."""
    with start(cores, *command) as child:
        if child.wait(seconds) != 0:
            raise child.failure()
        return child.output()


def run_for_json(cores: str, *command: object, seconds: float) -> Json:
    """For a program whose last line is a JSON object."""
    last_line = run(cores, *command, seconds=seconds).strip().rpartition("\n")[2]
    try:
        return dict(json.loads(last_line))
    except (TypeError, ValueError):
        raise BenchError(f"{command[0]} printed no JSON object, but: {last_line}") from None
