"""The factorization beside scikit-learn's, from the same start: time and agreement."""

import itertools
import json
import time
import warnings

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.decomposition import non_negative_factorization

from bench.frame import inputs
from bench.frame.corpora import Corpora, Json
from bench.frame.programs import output_of, program
from bench.frame.report import duration, table, times

ITERATIONS = 100


def measure(corpora: Corpora) -> str:
    workloads = [
        inputs.Workload("first articles", inputs.articles(corpora).texts[:100]),
        inputs.Workload("first book", inputs.books(corpora).texts[:1]),
    ]
    rows = [_compare(workload, rank) for workload, rank in itertools.product(workloads, (3, 10))]
    return table(["Input", "Rank", "Pith", "scikit-learn", "Ratio", "Largest difference"], rows)


def _compare(workload: inputs.Workload, rank: int) -> list[object]:
    command = (program("bench_nmf"), workload.path, rank, ITERATIONS)
    runs = [[json.loads(line) for line in output_of(*command).splitlines()] for _ in range(3)]
    pith = min(sum(case["seconds"] for case in cases) for cases in runs) / len(workload.texts)
    repeats = [[_repeat(case, rank) for case in cases] for cases in runs]
    peer = min(sum(seconds for seconds, _ in cases) for cases in repeats) / len(workload.texts)
    difference = max(difference for _, difference in repeats[0])
    label = workload.label.removeprefix("first ")
    return [label, rank, duration(pith), duration(peer), times(peer / pith), f"{difference:.0e}"]


def _repeat(case: Json, rank: int) -> tuple[float, float]:
    """scikit-learn's seconds, and how far its H is from Pith's, as a share of the norm.

    It updates its left factor first, so it gets the transpose. It also gets what suits it best:
    single precision, no columns for stop words, and a dense matrix where that is small."""
    matrix = case["matrix"]
    used = np.unique(matrix["columns"])
    sparse = csr_matrix((matrix["weights"], matrix["columns"], matrix["starts"]), dtype=np.float32)
    sentences = sparse[:, used] if sparse.shape[0] > 200 else sparse[:, used].toarray()
    w, h = (np.array(case["start"][name], np.float32).reshape(-1, rank) for name in "wh")
    terms = np.ascontiguousarray(w[used].T)

    start = time.process_time()
    with warnings.catch_warnings(action="ignore"):
        theirs, _, _ = non_negative_factorization(
            sentences, h, terms, rank, init="custom", solver="mu", tol=0, max_iter=ITERATIONS
        )
    seconds = time.process_time() - start
    ours = np.reshape(case["result"]["h"], (-1, rank))
    return seconds, float(np.linalg.norm(ours - theirs) / np.linalg.norm(theirs))
