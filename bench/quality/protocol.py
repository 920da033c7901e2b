"""How the quality of summaries is measured: the mean of ROUGE-1 F and ROUGE-2 F, times 100, as a
paired difference from `lead`."""

import json
import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scipy import stats

from bench.frame.corpora import Json, write_lines
from bench.frame.programs import Argument, Daemon, output_of, program
from bench.frame.report import table

ROUGE = ("--stem", "--combine", "mean", "--metric", "rouge-1", "--metric", "rouge-2")


@dataclass(frozen=True)
class Gain:
    """A mean of paired differences."""

    points: float
    error: float  # Standard.
    cases: int

    @staticmethod
    def of(scores: Sequence[float], baseline: Sequence[float]) -> Gain:
        differences = [a - b for a, b in zip(scores, baseline, strict=True)]
        error = statistics.stdev(differences) / math.sqrt(len(differences))
        return Gain(statistics.fmean(differences), error, len(differences))

    @staticmethod
    def mean(gains: Sequence[Gain]) -> Gain:
        """Over corpora, each weighing the same."""
        error = math.hypot(*(gain.error for gain in gains)) / len(gains)
        points = statistics.fmean(gain.points for gain in gains)
        return Gain(points, error, sum(gain.cases for gain in gains))

    def with_interval(self) -> str:
        """With its 95% interval."""
        return f"{self.points:+.2f} ± {stats.t.ppf(0.975, self.cases - 1) * self.error:.1f}"


@dataclass(frozen=True)
class Row:
    label: str
    lead: float
    gains: list[Gain]

    def cells(self) -> list[object]:
        gains = (gain.with_interval() for gain in self.gains)
        return [self.label, self.gains[0].cases, f"{self.lead:.1f}", *gains]


def rows_with_mean(rows: Iterable[Row], label: str = "**Mean**") -> list[Row]:
    rows = list(rows)
    columns = zip(*(row.gains for row in rows), strict=True)
    lead = statistics.fmean(row.lead for row in rows)
    return [*rows, Row(label, lead, [Gain.mean(column) for column in columns])]


def gains(pithd: Daemon, label: str, corpus: str, systems: Sequence[str], *flags: Argument) -> Row:
    mode = () if "--mode" in flags else ("--mode", "rouge-score")
    lead, *others = case_scores(pithd, corpus, ["lead", *systems], *ROUGE, *mode, *flags)
    return Row(label, statistics.fmean(lead), [Gain.of(scores, lead) for scores in others])


def case_scores(
    pithd: Daemon, corpus: str, systems: Sequence[str], *flags: Argument
) -> list[list[float]]:
    """For each system, each case's mean over the metrics, in points."""
    named = [word for system in systems for word in ("--system", system)]
    run = pithd.pith("evaluate", "--corpus", corpus, *named, *flags)
    export = (program("pith"), "--server", pithd.address, "--json", "run", "export", run["id"])
    cases = [json.loads(line) for line in output_of(*export).rstrip("\n").split("\n")]
    return [
        [
            100 * statistics.fmean(score["f"] for score in case["systems"][n]["scores"])
            for case in cases
        ]
        for n in range(len(systems))
    ]


def import_cases(pithd: Daemon, name: str, cases: Iterable[Json], words: int = 0) -> str:
    file = write_lines(pithd.scratch / f"{name}.jsonl", cases)
    pithd.pith("corpus", "import", name, file, *(["--words", str(words)] if words else []))
    return name


def gains_table(systems: Sequence[str], rows: Iterable[Row]) -> str:
    return table(["Corpus", "Cases", "`lead`", *systems], (row.cells() for row in rows))
