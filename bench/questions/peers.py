"""Pith beside the transformers and bm25s, on a sample of each test part."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence

from bench.frame.corpora import SIX, Corpora, Json, write_lines
from bench.frame.programs import Daemon
from bench.frame.report import table
from bench.peers import bm25s, cross_encoder, minilm, selection
from bench.quality.protocol import import_cases
from bench.questions.protocol import kept, percent, words_at
from bench.questions.sets import CUTS

SAMPLE = 25  # The transformers take about a second a case.
Scorer = Callable[[str, Sequence[str]], list[float]]
PEERS: dict[str, Scorer] = {
    "bm25s": bm25s.score,
    "MiniLM's cosine": minilm.score,
    "Cross-encoder": cross_encoder.score,
}


def _orders(score: Scorer, cases: Sequence[Json], split: Sequence[list[Json]]) -> list[list[int]]:
    all_scores = (
        score(case["query"], selection.titled(case, sentences))
        for case, sentences in zip(cases, split, strict=True)
    )
    return [sorted(range(len(each)), key=each.__getitem__, reverse=True) for each in all_scores]


def measure(pithd: Daemon, corpora: Corpora) -> str:
    scores: dict[tuple[str, int], list[float]] = defaultdict(list)
    names = ["Pith", *PEERS]
    for name in SIX:
        every = corpora.cases(name, "test")
        cases = every[:: len(every) // SAMPLE][:SAMPLE]
        split = selection.split(cases)
        lines = [[selection.line_of(each) for each in sentences] for sentences in split]
        orders = {peer: _orders(score, cases, split) for peer, score in PEERS.items()}
        corpus = import_cases(pithd, name, cases)
        for cut in CUTS:
            systems = ["hmm"]
            for n, peer in enumerate(PEERS):
                summaries = (
                    {"id": case["id"], "summary": selection.fill(own, order, words_at(case, cut))}
                    for case, own, order in zip(cases, lines, orders[peer], strict=True)
                )
                systems.append(f"file:{write_lines(pithd.scratch / f'{n}.jsonl', summaries)}")
            for system, each in zip(names, kept(pithd, corpus, systems, cut), strict=True):
                scores[system, cut].append(statistics.fmean(each))
    return table(
        ["System", "A fifth", "A tenth", "A twentieth"],
        ([system, *(percent(scores[system, cut]) for cut in CUTS)] for system in names),
    )
