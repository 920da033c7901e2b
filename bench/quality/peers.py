"""Pith beside what a user would pick instead, on a sample of each test part. The peers rank the
sentences that `pith split` finds, and fill the budget by Pith's rule."""

import functools
import hashlib
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.frame.corpora import TWELVE, Corpora, Json, text_of, write_lines
from bench.frame.programs import Daemon
from bench.peers import lede, minilm, selection, sumy
from bench.quality.protocol import Row, gains, gains_table, import_cases, rows_with_mean

PEERS: dict[str, Callable[[Sequence[str]], list[int]]] = {
    "sumy lexrank": functools.partial(sumy.rank, "lexrank"),
    "sumy textrank": functools.partial(sumy.rank, "textrank"),
    "sumy lsa": functools.partial(sumy.rank, "lsa"),
    "lede": lede.rank,
    "MiniLM": minilm.rank,
}
OWN = ("hmm", "hmm:model=classic", "nmf", "lexrank", "textrank")
SAMPLE_WORDS = 25_000  # sumy is quadratic, and the embeddings are slow.
LEAST_CASES = 4


def _sample(cases: Sequence[Json]) -> list[Json]:
    """Evenly spaced cases."""
    words = sum(len(text_of(case).split()) for case in cases)
    count = min(len(cases), max(LEAST_CASES, len(cases) * SAMPLE_WORDS // words))
    return [cases[n * len(cases) // count] for n in range(count)]


def _order(peer: str, sentences: Sequence[str]) -> list[int]:
    """Kept from run to run: the peers' versions are pinned."""
    key = hashlib.sha256(json.dumps([peer, sentences]).encode()).hexdigest()
    kept = Path(os.environ["PITH_BENCH_CACHE"], "orders", key)
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        kept.write_text(json.dumps(PEERS[peer](sentences)))
    return list(json.loads(kept.read_text()))


def _summary(peer: str, sentences: Sequence[Json], words: int) -> str:
    lines = [selection.line_of(sentence) for sentence in sentences]
    return selection.fill(lines, _order(peer, lines), words)


def _row(pithd: Daemon, corpora: Corpora, name: str) -> Row:
    cases, words = _sample(corpora.cases(name, "test")), corpora.budget(name)
    split = list(zip(cases, selection.split(cases), strict=True))
    files = []
    for peer in PEERS:
        lines = ({"id": case["id"], "summary": _summary(peer, each, words)} for case, each in split)
        files.append(f"file:{write_lines(pithd.scratch / f'{peer}.jsonl', lines)}")
    return gains(pithd, name, import_cases(pithd, name, cases, words), [*OWN, *files])


def measure(pithd: Daemon, corpora: Corpora) -> str:
    rows = rows_with_mean(_row(pithd, corpora, name) for name in TWELVE)
    return gains_table([*(f"`{spec}`" for spec in OWN), *PEERS], rows)
