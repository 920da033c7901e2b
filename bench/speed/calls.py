"""Texts of each size through a daemon, one call at a time."""

import json
import statistics

from bench.frame import inputs
from bench.frame.corpora import Corpora, Json
from bench.frame.inputs import Workload
from bench.frame.programs import daemon, output_of, program
from bench.frame.report import duration, table, times
from bench.frame.timing import engine_seconds


def measure(corpora: Corpora) -> str:
    sizes = (inputs.messages, inputs.articles, inputs.papers, inputs.books, inputs.shelf)
    header = ["Input", "Engine", "Empty call", "Unary", "Batch", "Batch, daemon's processor"]
    return table(header, (_row(size(corpora)) for size in sizes))


def _row(workload: Workload) -> list[str]:
    engine = engine_seconds(workload.path, "hmm") / len(workload.texts)
    unary, batch = time_calls("unary", workload), time_calls("batch", workload)
    return [
        workload.label,
        duration(engine),
        duration(unary["empty"]),
        f"{duration(unary['summarize'])} ({times(unary['summarize'] / unary['empty'])})",
        *(f"{duration(batch[key])} ({engine / batch[key]:.0%})" for key in ("wall", "processor")),
    ]


def time_calls(kind: str, workload: Workload) -> Json:
    """Medians over several daemons, of which none sees a text twice."""
    runs = []
    for _ in range(5):
        with daemon() as pithd:
            address = pithd.http if kind == "http" else pithd.address
            command = (program("bench_calls"), kind, address, pithd.pid, workload.path)
            runs.append(json.loads(output_of(*command)))
    return {key: statistics.median(each[key] for each in runs) for key in runs[0]}
