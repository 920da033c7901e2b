"""Pith's models against `lead`, on the whole test parts."""

from collections.abc import Callable, Sequence

from bench.frame.corpora import NINE, TWELVE, Corpora
from bench.frame.programs import Daemon
from bench.models import SUMMARIES
from bench.quality.protocol import Row, gains, gains_table, rows_with_mean

NEWS = ("cnndm", "dailymail", "newswriters", "usatoday-cnn")
BUILT_IN = ("hmm", "hmm:model=default@1", "hmm:model=classic", "oracle")
HEADINGS = ("`default`", "`default@1`", "`classic`", "`oracle`")


def _tested(
    pithd: Daemon, corpora: Corpora, systems: Callable[[str], Sequence[str]]
) -> Callable[[str], Row]:
    def row(name: str) -> Row:
        mode = ["--mode", "unicode"] if name in ("xlsum", "dewiki") else []
        return gains(pithd, name, pithd.import_corpus(corpora, name, "test"), systems(name), *mode)

    return row


def unseen(pithd: Daemon, corpora: Corpora) -> str:
    """The corpora of which the default model has seen no part."""
    row = _tested(pithd, corpora, lambda _: BUILT_IN[:1])
    names = (name for name in (*TWELVE, *NINE) if name not in SUMMARIES)
    return gains_table(HEADINGS[:1], rows_with_mean(map(row, names)))


def default(pithd: Daemon, corpora: Corpora) -> str:
    row = _tested(pithd, corpora, lambda _: BUILT_IN)
    rows = [
        *rows_with_mean(map(row, TWELVE), "**Mean of the first twelve**"),
        *rows_with_mean(map(row, NINE), "**Mean of the wider nine**"),
        *map(row, ("qmsum-query", "squality-query", "orangesum-fr")),
    ]
    return gains_table(HEADINGS, rows)


def news(pithd: Daemon, corpora: Corpora) -> str:
    def row(name: str) -> Row:
        corpus = pithd.import_corpus(corpora, name, "test")
        return gains(pithd, name, corpus, BUILT_IN[:2], "--sentences", 3)

    return gains_table(HEADINGS[:2], rows_with_mean(map(row, NEWS)))


def trained(pithd: Daemon, corpora: Corpora) -> str:
    def systems(name: str) -> list[str]:
        own = [pithd.import_corpus(corpora, name, "train")]
        return [pithd.train(own, "--kind", kind) for kind in ("classic", "neural")]

    rows = rows_with_mean(map(_tested(pithd, corpora, systems), TWELVE))
    return gains_table(["Classic", "Neural"], rows)


def left_out(pithd: Daemon, corpora: Corpora) -> str:
    """Each corpus by a model that was trained from random weights on the other twenty."""
    stored = {name: pithd.import_corpus(corpora, name, "train") for name in (*TWELVE, *NINE)}

    def systems(name: str) -> list[str]:
        others = [corpus for other, corpus in stored.items() if other != name]
        return [pithd.train(others, "--from", "none")]

    rows = rows_with_mean(map(_tested(pithd, corpora, systems), stored))
    return gains_table(["Trained on the other twenty"], rows)
