"""The Python module beside the fastest Python packages, one call at a time on one core."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from rouge_score_rs.rouge_scorer import RougeScorer

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import program
from bench.frame.report import duration, table, times
from bench.peers import lede
from bench.speed.rouge import METRICS, WORDS, pairs_of

ROUNDS = 5


def measure(corpora: Corpora) -> str:
    program("python_module")
    import pith
    from pith import rouge_score

    articles = inputs.articles(corpora)
    texts = [(text,) for text in articles.texts]
    pairs = [(pair["references"][0], pair["candidate"]) for pair in pairs_of(corpora)]
    ours, theirs = (
        scorer(list(METRICS.values()), use_stemmer=True)
        for scorer in (rouge_score.RougeScorer, RougeScorer)
    )
    for pair in pairs[:500]:
        expected = {name: score.fmeasure for name, score in theirs.score(*pair).items()}
        if {name: score.fmeasure for name, score in ours.score(*pair).items()} != expected:
            raise AssertionError(f"Pith and rouge-score-rs differ on {pair}")
    rows = [
        [f"`summarize`: {articles.label}", "lede", *_race(pith.summarize, lede.summarize, texts)],
        [
            f"`RougeScorer.score`: {WORDS} words; 1, 2, L and Lsum, stemmed",
            "rouge-score-rs",
            *_race(ours.score, theirs.score, pairs),
        ],
    ]
    return table(["Call", "Peer", "Pith's time", "Peer's time", "Ratio"], rows, labels=2)


def _race(
    ours: Callable[..., object], theirs: Callable[..., object], calls: Sequence[tuple[Any, ...]]
) -> list[str]:
    """Each sees every input once. They take turns, so that other load weighs on both alike."""
    seconds = [0.0, 0.0]
    for share in range(ROUNDS):
        for side, function in enumerate((ours, theirs)):
            function(*calls[0])  # Loads what is loaded once.
            start = time.process_time()
            for arguments in calls[share::ROUNDS]:
                function(*arguments)
            seconds[side] += time.process_time() - start
    return [*(duration(total / len(calls)) for total in seconds), times(seconds[1] / seconds[0])]
