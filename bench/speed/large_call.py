"""Time and memory of one call through Python and through HTTP, as the text grows tenfold."""

import json
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import daemon, output_of, program
from bench.frame.report import duration, table, times
from bench.frame.timing import peak_megabytes, resident_megabytes

RUNS = 7
_CALL = """import sys, time, pith
text = open(sys.argv[1], encoding="utf-8").read()
start = time.perf_counter()
assert pith.summarize(text).summary
print(time.perf_counter() - start)"""


def measure(corpora: Corpora) -> str:
    program("python_module")
    files = []
    for workload in (inputs.papers(corpora), inputs.books(corpora), inputs.shelf(corpora)):
        files.append(inputs.scratch() / f"{workload.name}.txt")
        files[-1].write_text(workload.texts[0], encoding="utf-8")
    rows = []
    for name, call in (("`pith.summarize`", _python), ("`POST /v1/summarize`", _http)):
        # In turns, so that other load on the machine weighs on all sizes alike.
        rounds = [[call(file) for file in files] for _ in range(RUNS)]
        (small, _), (middle, less), (large, more) = map(min, zip(*rounds, strict=True))
        grown = [f"{duration(b)} ({times(b / a)})" for a, b in ((small, middle), (middle, large))]
        memory = [f"{less:.0f} MB", f"{more:.0f} MB ({times(more / less)})"]
        rows.append([name, duration(small), *grown, *memory])
    return table(["Call", "100 kB", "1 MB", "10 MB", "Memory, 1 MB", "Memory, 10 MB"], rows)


def _python(file: Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    command = (sys.executable, "-c", _CALL, str(file))
    return float(output_of(*command)), peak_megabytes(*command)


def _http(file: Path) -> tuple[float, float]:
    body = json.dumps({"text": file.read_text(encoding="utf-8")}, ensure_ascii=False).encode()
    with daemon() as pithd:
        connection = HTTPConnection(pithd.http)
        start = time.perf_counter()
        connection.request("POST", "/v1/summarize", body)
        answer = json.load(connection.getresponse())
        seconds = time.perf_counter() - start
        connection.close()
        assert answer["summary"]
        return seconds, resident_megabytes(pithd.pid, "VmHWM")
