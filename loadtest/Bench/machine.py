"""What the figures were measured on."""

import os
import platform
import re
from pathlib import Path


def describe_machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    gibibytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return (f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {gibibytes:.0f} GiB;"
            f" {system}, Linux {platform.release()}")
