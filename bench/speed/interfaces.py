"""What each way of calling adds to the engine's own time, on articles."""

import json
import os
import statistics
from pathlib import Path

from bench.frame import inputs
from bench.frame.corpora import Corpora, Json
from bench.frame.programs import daemon, output_of, program
from bench.frame.report import duration, table, times
from bench.frame.timing import best, engine_seconds, run


def measure(corpora: Corpora) -> str:
    articles = inputs.articles(corpora)
    engine = engine_seconds(articles.path, "hmm") / len(articles.texts)
    unary = _calls("unary", articles.path)
    batch = _calls("batch", articles.path)
    return table(
        ["Way of calling", "Time", "Compared"],
        [
            ["The engine's own call", duration(engine), ""],
            ["An empty gRPC call (a health check), median", duration(unary["empty"]), ""],
            [
                "Unary `Summarize` on the same connection, median",
                duration(unary["summarize"]),
                f"{times(unary['summarize'] / unary['empty'])} the empty call",
            ],
            *(
                [label, duration(batch[key]), f"{engine / batch[key]:.0%} of the engine's rate"]
                for key, label in (
                    ("processor", "`BatchSummarize`, the daemon's processor time an article"),
                    ("wall", "`BatchSummarize`, one call at a time, elapsed an article"),
                )
            ),
            *_embedded(corpora),
        ],
    )


def _calls(kind: str, corpus: Path) -> Json:
    """Medians over several daemons, of which none sees a text twice."""
    runs = []
    for _ in range(5):
        with daemon() as pithd:
            command = (program("bench_calls"), kind, pithd.address, pithd.pid, corpus)
            runs.append(json.loads(output_of(*command)))
    return {key: statistics.median(each[key] for each in runs) for key in runs[0]}


def _embedded(corpora: Corpora) -> list[list[str]]:
    workload = inputs.stream(corpora)

    def elapsed(threads: int) -> float:
        def seconds(corpus: Path) -> float:
            command = (program("pith"), "summarize", "--jsonl", corpus, "--threads", threads)
            return best(lambda: run(*command, one_core=threads == 1).wall)

        return (seconds(workload.path) - seconds(Path(os.devnull))) / len(workload.texts)

    one, two = elapsed(1), elapsed(2)
    return [
        ["Embedded `--jsonl` on one core, elapsed for 4 kB", duration(one), ""],
        ["Embedded `--jsonl` on two cores", duration(two), f"{times(one / two)} as fast"],
    ]
