"""Retrains the trees that find a page's article, and says whether they came out the same.

With --write, replaces engine/text/formats/html/article/trees.bin instead.
"""

import json
import struct
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier

from bench.frame.corpora import Json
from bench.frame.programs import ROOT, output_of, program
from bench.pages import marked
from bench.pages.made_up import Maker

FILE = ROOT / "engine/text/formats/html/article/trees.bin"
DEPTH = 5  # As in trees.cc.
TREES = 150
MADE_UP = 600
AGAINST, FOR = range(10), range(14, 18)  # The evidence that may only count one way.

Example = tuple[Sequence[float], bool, float]  # Evidence, label and weight.


def blocks_of(paths: Sequence[Path]) -> list[list[Json]]:
    lines = output_of(program("bench_web"), "evidence", *paths).split("\n")[:-1]
    return [[block for block in json.loads(line) if block["kind"] < 2] for line in lines]


def _by_article(page: marked.Page, blocks: Sequence[Json]) -> Iterator[Example]:
    wanted = marked.grams(page.article)
    lines = {marked.letters(line) for line in page.article.splitlines()}
    for block in blocks:
        grams = marked.grams(block["text"])
        label = 2 * (grams & wanted).total() > grams.total()
        label |= marked.letters(block["text"]) in lines
        yield block["evidence"], label, min(0.05 + 10 * grams.total() / wanted.total(), 1)


def _by_snippets(page: marked.Page, blocks: Sequence[Json]) -> Iterator[Example]:
    """Few blocks hold a snippet. The others take the label of their like, with less weight."""
    texts = [marked.letters(block["text"]) for block in blocks]
    labels: dict[int, tuple[bool, float]] = {}
    for label, snippets in ((False, page.unwanted), (True, page.wanted)):
        for snippet in filter(None, map(marked.letters, snippets)):
            found = [index for index, text in enumerate(texts) if snippet in text]
            # A word or two of the furniture may well stand in the article too.
            if len(found) == 1 and (label or len(snippet) > min(25, len(texts[found[0]]) / 4)):
                labels[found[0]] = label, 1
    inside = [index for index, (label, _) in labels.items() if label]
    if not inside:
        return
    paths = {blocks[index]["path"] for index in inside}
    containers = {blocks[index]["container"] for index in inside}
    outside = [index for index, (label, _) in labels.items() if not label]
    start = max((index for index in outside if index < min(inside)), default=-1)
    end = min((index for index in outside if index > max(inside)), default=len(blocks))
    guesses = {}
    for index, block in enumerate(blocks):
        alike = block["path"] in paths or block["container"] in containers
        if index in labels:
            yield block["evidence"], *labels[index]
        elif alike and min(inside) < index < max(inside):
            guesses[index] = True
        elif not alike and not start < index < end:
            guesses[index] = False
    for index, label in guesses.items():
        like_it = sum(other == label for other in guesses.values())
        yield blocks[index]["evidence"], label, min(0.25, 2 / like_it)


def examples_of(page: marked.Page, blocks: Sequence[Json]) -> Iterator[Example]:
    return _by_snippets(page, blocks) if page.set == "mixed" else _by_article(page, blocks)


def made_up_examples(pages: Sequence[marked.Page], scratch: Path) -> Iterator[Example]:
    maker = Maker([page.article for page in pages], seed=1)
    made = {scratch / f"made-up-{number}.html": maker.page() for number in range(MADE_UP)}
    for path, (text, _) in made.items():
        path.write_text(text, encoding="utf-8")
    for (_, wanted), blocks in zip(made.values(), blocks_of(list(made)), strict=True):
        for block in blocks:
            yield block["evidence"], block["text"] in wanted, min(0.25, 1.5 / len(blocks))


def fit(examples: Sequence[Example]) -> HistGradientBoostingClassifier:
    evidence, labels, weights = (np.array(column) for column in zip(*examples, strict=True))
    columns = range(evidence.shape[1])
    return HistGradientBoostingClassifier(
        max_iter=TREES,
        max_depth=DEPTH,
        learning_rate=0.08,
        l2_regularization=3,
        max_features=0.25,
        max_bins=63,
        monotonic_cst=[(column in FOR) - (column in AGAINST) for column in columns],
        early_stopping=False,
        random_state=1,
    ).fit(evidence.astype(np.float32), labels, sample_weight=weights)


def _packed(nodes: NDArray[np.void], bias: float) -> bytes:
    """One tree, filled out to its whole depth."""
    leaves = 2**DEPTH
    at = [nodes[0], nodes[0]]  # Numbered from 1, level by level.
    for number in range(1, leaves):
        node = at[number]
        at += [node, node] if node["is_leaf"] else [nodes[node["left"]], nodes[node["right"]]]
    return struct.pack(
        f"<{leaves}B{2 * leaves}f",
        *(node["feature_idx"] for node in at[:leaves]),
        *(node["num_threshold"] for node in at[:leaves]),
        *(node["value"] + bias for node in at[leaves:]),
    )


def packed(model: HistGradientBoostingClassifier) -> bytes:
    # scikit-learn has no public view of these trees, which is why its version is pinned.
    bias = model._baseline_prediction.item() / TREES
    return b"".join(_packed(tree.nodes, bias) for (tree,) in model._predictors)


def main() -> int:
    options = marked.parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory(prefix="pith-bench-") as folder:
        pages = [page for page in marked.unpack(options.pages, Path(folder)) if not page.held_out]
        examples = list(made_up_examples(pages, Path(folder)))
        for page, blocks in zip(pages, blocks_of([page.path for page in pages]), strict=True):
            examples += examples_of(page, blocks)
    trees = packed(fit(examples))
    same = FILE.read_bytes() == trees
    print(f"{len(examples):,} blocks of {len(pages)} pages: {'the same' if same else 'changed'}")
    if options.write:
        FILE.write_bytes(trees)
    return int(not same and not options.write)


if __name__ == "__main__":
    sys.exit(main())
