"""What the programs cost before they do any work."""

import statistics
import time

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import daemon, program
from bench.frame.report import duration, table
from bench.frame.timing import resident_megabytes, run


def measure(corpora: Corpora) -> str:
    article = inputs.scratch() / "article.txt"
    article.write_text(inputs.articles(corpora).texts[0], encoding="utf-8")
    command = (program("pith"), "summarize", article)
    seconds = statistics.median(run(*command).wall for _ in range(31))
    with daemon() as pithd:
        pithd.pith("summarize", article)
        time.sleep(1)
        idle = resident_megabytes(pithd.pid)
    return table(
        ["What", "Cost"],
        [
            ["`pith summarize` on an article, from start to exit, median", duration(seconds)],
            ["An idle daemon that has served a call, resident", f"{idle:.0f} MB"],
        ],
    )
