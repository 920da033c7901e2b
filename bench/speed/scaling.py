"""Time and memory of every method as the text grows tenfold, twice."""

import itertools

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import program
from bench.frame.report import duration, table, times
from bench.frame.timing import engine_seconds, peak_megabytes
from bench.speed._times import METHODS


def measure(corpora: Corpora) -> str:
    workloads = [inputs.papers(corpora), inputs.books(corpora), inputs.shelf(corpora)]
    files = [inputs.scratch() / f"{workload.name}.txt" for workload in workloads[1:]]
    for file, workload in zip(files, workloads[1:], strict=True):
        file.write_text(workload.texts[0], encoding="utf-8")

    rows = []
    for method in METHODS:
        seconds = [engine_seconds(each.path, method, 7) / len(each.texts) for each in workloads]
        grown = [f"{duration(b)} ({times(b / a)})" for a, b in itertools.pairwise(seconds)]
        summarize = (program("pith"), "summarize", "--method", method)
        memory = [f"{peak_megabytes(*summarize, file):.0f} MB" for file in files]
        rows.append([f"`{method}`", duration(seconds[0]), *grown, *memory])
    return table(["Method", "100 kB", "1 MB", "10 MB", "Memory, 1 MB", "Memory, 10 MB"], rows)
