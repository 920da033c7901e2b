"""The question sets, and the share of their answers that a summary keeps."""

import json
import statistics
from collections.abc import Sequence

from bench.frame.corpora import Json, write_lines
from bench.frame.programs import Daemon, output_of, program
from bench.quality.protocol import case_scores


def kept(pithd: Daemon, corpus: str, systems: Sequence[str], cut: int = 10) -> list[list[float]]:
    """For each system, each case's answers kept, in percent."""
    return case_scores(pithd, corpus, systems, "--metric", "answers-kept", "--cut", cut)


def percent(scores: Sequence[float]) -> str:
    return f"{statistics.fmean(scores):.1f}"


def summarize(pithd: Daemon, cases: Sequence[Json], *flags: str) -> list[Json]:
    file = write_lines(pithd.scratch / "requests.jsonl", cases)
    lines = output_of(program("pith"), "summarize", "--jsonl", file, *flags)
    return [json.loads(line) for line in lines.rstrip("\n").split("\n")]


def words_at(case: Json, cut: int = 10) -> int:
    """The words that `pith evaluate --cut` allows a case in a script with spaces."""
    words = sum(len(each["text"].split()) for each in case.get("documents", [case]))
    return max(30, min(words, 3000) // cut)
