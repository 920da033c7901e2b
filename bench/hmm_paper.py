"""The four tables of the HMM paper, through a daemon: those of docs/results/hmm-paper.md."""

from bench.frame import arguments
from bench.frame.corpora import Corpora
from bench.frame.programs import Daemon, daemon
from bench.frame.report import publish, table

CORPORA = ("aclsum", "bva", "cnndm", "gum", "usatoday-cnn")
RATIOS = (0.1, 0.2, 0.3)
FEATURES = ("position", "centrality", "title", "names", "numbers", "length")
TABLES = {
    "lead": {"lead": "lead"},
    "features": {name: f"feature:name={name}" for name in FEATURES},
    "sum": {"feature-sum": "feature-sum"},
    "hmm": {"hmm": "hmm:model=paper"},
}


def recalls(pithd: Daemon, corpora: Corpora, name: str) -> dict[tuple[str, float], float]:
    """By system and ratio, with the HMM trained on the corpus's own train part."""
    train, test = (pithd.import_corpus(corpora, name, part) for part in ("train", "test"))
    pithd.pith("train", "paper", "--kind", "classic", "--corpus", train, "--hold-back", 0)
    flags = [
        word for each in TABLES.values() for spec in each.values() for word in ("--system", spec)
    ]
    flags += ["--corpus", test, "--metric", "sentence-recall"]
    return {
        (system["system"], ratio): system["metrics"]["sentence-recall"]["recall"]
        for ratio in RATIOS
        for system in pithd.pith("evaluate", "--ratio", ratio, *flags)["systems"]
    }


def main() -> None:
    options = arguments.parser(__doc__).parse_args()
    with daemon() as pithd:
        results = [recalls(pithd, options.corpora, name) for name in CORPORA]
    for name, systems in TABLES.items():
        rows = (
            [f"`{label}`", ratio, *(f"{result[spec, ratio]:.3f}" for result in results)]
            for label, spec in systems.items()
            for ratio in RATIOS
        )
        publish(
            "hmm-paper.md", name, table(["Method", "Ratio", *CORPORA], rows), write=options.write
        )


if __name__ == "__main__":
    main()
