"""Whether relevance is a true chance, and what a least relevance does."""

import re
import statistics
from collections import defaultdict

from bench.frame.corpora import SIX, Corpora, Json, write_lines
from bench.frame.programs import Daemon
from bench.frame.report import table
from bench.questions.protocol import kept, percent, summarize, words_at

LEAST = 0.15  # The value that docs/questions.md gives.


def _plain(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "


def _answers(case: Json, text: str) -> bool:
    """Whether the text holds an answer or, where the case has evidence, some of that."""
    own = _plain(text)
    if evidence := [_plain(each) for each in case.get("evidence", [])]:
        return any(each in own or (own.count(" ") > 4 and own in each) for each in evidence)
    return any(_plain(answer) in own for answer in case["answers"])


def _requests(corpora: Corpora, name: str) -> list[Json]:
    return [case | {"budget": {"words": words_at(case)}} for case in corpora.cases(name, "test")]


def calibration(pithd: Daemon, corpora: Corpora) -> str:
    """Of the sentences that are returned at a tenth."""
    bins = defaultdict(list)
    for name in SIX:
        cases = _requests(corpora, name)
        for case, result in zip(cases, summarize(pithd, cases), strict=True):
            for sentence in result["sentences"]:
                chance = sentence["relevance"]
                bins[min(4, int(5 * chance))].append((chance, _answers(case, sentence["text"])))
    rows = (
        [f"{n / 5:.1f} to {(n + 1) / 5:.1f}", f"{len(pairs):,}"]
        + [f"{statistics.fmean(column):.0%}" for column in zip(*pairs, strict=True)]
        for n, pairs in sorted(bins.items())
    )
    return table(["Relevance", "Sentences", "Mean relevance", "Hold an answer"], rows)


def least(pithd: Daemon, corpora: Corpora) -> str:
    flags = ("--min-relevance", str(LEAST))
    rows = []
    for name in ("nq", "selqa"):
        cases = _requests(corpora, name)
        file = write_lines(pithd.scratch / "least.jsonl", summarize(pithd, cases, *flags))
        corpus = pithd.import_corpus(corpora, name, "test")
        without = [
            case | {"documents": [d for d in case["documents"] if not _answers(case, d["text"])]}
            for case in cases
        ]
        empty = [100 * (not each["summary"]) for each in summarize(pithd, without, *flags)]
        scores = kept(pithd, corpus, ["hmm", f"file:{file}"])
        rows.append([name, *map(percent, scores), percent(empty)])
    header = ["Set", "Answers kept", f"With `--min-relevance {LEAST}`", "Empty without the answer"]
    return table(header, rows)
