"""The flags that every benchmark takes."""

import argparse
from pathlib import Path

from bench.frame.corpora import Corpora
from bench.frame.programs import ROOT


def parser(description: str | None) -> argparse.ArgumentParser:
    """Has `corpora`, a Corpora, and `write`, a bool. A benchmark may add its own flags."""
    flags = argparse.ArgumentParser(
        prog="bench/run NAME",
        description=description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    flags.add_argument(
        "--corpora",
        metavar="DIR",
        type=_corpora,
        default=str(ROOT.parent / "shared" / "corpora"),
        help="the folder of NAME.train.jsonl, NAME.test.jsonl and budgets.json",
    )
    flags.add_argument("--write", action="store_true", help="also update docs/results/")
    return flags


def _corpora(folder: str) -> Corpora:
    if not Path(folder, "budgets.json").is_file():
        raise argparse.ArgumentTypeError(f"{folder} has no budgets.json; name the corpora's folder")
    return Corpora(Path(folder).resolve())
