"""A question over 20 passages, beside rankers that get the sentences already split and titled."""

import functools
import time
from collections.abc import Callable, Sequence

from bench.frame import inputs
from bench.frame.corpora import Corpora, Json, write_lines
from bench.frame.report import duration, table, times
from bench.frame.timing import best, jsonl_seconds
from bench.peers import bm25s, cross_encoder, selection
from bench.questions.protocol import words_at


def _pith(cases: Sequence[Json]) -> float:
    requests = (case | {"budget": {"words": words_at(case)}} for case in cases)
    return jsonl_seconds(write_lines(inputs.scratch() / "asked.jsonl", requests)) / len(cases)


def _peer(score: Callable[[str, Sequence[str]], object], cases: Sequence[Json]) -> float:
    split = zip(cases, selection.split(cases), strict=True)
    asked = [(case["query"], selection.titled(case, sentences)) for case, sentences in split]
    score(*asked[0])  # Lets it load what it loads once.
    start = time.process_time()
    for query, sentences in asked:
        score(query, sentences)
    return (time.process_time() - start) / len(cases)


def _joined(cases: Sequence[Json], count: int) -> list[Json]:
    """Each question with the passages of so many cases."""
    groups = (cases[start : start + count] for start in range(0, len(cases) - count + 1, count))
    return [
        group[0] | {"documents": [d for c in group for d in c["documents"]]} for group in groups
    ]


def measure(corpora: Corpora) -> str:
    cases = corpora.cases("nq", "test")
    pith = _pith(cases)
    seconds = {
        "Pith": pith,
        "bm25s": best(functools.partial(_peer, bm25s.score, cases), runs=2),
        "Cross-encoder": _peer(cross_encoder.score, cases[:10]),
        "Pith, 200 passages": _pith(_joined(cases, 10)),
        "Pith, 2,000 passages": _pith(_joined(cases, 100)),
    }
    rows = ([name, duration(spent), times(spent / pith)] for name, spent in seconds.items())
    return table(["System", "Time for a question", "Beside Pith's"], rows)
