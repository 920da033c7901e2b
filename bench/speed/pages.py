"""From a real page to its summary, beside the peers' extraction alone."""

import time
from pathlib import Path

from bench.frame.corpora import Corpora
from bench.frame.inputs import scratch
from bench.frame.programs import output_of, program
from bench.frame.report import duration, table, times
from bench.frame.timing import best
from bench.pages import marked, peers


def measure(corpora: Corpora) -> str:
    paths = [page.path for page in marked.unpack(corpora.folder.with_name("web"), scratch())]
    ours = best(lambda: float(output_of(program("bench_web"), "time", *paths))) / len(paths)
    rows = [["Pith", duration(ours), times(1)]]
    for peer, runs in (("Resiliparse", 5), ("trafilatura", 1)):
        theirs = _seconds(peer, paths, runs) / len(paths)
        rows.append([peer, duration(theirs), times(theirs / ours)])
    return table(["System", "Time for a page", "Beside Pith's"], rows)


def _seconds(peer: str, paths: list[Path], runs: int) -> float:
    pages = [peers.decode(path) for path in paths]

    def once() -> float:
        start = time.process_time()
        for page in pages:
            peers.EXTRACTORS[peer](page)
        return time.process_time() - start

    return best(once, runs)
