"""Many articles on one subject, in 100 words, with and without a query.

A cluster is a news article of a train part with its nearest neighbours. Their highlights (for
`bbc`, which has none, their first sentences) stand in for references, and the queries are made
from those by rule.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from bench.frame.corpora import Corpora, Json
from bench.frame.programs import Daemon
from bench.quality.protocol import gains, gains_table, import_cases

CLUSTERS = 40
SIZE = 18
WORDS = 100
TOPIC = (
    "Describe developments in the {} {} and {} around the world. What are the main causes and "
    "effects of {} {}? Include information on {} and the {} {}, and on the steps that people have "
    "taken to address {} {} in recent years."
)


def _gist(name: str, case: Json) -> str:
    if name == "bbc":
        return " ".join(re.split(r"(?<=\.)\s+", case["text"])[:2])
    return str(case["references"][0])


def _clusters(vectors: np.ndarray) -> Iterator[list[int]]:
    """The tightest first, and none that mostly repeats the others."""
    cosines = vectors @ vectors.T
    nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :SIZE]
    uses: Counter[int] = Counter()
    for seed in np.argsort(-np.take_along_axis(cosines, nearest, axis=1).sum(axis=1)):
        members = nearest[seed].tolist()
        if sum(uses[member] for member in members) < SIZE:
            uses.update(members)
            yield members


def _tasks(name: str, cases: Sequence[Json]) -> dict[str, list[Json]]:
    vectorizer = TfidfVectorizer(min_df=2, max_df=0.125, sublinear_tf=True, dtype=np.float32)
    vectors = vectorizer.fit_transform(case["text"] for case in cases).toarray()
    vocabulary = vectorizer.get_feature_names_out()
    chance = random.Random(1)
    tasks: dict[str, list[Json]] = {}
    for number, members in zip(range(CLUSTERS), _clusters(vectors), strict=False):
        chance.shuffle(members)
        documents = [{"text": cases[member]["text"]} for member in members]
        gists = [_gist(name, cases[member]) for member in members]
        wanted = "\n".join(chance.sample(gists, 3))
        telling = chance.sample(list(vocabulary[vectorizer.transform([wanted]).indices]), 4)
        shared = list(vocabulary[np.argsort(-vectors[members].sum(axis=0))[:6]])
        focused = {"documents": documents, "references": [wanted]}
        for task, case in {
            "10 articles, against the gists of 8 others": {
                "documents": documents[8:],
                "references": ["\n".join(gists[n : n + 2]) for n in range(0, 8, 2)],
            },
            "18 articles, against 3 of their gists": focused,
            "the same, with two keywords": focused | {"query": " ".join(telling[:2])},
            "the same, with a topic statement": focused
            | {"query": TOPIC.format(*chance.sample(telling + shared, 10))},
        }.items():
            tasks.setdefault(task, []).append({"id": str(number), **case})
    return tasks


def measure(pithd: Daemon, corpora: Corpora) -> str:
    rows = []
    for name in ("bbc", "cnndm"):
        for n, (task, cases) in enumerate(_tasks(name, corpora.cases(name, "train")).items()):
            corpus = import_cases(pithd, f"{name}-{n}", cases, WORDS)
            rows.append(gains(pithd, f"{name}: {task}", corpus, ["hmm", "nmf", "lexrank"]))
    return gains_table(["`default`", "`nmf`", "`lexrank`"], rows)
