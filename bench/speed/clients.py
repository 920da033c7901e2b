"""The Python client beside the C++ one, and the cores that a billion documents a day take."""

import ctypes
import json
import os
import time
from pathlib import Path

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import ROOT, Daemon, daemon, output_of, program
from bench.frame.report import duration, table
from bench.frame.timing import run

A_SECOND = 1e9 / 86_400
Times = tuple[float, float]  # Elapsed, and the client's processor time.


def measure(corpora: Corpora) -> str:
    workload = inputs.stream(corpora)
    rows, baseline = [], 0.0
    for name, client in (("`pith summarize --jsonl`", _command), ("`summarize_many`", _python)):
        runs = []
        for _ in range(5):
            with daemon() as pithd:
                before = _processor_seconds(pithd)
                runs.append((*client(pithd, workload.path), _processor_seconds(pithd) - before))
        elapsed, own, served = (
            min(column) / len(workload.texts) for column in zip(*runs, strict=True)
        )
        baseline = baseline or elapsed
        rate = f"{1 / elapsed:,.0f} ({baseline / elapsed:.0%})"
        rows.append(
            [name, rate, duration(own), duration(served), f"{(own + served) * A_SECOND:.1f}"]
        )
    header = [
        "Client",
        "Texts a second",
        "Client's time",
        "Daemon's time",
        "Cores for a billion a day",
    ]
    return table(header, rows)


def _processor_seconds(pithd: Daemon) -> float:
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pithd.pid, ctypes.byref(clock)):
        raise ProcessLookupError(pithd.pid)
    return time.clock_gettime(clock.value)


def _command(pithd: Daemon, corpus: Path) -> Times:
    whole, idle = (
        run(program("pith"), "summarize", "--server", pithd.address, "--jsonl", path)
        for path in (corpus, os.devnull)
    )
    return whole.wall - idle.wall, whole.processor - idle.processor


def _python(pithd: Daemon, corpus: Path) -> Times:
    script = Path(__file__).with_name("_python_client.py")
    elapsed, own = json.loads(
        output_of(ROOT / "scripts" / "venv", "python", "-P", script, pithd.address, corpus)
    )
    return elapsed, own
