"""What the figures were measured on."""

import os
import platform
import re

from bench.frame.corpora import Corpora
from bench.frame.programs import output_of


def measure(corpora: Corpora) -> str:
    processor = re.findall(r"Model name: *(.*)", output_of("env", "LC_ALL=C", "lscpu"))[0]
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    compiler = output_of("g++", "-dumpfullversion").strip()
    return (
        f"Measured on {len(os.sched_getaffinity(0))} cores ({processor}, {platform.machine()}), "
        f"with {system}, g++ {compiler} and Python {platform.python_version()}."
    )
