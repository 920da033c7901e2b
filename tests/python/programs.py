"""The real pith and pithd, and what the tests give them."""

import json
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("PITH_BUILD", "build")
ARTICLE = (ROOT / "samples/ferry.txt").read_text(encoding="utf-8")
# Before every sentence's end stands a character of four bytes and two UTF-16 units.
EMOJI = ARTICLE.replace(" the ", " the 🚢 ")


def output_of(*command: object, **options: Any) -> str:
    words = [str(word) for word in command]
    return subprocess.run(
        words, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options
    ).stdout


@dataclass
class Daemon:
    address: str
    process: subprocess.Popen[bytes]
    http: str  # The address of --http, if any.

    def pith(self, *arguments: object, **options: Any) -> str:
        return output_of(BUILD / "pith", "--server", self.address, *arguments, **options)


@contextmanager
def pithd(*flags: object, listen: str = "127.0.0.1:0") -> Iterator[Daemon]:
    """Ready for calls, on a scratch store unless it is a replica."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        store = () if "--models" in flags else ("--db", Path(scratch, "pith.db"))
        command = [str(word) for word in (BUILD / "pithd", "--listen", listen, *store, *flags)]
        with log.open("wb") as errors, subprocess.Popen(command, stderr=errors) as process:
            try:
                while not (ready := re.search(r'.*"listening".*\n', log.read_text())):
                    assert process.poll() is None, log.read_text()
                    time.sleep(0.01)
                http = re.search(r'"event":"http","address":"(.*?)"', log.read_text())
                yield Daemon(json.loads(ready[0])["address"], process, http[1] if http else "")
            finally:
                process.kill()


def cases(count: int) -> list[dict[str, Any]]:
    """The article's sentences in many orders. The summary is the one about the cost."""
    sentences = re.split(r"(?<=\.)\s+", ARTICLE.strip())
    cost = next(sentence for sentence in sentences if "cost" in sentence)
    shuffled = (random.Random(seed).sample(sentences, len(sentences)) for seed in range(count))
    return [
        {"id": i, "text": " ".join(order), "references": cost} for i, order in enumerate(shuffled)
    ]


def run_the_manual(python: object, folder: Path, pages: str = "*.md") -> None:
    """Runs the Python blocks of each page as one program, unless marked as not run."""
    shutil.copytree(ROOT / "samples", folder / "samples")
    ran = 0
    for page in (*ROOT.glob(pages), *ROOT.glob(f"docs/{pages}")):
        blocks = re.findall(
            r"(<!-- not run.*\n+)?```python\n((?s:.*?))```", page.read_text(encoding="utf-8")
        )
        if program := "".join(code for skipped, code in blocks if not skipped):
            with pithd() as daemon:
                output_of(
                    python, "-c", program.replace("127.0.0.1:7484", daemon.address), cwd=folder
                )
            ran += 1
    assert ran > 0
