"""lede, as its Python package and as its Rust crate. The two give the same summaries."""

import functools
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

import lede
from lede.tfidf import _build_section_map, _composite_score_default

from bench.frame.programs import output_of


def summarize(text: str) -> str:
    """At its default length of 500 characters, from its own splitting."""
    return str(lede.summarize(text).summary)


def rank(sentences: Sequence[str]) -> list[int]:
    """The indices of the sentences that its default mode would take, the best first."""
    scores = _composite_score_default(sentences, _build_section_map(sentences))
    eligible = (i for i, score in enumerate(scores) if score > float("-inf"))
    return sorted(eligible, key=lambda i: -scores[i])


def crate_seconds(corpus: Path) -> float:
    """Processor time for all the cases, without reading them or writing any result."""
    return float(output_of(_timer(), corpus))


@functools.cache
def _timer() -> Path:
    target = Path(os.environ["PITH_BENCH_CACHE"], "cargo")
    subprocess.run(
        ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", str(target)],
        cwd=Path(__file__).with_name("lede_crate"),
        check=True,
    )
    return target / "release" / "time-lede"
