"""Pith beside its own BM25 with titles, on the whole test parts."""

import statistics
from pathlib import Path

from bench.frame.corpora import SIX, Corpora
from bench.frame.programs import Daemon
from bench.frame.report import table
from bench.quality.protocol import Gain, import_cases
from bench.questions.protocol import kept, percent

CUTS = (5, 10, 20)


def measure(pithd: Daemon, corpora: Corpora) -> str:
    def scores(corpus: str) -> list[list[list[float]]]:
        return [kept(pithd, corpus, ["hmm", "bm25"], cut) for cut in CUTS]

    results = {name: scores(pithd.import_corpus(corpora, name, "test")) for name in (*SIX, "xquad")}
    results["squad, reworded"] = scores(_import_reworded(pithd, corpora))
    rows = {
        name: [len(cuts[1][0]), *(f"{percent(a)} / {percent(b)}" for a, b in cuts)]
        for name, cuts in results.items()
    }
    gains = {name: Gain.of(*cuts[1]) for name, cuts in results.items()}

    def mean(cut: int, system: int) -> str:
        return percent([statistics.fmean(results[name][cut][system]) for name in SIX])

    total = "**Mean of the six**"
    gains[total] = Gain.mean([gains[name] for name in SIX])
    rows[total] = [gains[total].cases, *(f"{mean(n, 0)} / {mean(n, 1)}" for n in range(len(CUTS)))]
    return table(
        ["Set", "Cases", "A fifth", "A tenth", "A twentieth", "Gain at a tenth"],
        (
            [name, *rows[name], gains[name].with_interval()]
            for name in (*SIX, total, "xquad", "squad, reworded")
        ),
    )


def _import_reworded(pithd: Daemon, corpora: Corpora) -> str:
    """reworded.tsv has model-written questions that share few words with their texts."""
    lines = Path(__file__).with_name("reworded.tsv").read_text(encoding="utf-8").splitlines()
    queries = dict(line.split("\t") for line in lines)
    cases = (case for case in corpora.cases("squad", "test") if case["id"] in queries)
    return import_cases(
        pithd, "reworded", (case | {"query": queries[case["id"]]} for case in cases)
    )


def left_out(pithd: Daemon, corpora: Corpora) -> str:
    """Each set by a ranker that was trained on the other five."""
    stored = {name: pithd.import_corpus(corpora, name, "train") for name in SIX}
    rows, gains = [], []
    for name in SIX:
        model = pithd.train([stored[other] for other in SIX if other != name], "--from", "none")
        ours, bm25 = kept(pithd, pithd.import_corpus(corpora, name, "test"), [model, "bm25"])
        gains.append(Gain.of(ours, bm25))
        rows.append([name, percent(ours), percent(bm25), gains[-1].with_interval()])
    rows.append(["**Mean**", "", "", Gain.mean(gains).with_interval()])
    return table(["Set", "Trained on the other five", "`bm25`", "Gain"], rows)
