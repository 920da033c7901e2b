"""A peer ranks the sentences that `pith split` finds, and fills the budget by Pith's rule."""

import json
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from bench.frame.corpora import Json, write_lines
from bench.frame.programs import output_of, program


def split(cases: Sequence[Json]) -> list[list[Json]]:
    """Each case's sentences."""
    with tempfile.TemporaryDirectory() as folder:
        file = write_lines(Path(folder, "cases.jsonl"), cases)
        lines = output_of(program("pith"), "split", "--jsonl", file).rstrip("\n").split("\n")
    return [json.loads(line)["sentences"] for line in lines]


def line_of(sentence: Json) -> str:
    return ": ".join(filter(None, (sentence.get("speaker"), sentence["text"])))


def titled(case: Json, sentences: Iterable[Json]) -> list[str]:
    """Each sentence after its document's title."""
    titles = [document.get("title", "") for document in case.get("documents", [case])]
    return [f"{titles[each['document']]} {line_of(each)}".strip() for each in sentences]


def fill(lines: Sequence[str], order: Sequence[int], words: int) -> str:
    """The lines that fit, taken in this order and written in their own."""
    chosen: dict[str, int] = {}
    room = words
    for i in order:
        if lines[i] not in chosen and len(lines[i].split()) <= room:
            chosen[lines[i]] = i
            room -= len(lines[i].split())
    summary = "\n".join(sorted(chosen, key=chosen.__getitem__))
    return summary or " ".join(lines[order[0] if order else 0].split()[:words])
