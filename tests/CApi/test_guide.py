"""The examples in docs/c-interface.md do what it says."""

import os
import subprocess
import sys
import unittest

from server import BIN, Server


class GuideTests(unittest.TestCase):
    def run_example(self, *command: str) -> str:
        return subprocess.check_output([*command, Server(self, game="vault").address], text=True, timeout=60)

    def test_the_c_example_takes_gold(self) -> None:
        self.assertRegex(self.run_example(str(BIN / "CApiExample")), r"^My chest is at -?\d+, -?\d+\nGold is now 70\n$")

    def test_the_python_example_lists_a_chest(self) -> None:
        self.assertRegex(self.run_example(sys.executable, os.environ["PYTHON_EXAMPLE"]), r"^AChest \d+ at \[.*\]\n$")
