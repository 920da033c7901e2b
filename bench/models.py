"""Retrains the model default@2, and says whether it came out as the same bytes.

With --write, replaces its file in models/ instead.
"""

import sys
import time
from collections.abc import Iterator

from bench.frame.arguments import parser
from bench.frame.corpora import SIX, Corpora, Json, write_lines
from bench.frame.programs import ROOM_TO_TRAIN, ROOT, daemon
from bench.frame.report import keep

# Those whose stated licence permits commercial use, and is not the GPL.
SUMMARIES = (
    *("cnndm", "dailymail", "orangesum-fr", "enwiki", "dewiki", "proposals", "bva", "opinosis"),
    *("scitldr", "aclsum", "scisumm", "plos", "qmsum", "qmsum-query", "squality", "squality-query"),
)
# These lack the lead or abstract that the real documents open with. So many cases get it back.
BEHEADED = {"enwiki": 250, "dewiki": 60, "proposals": 150, "plos": 40, "scisumm": 80}


def with_leads(corpora: Corpora) -> Iterator[Json]:
    for name, count in BEHEADED.items():
        for n, case in enumerate(corpora.cases(name, "train")[:count]):
            heading = "Abstract\n\n" if n % 2 and not name.endswith("wiki") else ""
            lead = case["references"][0].replace("\n", " ")
            yield case | {"id": f"{name}-{n}", "text": f"{heading}{lead}\n\n{case['text']}"}


def retrain(corpora: Corpora) -> bytes:
    """By the commands that any user has."""
    with daemon(*ROOM_TO_TRAIN) as pithd:
        stored = [pithd.import_corpus(corpora, name, "train") for name in (*SUMMARIES, *SIX)]
        leads = write_lines(pithd.scratch / "leads.jsonl", with_leads(corpora))
        pithd.pith("corpus", "import", "with-leads", leads, "--words", 100)
        start = time.perf_counter()
        model = pithd.train([*stored, "with-leads"], "--from", "none")
        print(f"Trained in {time.perf_counter() - start:.0f} s")
        file = pithd.scratch / "model.pith"
        pithd.pith("model", "export", model.partition("=")[2], file)
        return file.read_bytes()


def main() -> int:
    arguments = parser(__doc__).parse_args()
    return keep(
        ROOT / "models" / "default-2.pith", retrain(arguments.corpora), write=arguments.write
    )


if __name__ == "__main__":
    sys.exit(main())
