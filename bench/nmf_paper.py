"""The experiments of the NMF paper, through a daemon: the tables of docs/results/nmf-paper.md."""

import functools
import json
import statistics
from collections import Counter

from bench.frame import arguments
from bench.frame.corpora import TWELVE, Corpora, Json
from bench.frame.programs import Daemon, daemon, output_of, program
from bench.frame.report import publish, table

RIVALS = ("rm", "lsa", "mrp", "lgp", "lead")
WEIGHTINGS = (
    "none",
    "binary",
    "augmented",
    "log",
    "ordinary",
    "modified-binary",
    "ordinary-augmented",
    "ordinary-log",
)
SYSTEMS = ("nmf", *RIVALS, *(f"nmf:weighting={name}" for name in WEIGHTINGS))
METRICS = {"rouge-1": "1", "rouge-l": "L", "rouge-w": "W", "rouge-su4": "SU4"}
MEASURES = {"recall": "Recall", "precision": "Precision", "f": "F"}
CELLS = [(measure, metric) for measure in MEASURES for metric in METRICS]
LEVEL = 0.05


def evaluate(pithd: Daemon, corpora: Corpora, name: str) -> Json:
    flags = [word for system in SYSTEMS for word in ("--system", system)]
    flags += [word for metric in METRICS for word in ("--metric", metric)]
    corpus = pithd.import_corpus(corpora, name, "test")
    return pithd.pith("evaluate", "--corpus", corpus, "--mode", "perl", "--stem", *flags)


def score(run: Json, system: str, measure: str, metric: str) -> float:
    return float(100 * run["systems"][SYSTEMS.index(system)]["metrics"][metric][measure])


def mean(runs: dict[str, Json], system: str, measure: str, metric: str) -> float:
    return statistics.fmean(score(run, system, measure, metric) for run in runs.values())


def label(measure: str, metric: str) -> str:
    return f"{MEASURES[measure]}, {METRICS[metric]}"


def means_table(runs: dict[str, Json], systems: dict[str, str]) -> str:
    """A column for each system, by its heading. The best of each row is bold."""
    rows = []
    for cell in CELLS:
        means = [mean(runs, system, *cell) for system in systems.values()]
        cells = (f"**{each:.2f}**" if each == max(means) else f"{each:.2f}" for each in means)
        rows.append([label(*cell), *cells])
    return table(["ROUGE", *(f"`{heading}`" for heading in systems)], rows)


def verdict(test: Json) -> str:
    """Of the two one-sided tests, the one that passes."""
    if test["p_greater"] < LEVEL:
        return "better"
    return "worse" if test["p"] < 2 * LEVEL else "neither"


def tests_table(tests: dict[tuple[str, str], Json]) -> str:
    def tally(rival: str, measure: str, metric: str) -> str:
        count = Counter(verdict(tests[name, rival][metric][measure]) for name in TWELVE)
        return f"{count['better']} / {count['neither']} / {count['worse']}"

    rows = ([label(*cell), *(tally(rival, *cell) for rival in RIVALS)] for cell in CELLS)
    return table(["ROUGE", *(f"Against `{rival}`" for rival in RIVALS)], rows)


def corpora_table(runs: dict[str, Json], tests: dict[tuple[str, str], Json]) -> str:
    def cell(name: str, rival: str) -> str:
        test = tests[name, rival]["rouge-1"]["f"]
        return f"{100 * test['difference']:+.1f} ({float(test['t']):.1f})"

    rows = (
        [name, run["cases"], f"{score(run, 'nmf', 'f', 'rouge-1'):.1f}"]
        + [cell(name, rival) for rival in RIVALS]
        for name, run in runs.items()
    )
    return table(["Corpus", "Cases", "`nmf`", *(f"Minus `{rival}`" for rival in RIVALS)], rows)


def sparsity_table(corpora: Corpora) -> str:
    files = [corpora.path(name, "test") for name in ("cnndm", "aclsum", "bva")]
    lines = map(json.loads, output_of(program("bench_sparsity"), *files).splitlines())
    rows = ([line["name"], *(f"{line[factor]:.1%}" for factor in "AWHUV")] for line in lines)
    return table(["Matrices", "A", "W", "H", "U", "V"], rows)


def main() -> None:
    options = arguments.parser(__doc__).parse_args()
    with daemon() as pithd:
        runs = {name: evaluate(pithd, options.corpora, name) for name in TWELVE}
        compare = functools.partial(pithd.pith, "run", "compare")
        tests = {
            (name, rival): compare(run["id"], "--system", rival, "nmf")["metrics"]
            for name, run in runs.items()
            for rival in RIVALS
        }
    tables = {
        "means": means_table(runs, {system: system for system in ("nmf", *RIVALS)}),
        "tests": tests_table(tests),
        "corpora": corpora_table(runs, tests),
        "weightings": means_table(runs, {name: f"nmf:weighting={name}" for name in WEIGHTINGS}),
        "sparsity": sparsity_table(options.corpora),
    }
    for name, markdown in tables.items():
        publish("nmf-paper.md", name, markdown, write=options.write)


if __name__ == "__main__":
    main()
