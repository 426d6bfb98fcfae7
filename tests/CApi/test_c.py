"""The library as a C program and a linker see it."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from server import BIN, Server

HEADER = Path(__file__).parents[2] / "client/C/Public/troupe.h"


class CTests(unittest.TestCase):
    def test_the_c_tests_pass_in_silence(self) -> None:
        server = Server(self, "--timeout", "60", "--max-bytes-per-second", "2000000")
        run = subprocess.run([BIN / "CApiTests", server.address], capture_output=True, text=True, check=False)
        self.assertEqual((run.returncode, run.stdout + run.stderr), (0, ""), run.stderr)

    def test_only_the_functions_of_the_header_are_exported(self) -> None:
        library = Path(os.environ["LD_LIBRARY_PATH"]) / "libtroupe.so"
        exported = subprocess.check_output(["nm", "-D", "--defined-only", "-j", library], text=True).split()
        self.assertCountEqual(exported, re.findall(r"\b(troupe_\w+)\(", HEADER.read_text()))
