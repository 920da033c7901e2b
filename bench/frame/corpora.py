"""A folder of corpora: NAME.train.jsonl and NAME.test.jsonl, perhaps gzipped, with
budgets.json. The question sets are in the folder `questions` beside it."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

Json = dict[str, Any]
Part = Literal["train", "test"]

# The groups over which mean scores are taken: two of summaries, and one of questions.
TWELVE = (
    "cnndm",
    "bbc",
    "newswriters",
    "usatoday-cnn",
    "gum",
    "scitldr",
    "aclsum",
    "scisumm",
    "bva",
    "ectsum",
    "qmsum",
    "opinosis",
)
NINE = (
    "dailymail",
    "multinews",
    "proposals",
    "enwiki",
    "dewiki",
    "plos",
    "squality",
    "dialogsum",
    "xlsum",
)
SIX = ("squad", "nq", "selqa", "hotpotqa", "twowiki", "policyqa")


@dataclass(frozen=True)
class Corpora:
    folder: Path

    def path(self, name: str, part: Part) -> Path:
        folder = self.folder if self.budget(name) else self.folder.with_name("questions")
        plain = folder / f"{name}.{part}.jsonl"
        return plain if plain.exists() else plain.with_suffix(".jsonl.gz")

    def cases(self, name: str, part: Part) -> list[Json]:
        return read_lines(self.path(name, part))

    def budget(self, name: str) -> int:
        """The words at which the corpus is scored, or 0 for a set of questions."""
        return int(json.loads((self.folder / "budgets.json").read_bytes()).get(name, 0))


def text_of(case: Json) -> str:
    """A case as one text, for a peer that takes no more."""
    return "\n\n".join(source["text"] for source in case.get("documents", [case]))


def read_lines(path: Path) -> list[Json]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines]


def write_lines(path: Path, objects: Iterable[Json]) -> Path:
    with path.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(item, ensure_ascii=False) + "\n" for item in objects)
    return path
