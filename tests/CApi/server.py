"""Real servers on loopback, which end with the test that started them."""

import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Callable

BIN = Path(os.environ["TROUPE_BIN"])


def wait_until(is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError("gave up waiting")
        time.sleep(0.001)


def make_folder(test: unittest.TestCase) -> Path:
    return Path(test.enterContext(tempfile.TemporaryDirectory()))


def start_nats(test: unittest.TestCase) -> str:
    """Returns its URL."""
    folder = make_folder(test)
    log = folder / "log"
    command = ["nats-server", "--jetstream", "--store_dir", str(folder), "--addr", "127.0.0.1", "--port", "-1"]
    with log.open("w") as stream:
        process = test.enterContext(subprocess.Popen(command, stderr=stream))
    test.addCleanup(process.kill)
    wait_until(lambda: "Server is ready" in log.read_text())
    return "nats://" + re.findall(r"client connections on (\S+)", log.read_text())[0]


class Server:
    def __init__(self, test: unittest.TestCase, *flags: str, game: str = "sampler") -> None:
        folder = make_folder(test)
        log = folder / "log"
        command = [str(BIN / f"{game}-server"), "--listen", "127.0.0.1:0", "--data", "data", "--tick-rate", "100"]
        with log.open("w") as stream:
            variables = {"TROUPE_ADMIN": "127.0.0.1:0", "TROUPE_WS": "off"}
            self.process = subprocess.Popen([*command, *flags], cwd=folder, env=variables, stderr=stream)
        test.addCleanup(self.kill)

        pattern = re.compile(r"listening on (127\.0\.0\.1:\d+).*fingerprint ([0-9A-Fa-f:]+)[^\n]*\n", re.DOTALL)
        wait_until(lambda: self.process.poll() is not None or pattern.search(log.read_text()))
        found = pattern.search(log.read_text())
        if found is None:
            raise RuntimeError("the server did not start:\n" + log.read_text())
        self.address: str = found[1]
        self.fingerprint: str = found[2]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
