"""The marked pages, and how an extracted text is scored against their marks."""

import argparse
import gzip
import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.frame.programs import ROOT

SETS = ("mixed", "articles")


@dataclass(frozen=True)
class Page:
    set: str
    path: Path  # Of the bytes that its server sent.
    article: str  # In `articles`: the whole of it.
    wanted: Sequence[str]  # In `mixed`: snippets of the article, and of the rest.
    unwanted: Sequence[str]

    @property
    def held_out(self) -> bool:
        """A third of the pages, which nothing is trained or tuned on."""
        return hashlib.sha256(self.path.name.encode()).digest()[0] % 3 == 0


def parser(description: str | None) -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(prog="bench/run NAME", description=description)
    flags.add_argument(
        "--pages",
        metavar="DIR",
        type=Path,
        default=ROOT.parent / "shared" / "web",
        help="the folder of mixed.jsonl and articles.jsonl",
    )
    flags.add_argument("--write", action="store_true", help="also store the results")
    return flags


def unpack(folder: Path, scratch: Path) -> list[Page]:
    """Writes each page into `scratch` as a plain file."""
    pages = []
    for name in SETS:
        for line in (folder / f"{name}.jsonl").read_text(encoding="utf-8").split("\n")[:-1]:
            row = json.loads(line)
            path = scratch / Path(row["file"]).stem
            path.write_bytes(gzip.decompress((folder / row["file"]).read_bytes()))
            marks = row.get("article", ""), row.get("with", ()), row.get("without", ())
            pages.append(Page(name, path, *marks))
    return pages


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def grams(text: str) -> Counter[tuple[str, ...]]:
    """Its runs of four words, or all of a shorter text."""
    words = re.findall(r"\w+", text)
    starts = range(max(1, len(words) - 3) if words else 0)
    return Counter(tuple(words[start : start + 4]) for start in starts)


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float

    @property
    def f(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall)


def score(results: Sequence[tuple[Page, str]]) -> Score:
    """Of the texts that were extracted from pages of one set, as that set's authors score."""
    return _by_snippets(results) if results[0][0].set == "mixed" else _by_grams(results)


def _by_snippets(results: Sequence[tuple[Page, str]]) -> Score:
    right = wrong = wanted = 0
    for page, text in results:
        found = letters(text)
        right += sum(letters(snippet) in found for snippet in page.wanted)
        wrong += sum(letters(snippet) in found for snippet in page.unwanted)
        wanted += len(page.wanted)
    return Score(right / (right + wrong), right / wanted)


def _by_grams(results: Sequence[tuple[Page, str]]) -> Score:
    precisions, recalls = [], []
    for page, text in results:
        found, wanted = grams(text), grams(page.article)
        right = (found & wanted).total()
        if found:
            precisions.append(right / found.total())
        if wanted:
            recalls.append(right / wanted.total())
    return Score(sum(precisions) / len(precisions), sum(recalls) / len(recalls))
