"""Pith's models against `lead`, on the whole test parts."""

from collections.abc import Sequence

from bench.frame.corpora import TWELVE, Corpora
from bench.frame.programs import Argument, Daemon
from bench.quality.protocol import Row, gains, gains_table, rows_with_mean

NEWS = ("cnndm", "newswriters", "usatoday-cnn")


def default(pithd: Daemon, corpora: Corpora) -> str:
    systems = ("hmm", "hmm:model=classic", "oracle")

    def row(name: str) -> Row:
        return gains(pithd, name, pithd.import_corpus(corpora, name, "test"), systems)

    rows = [*rows_with_mean(map(row, TWELVE)), row("qmsum-query"), row("orangesum-fr")]
    return gains_table(["`default`", "`classic`", "`oracle`"], rows)


def news(pithd: Daemon, corpora: Corpora) -> str:
    def row(name: str) -> Row:
        corpus = pithd.import_corpus(corpora, name, "test")
        return gains(pithd, name, corpus, ["hmm"], "--sentences", 3)

    return gains_table(["`default`"], rows_with_mean(map(row, NEWS)))


def trained(pithd: Daemon, corpora: Corpora) -> str:
    stored = {name: pithd.import_corpus(corpora, name, "train") for name in TWELVE}

    def train(kind: str, names: Sequence[str]) -> str:
        flags: list[Argument] = [word for name in names for word in ("--corpus", stored[name])]
        flags += ["--kind", kind, "--labels", "oracle", "--hold-back", 0]
        return f"hmm:model=trial@{pithd.pith('train', 'trial', *flags)['version']}"

    def row(name: str) -> Row:
        others = [other for other in TWELVE if other != name]
        systems = [train("classic", [name]), train("neural", [name]), train("neural", others)]
        return gains(pithd, name, pithd.import_corpus(corpora, name, "test"), systems)

    headings = ["Classic, on its own corpus", "Neural, on its own", "Neural, on the other eleven"]
    return gains_table(headings, rows_with_mean(map(row, TWELVE)))
