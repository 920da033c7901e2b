"""What the programs cost before they do any work, beside the first release."""

import os
import statistics
import subprocess
import time
from pathlib import Path

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import ROOT, daemon, program
from bench.frame.report import duration, table, times
from bench.frame.timing import resident_megabytes, run

FIRST_RELEASE = "911d57e"
ROUNDS = 101


def measure(corpora: Corpora) -> str:
    article = inputs.scratch() / "article.txt"
    article.write_text(inputs.articles(corpora).texts[0], encoding="utf-8")
    programs = (program("pith"), _released_pith())
    # In turns, so that other load on the machine weighs on both alike.
    rounds = [[run(pith, "summarize", article).wall for pith in programs] for _ in range(ROUNDS)]
    ours, released = map(statistics.median, zip(*rounds, strict=True))
    with daemon() as pithd:
        pithd.pith("summarize", article)
        time.sleep(1)
        idle = resident_megabytes(pithd.pid)
    return table(
        ["What", "Cost"],
        [
            ["`pith summarize` on an article, from start to exit, median", duration(ours)],
            ["The same, by release 0.1.0", f"{duration(released)} ({times(released / ours)})"],
            ["An idle daemon that has served a call, resident", f"{idle:.0f} MB"],
        ],
    )


def _released_pith() -> Path:
    """Built once, from this repository's history."""
    folder = Path(os.environ["PITH_BENCH_CACHE"], FIRST_RELEASE)
    pith = folder / "build" / "pith"
    if not pith.exists():
        folder.mkdir(exist_ok=True)
        sources = subprocess.check_output(["git", "-C", ROOT, "archive", FIRST_RELEASE])
        subprocess.run(["tar", "-xC", folder], input=sources, check=True)
        subprocess.run([folder / "scripts" / "build", "pith"], check=True)
    return pith
