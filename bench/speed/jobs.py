"""Import, training and evaluation through the daemon, on all cores."""

import time

from bench.frame.corpora import Corpora
from bench.frame.programs import Argument, daemon, program
from bench.frame.report import duration, table
from bench.frame.timing import resident_megabytes


def measure(corpora: Corpora) -> str:
    cases = len(corpora.cases("cnndm", "train"))
    jobs: dict[str, list[Argument]] = {
        "Import": ["corpus", "import", "news", corpora.path("cnndm", "train")],
        "Train `classic`": ["train", "small", "--corpus", "news", "--kind", "classic"],
        "Train `neural`": ["train", "large", "--corpus", "news", "--kind", "neural"],
        "Evaluate `hmm`": ["evaluate", "--corpus", "news", "--system", "hmm"],
        "Evaluate `oracle`": ["evaluate", "--corpus", "news", "--system", "oracle"],
    }
    program("pith")
    rows = []
    with daemon() as pithd:
        for name, arguments in jobs.items():
            start = time.perf_counter()
            pithd.pith(*arguments)
            seconds = time.perf_counter() - start
            peak = resident_megabytes(pithd.pid, "VmHWM")
            rows.append([name, duration(seconds), f"{cases / seconds:,.0f}", f"{peak:.0f} MB"])
    return table([f"{cases:,} articles", "Elapsed", "A second", "Daemon's peak so far"], rows)
