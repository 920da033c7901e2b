"""Time and memory of programs and of Python calls."""

import functools
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.frame.programs import Argument, install, output_of, program


def best(measure: Callable[[], float], runs: int = 5) -> float:
    """The least of several measurements: other load on the machine can only add to one."""
    return min(measure() for _ in range(runs))


@dataclass(frozen=True)
class Seconds:
    wall: float
    processor: float  # Of all threads, in the program and in the kernel.


def run(*command: Argument, one_core: bool = False) -> Seconds:
    """Runs a command from start to exit, and throws its output away."""
    pin = ["taskset", "-c", str(max(os.sched_getaffinity(0)))] if one_core else []
    used, start = _children_seconds(), time.perf_counter()
    subprocess.run([*pin, *map(str, command)], check=True, stdout=subprocess.DEVNULL)
    return Seconds(time.perf_counter() - start, _children_seconds() - used)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def peak_megabytes(*command: Argument) -> float:
    # Not from getrusage: a child of this process would count this process's memory too.
    install("time")
    with tempfile.NamedTemporaryFile() as report:
        run("/usr/bin/time", "-f", "%M", "-o", report.name, *command)
        return int(report.read()) * 1024 / 1e6


def resident_megabytes(pid: int, field: str = "VmRSS") -> float:
    """Of a running process: now, or with "VmHWM" at its peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def jsonl_seconds(corpus: Path, *flags: str, runs: int = 5) -> float:
    """Processor time of `pith summarize --jsonl` on one core, less that of starting up."""
    return _jsonl_seconds(corpus, flags, runs) - _startup_seconds()


def _jsonl_seconds(corpus: Path, flags: Sequence[str], runs: int = 5) -> float:
    command = (program("pith"), "summarize", "--jsonl", corpus, "--threads", 1)
    return best(lambda: run(*command, *flags, one_core=True).processor, runs)


@functools.cache
def _startup_seconds() -> float:
    return _jsonl_seconds(Path(os.devnull), ())


def engine_seconds(corpus: Path, method: str, runs: int = 5) -> float:
    """Processor time of the engine's own calls, from bytes to summary, for all the cases."""
    command = (program("bench_engine"), corpus, method)
    return best(lambda: sum(json.loads(output_of(*command)).values()), runs)


def python_seconds(call: Callable[[str], object], texts: Sequence[str], patience: float) -> float:
    """Processor time for all the texts. If that is past `patience`, the time for the first of
    them, scaled by their length."""
    call(texts[-1][:2000])  # Lets it load what it loads once.
    done, start = 0, time.process_time()
    for text in texts:
        call(text)
        done += len(text)
        if time.process_time() - start > patience:
            break
    return (time.process_time() - start) * sum(map(len, texts)) / done
