"""The embedded mode on one core and on two."""

import itertools
import os
from pathlib import Path

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import program
from bench.frame.report import duration, table, times
from bench.frame.timing import run

ROUNDS = 30


def measure(corpora: Corpora) -> str:
    workload = inputs.stream(corpora)

    def seconds(corpus: Path, threads: int) -> float:
        command = (program("pith"), "summarize", "--jsonl", corpus, "--threads", threads)
        return run(*command, one_core=threads == 1).wall

    # In turns, so that other load on the machine weighs on all alike.
    trials = list(itertools.product((workload.path, Path(os.devnull)), (1, 2)))
    rounds = [[seconds(*trial) for trial in trials] for _ in range(ROUNDS)]
    best = [min(each) / len(workload.texts) for each in zip(*rounds, strict=True)]
    one, two = best[0] - best[2], best[1] - best[3]
    return table(
        ["`pith summarize --jsonl`", "Elapsed for 4 kB"],
        [["One core", duration(one)], ["Two cores", f"{duration(two)} ({times(one / two)})"]],
    )
