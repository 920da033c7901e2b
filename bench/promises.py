"""Every case of the test parts through a running pithd, against what Summarize promises."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.frame import arguments
from bench.frame.corpora import Json, read_lines
from bench.frame.programs import Argument, daemon, output_of, program
from bench.frame.report import table

METHODS = ("hmm", "nmf", "lead")
BUDGETS = (("sentences", 3), ("words", 50), ("characters", 200), ("ratio", 0.1))


def broken_by_sentences(case: Json, split: list[Json], result: Json) -> Iterator[str]:
    sources = [source["text"].encode() for source in case.get("documents", [case])]
    picks = result["sentences"]
    spans = [(pick["document"], pick[end]) for pick in picks for end in ("begin", "end")]
    if spans != sorted(spans):
        yield "sentences come in source order"
    if len({pick["text"] for pick in picks}) < len(picks):
        yield "no sentence comes twice"
    if sorted(pick["rank"] for pick in picks) != list(range(1, len(picks) + 1)):
        yield "ranks count from 1"
    for pick in picks:
        span = sources[pick["document"]][pick["begin"] : pick["end"]].decode()
        if " ".join(span.split()) != pick["text"]:
            yield "the text is its span, with white space folded"
        whole = [each for each in split if each["document"] == pick["document"]][pick["index"]]
        if not whole["begin"] <= pick["begin"] < pick["end"] <= whole["end"]:
            yield "the index is that of Split"
        if pick["truncated"] and len(picks) > 1:
            yield "a sentence is cut only if none fits"
    lines = (": ".join(filter(None, (pick["speaker"], pick["text"]))) for pick in picks)
    if result["summary"] != "\n".join(lines):
        yield "the summary is the sentences, one a line"


def broken_by_length(unit: str, amount: float, split: list[Json], result: Json) -> Iterator[str]:
    summary, count = result["summary"], len(result["sentences"])
    if split and not summary:
        yield "a text has a summary"
    if unit in ("words", "characters"):
        if len(summary.split() if unit == "words" else summary) > amount:
            yield f"{unit} are a hard limit"
        return
    wanted = amount if unit == "sentences" else max(1, int(amount * len(split) + 0.5))
    # Repeats and datelines may leave a short text with fewer.
    if count > wanted or (count < wanted and len(split) > 2 * wanted):
        yield f"the count of sentences follows --{unit}"


def check(corpus: Path, address: str) -> tuple[int, list[str]]:
    """How many summaries were checked, and the promises that they broke."""

    def lines(*command: Argument) -> list[str]:
        return output_of(program("pith"), *command, "--jsonl", corpus).split("\n")[:-1]

    cases = read_lines(corpus)
    splits = [json.loads(line)["sentences"] for line in lines("split", "--server", address)]
    checked, broken = 0, []
    for method in METHODS:
        for unit, amount in BUDGETS:
            call = ("summarize", "--method", method, f"--{unit}", amount)
            remote, embedded = (
                lines(*call, "--server", address),
                lines(*call, "--server", "", "--threads", 1),
            )
            for case, split, line, twin in zip(cases, splits, remote, embedded, strict=True):
                result = json.loads(line)
                promises = {
                    *broken_by_sentences(case, split, result),
                    *broken_by_length(unit, amount, split, result),
                }
                if line != twin or result["id"] != case["id"]:
                    promises.add("the same bytes in the same order, embedded and remote")
                broken += [
                    f"{case['id']} with {method}, {amount} {unit}: {each}" for each in promises
                ]
                checked += 1
    return checked, broken


def main() -> None:
    folder = arguments.parser(__doc__).parse_args().corpora.folder
    with daemon() as pithd:
        results = {
            path.name: check(path, pithd.address) for path in sorted(folder.glob("*.test.jsonl"))
        }
    rows = [(name, checked, len(broken)) for name, (checked, broken) in results.items()]
    print(table(["Corpus", "Summaries", "Promises broken"], rows))
    if faults := [
        f"{name}, {each}" for name, (_, broken) in results.items() for each in broken[:10]
    ]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
