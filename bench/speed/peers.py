"""The default method beside the fastest summarizers, on each kind of input."""

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.report import duration, table, times
from bench.speed import _times


def measure(corpora: Corpora) -> str:
    small = [inputs.messages(corpora), inputs.notes(corpora), inputs.articles(corpora)]
    large = [inputs.papers(corpora), inputs.books(corpora), inputs.shelf(corpora)]
    foreign = [inputs.russian(), inputs.chinese()]
    rows = []
    for workload in [*small, *large, inputs.pages(corpora), *foreign]:
        pith = _times.pith(workload, "hmm")
        reads = workload.format == "text"
        in_python = reads and len(workload.texts) > 1
        peers = [
            _times.lede_crate(workload) if reads else None,
            _times.lede_package(workload) if in_python else None,
            _times.rapid(workload) if in_python else None,
            _times.sumy_method(workload, "lexrank") if workload in small else None,
        ]
        cells = [f"{duration(peer)} ({times(peer / pith)})" if peer else "–" for peer in peers]
        rows.append([workload.label, f"{len(workload.texts):,}", duration(pith), *cells])
    return table(
        ["Input", "Texts", "Pith", "lede, Rust", "lede, Python", "rapid-textrank", "sumy LexRank"],
        rows,
    )
