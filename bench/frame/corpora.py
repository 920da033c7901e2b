"""A folder of corpora: NAME.train.jsonl and NAME.test.jsonl, with budgets.json."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

Json = dict[str, Any]
Part = Literal["train", "test"]

# The English corpora without queries, over which mean scores are taken.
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


@dataclass(frozen=True)
class Corpora:
    folder: Path

    def path(self, name: str, part: Part) -> Path:
        return self.folder / f"{name}.{part}.jsonl"

    def cases(self, name: str, part: Part) -> list[Json]:
        return read_lines(self.path(name, part))

    def budget(self, name: str) -> int:
        """The words at which the corpus is scored."""
        return int(json.loads((self.folder / "budgets.json").read_bytes())[name])


def text_of(case: Json) -> str:
    """A case as one text, for a peer that takes no more."""
    return "\n\n".join(source["text"] for source in case.get("documents", [case]))


def read_lines(path: Path) -> list[Json]:
    with path.open("rb") as lines:
        return [json.loads(line) for line in lines]


def write_lines(path: Path, objects: Iterable[Json]) -> Path:
    with path.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(item, ensure_ascii=False) + "\n" for item in objects)
    return path
