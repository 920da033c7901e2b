"""The daemon's memory while it imports and evaluates 100,000 articles."""

import itertools
import time

from bench.frame.corpora import Corpora, write_lines
from bench.frame.programs import Argument, daemon, program
from bench.frame.report import duration, table
from bench.frame.timing import resident_megabytes

CASES = 100_000


def measure(corpora: Corpora) -> str:
    """The corpora hold fewer, so the articles come round again under new ids."""
    articles = corpora.cases("cnndm", "train") + corpora.cases("cnndm", "test")
    numbered = list(zip(map(str, range(CASES)), itertools.cycle(articles)))
    program("pith")
    with daemon() as pithd:
        cases = ({**case, "id": name} for name, case in numbered)
        corpus = write_lines(pithd.scratch / "news.jsonl", cases)
        summaries = ({"id": name, "summary": case["text"][:300]} for name, case in numbered)
        outside = write_lines(pithd.scratch / "outside.jsonl", summaries)
        evaluate: list[Argument] = ["evaluate", "--corpus", "news", "--stem", "--system"]
        steps: dict[str, list[Argument]] = {
            "Import": ["corpus", "import", "news", corpus],
            "Evaluate `lead` and `hmm`": [*evaluate, "lead", "hmm"],
            "Evaluate a file of predictions": [*evaluate, f"file:{outside}"],
        }
        rows = []
        for name, arguments in steps.items():
            start = time.perf_counter()
            pithd.pith(*arguments)
            peak = resident_megabytes(pithd.pid, "VmHWM")
            rows.append([name, duration(time.perf_counter() - start), f"{peak:.0f} MB"])
    return table([f"{CASES:,} articles", "Elapsed", "Daemon's peak so far"], rows)
