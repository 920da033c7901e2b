"""ROUGE beside the two fastest scorers known to us, on one core."""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import fast_rouge
from rouge_score_rs.rouge_scorer import RougeScorer

from bench.frame.corpora import Corpora, Json, text_of, write_lines
from bench.frame.inputs import scratch
from bench.frame.programs import output_of, program
from bench.frame.report import table
from bench.frame.timing import run

WORDS = 60
ROUNDS = 7
# Pith's names, and the peers'.
METRICS = {"rouge-1": "rouge1", "rouge-2": "rouge2", "rouge-l": "rougeL", "rouge-lsum": "rougeLsum"}


@dataclass(frozen=True)
class Trial:
    name: str
    stem: bool
    metrics: Sequence[str]


def measure(corpora: Corpora) -> str:
    pairs = list(pairs_of(corpora))
    path = write_lines(scratch() / "pairs.jsonl", pairs)
    # The engine's benchmark reads corpora, whose lines have a `text`.
    cases = ({"text": pair["candidate"], "references": pair["references"]} for pair in pairs)
    corpus = write_lines(scratch() / "pairs-as-cases.jsonl", cases)
    candidates = [pair["candidate"] for pair in pairs]
    references = [pair["references"][0] for pair in pairs]

    rows = []
    for trial in (
        Trial("1, 2, L and Lsum, stemmed", True, list(METRICS)),
        Trial("1, 2, L and Lsum", False, list(METRICS)),
        Trial("1, 2 and L", False, list(METRICS)[:3]),
    ):
        scorer = RougeScorer([METRICS[name] for name in trial.metrics], use_stemmer=trial.stem)
        scores = scorer.score_batch(references, candidates)
        total = sum(score.fmeasure for pair in scores for score in pair.values())
        if not math.isclose(total, _engine(corpus, trial)["sum"]):
            raise AssertionError(f"Pith and rouge-score-rs differ on {trial.name}")
        del scores

        peers = [partial(_seconds, scorer.score_batch, references, candidates)]
        if not trial.stem and "rouge-lsum" not in trial.metrics:
            peers.append(partial(_seconds, fast_rouge.score_batch_flat, references, candidates))
        timers = [partial(_engine_seconds, corpus, trial), partial(_command, path, trial), *peers]
        # In turns, so that other load on the machine weighs on all alike.
        rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
        engine, command, *others = (len(pairs) / min(times) for times in zip(*rounds, strict=True))
        ours = [f"{rate:,.0f} ({rate / max(others):.1f}x)" for rate in (engine, command)]
        theirs = [f"{rate:,.0f}" for rate in others] + ["not offered"] * (2 - len(others))
        rows.append([trial.name, *ours, *theirs])
    header = ["Engine", "`pith rouge --jsonl`", "`rouge-score-rs`", "`rouge-rust`"]
    return table([f"Pairs of {WORDS} words a second", *header], rows)


def pairs_of(corpora: Corpora) -> Iterator[Json]:
    """Neighbouring stretches of real texts, a sentence a line. None comes twice."""
    for name in ("cnndm", "bbc", "gum", "aclsum", "scisumm"):
        for case in corpora.cases(name, "test") + corpora.cases(name, "train"):
            words = text_of(case).split()
            for start in range(0, len(words) - 2 * WORDS, 2 * WORDS):
                candidate, reference = (
                    " ".join(words[first : first + WORDS]).replace(". ", ".\n")
                    for first in (start, start + WORDS)
                )
                yield {"id": str(start), "candidate": candidate, "references": [reference]}


def _seconds(score: Callable[..., object], *texts: Sequence[str]) -> float:
    start = time.process_time()
    score(*texts)
    return time.process_time() - start


def _engine(corpus: Path, trial: Trial) -> Json:
    stem = "stem" if trial.stem else "plain"
    return dict(json.loads(output_of(program("bench_rouge"), corpus, stem, *trial.metrics)))


def _engine_seconds(corpus: Path, trial: Trial) -> float:
    return float(_engine(corpus, trial)["seconds"])


def _command(path: Path, trial: Trial) -> float:
    """From start to exit, with the reading and writing of JSON."""
    flags = ["--mode", "rouge-score", "--metric", *trial.metrics] + ["--stem"] * trial.stem
    flags += ["--jsonl", str(path), "--threads", "1"]
    return run(program("pith"), "rouge", *flags, one_core=True).processor
