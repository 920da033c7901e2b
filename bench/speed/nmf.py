"""The factorization beside scikit-learn's, from the same start: time and agreement."""

import itertools
import json
import statistics
import time
import warnings

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.decomposition import non_negative_factorization

from bench.frame import inputs
from bench.frame.corpora import Corpora, Json
from bench.frame.programs import output_of, program
from bench.frame.report import duration, table, times

# Speed is compared over many iterations, so that scikit-learn's setting up counts for little.
# Results are compared after fewer: later its entries underflow, and then it strays or gives NaN.
TIMED, COMPARED = 100, 10


def measure(corpora: Corpora) -> str:
    workloads = [
        inputs.Workload("first article", inputs.articles(corpora).texts[:100]),
        inputs.Workload("first book", inputs.books(corpora).texts[:1]),
    ]
    rows = [_row(workload, rank) for workload, rank in itertools.product(workloads, (3, 10))]
    return table(["Input", "Rank", "Pith", "scikit-learn", "Ratio", "Largest difference"], rows)


def _row(workload: inputs.Workload, rank: int) -> list[object]:
    runs = [_factorize(workload, rank, TIMED) for _ in range(3)]
    pith = min(statistics.fmean(case["seconds"] for case in cases) for cases in runs)
    peer = min(statistics.fmean(_repeat(case, rank, TIMED)[0] for case in cases) for cases in runs)
    compared = _factorize(workload, rank, COMPARED)
    difference = np.max([_repeat(case, rank, COMPARED)[1] for case in compared])
    label = workload.label.removeprefix("first ")
    return [label, rank, duration(pith), duration(peer), times(peer / pith), f"{difference:.0e}"]


def _factorize(workload: inputs.Workload, rank: int, iterations: int) -> list[Json]:
    lines = output_of(program("bench_nmf"), workload.path, rank, iterations).splitlines()
    return [json.loads(line) for line in lines]


def _repeat(case: Json, rank: int, iterations: int) -> tuple[float, float]:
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
            sentences, h, terms, rank, init="custom", solver="mu", tol=0, max_iter=iterations
        )
    seconds = time.process_time() - start
    ours = np.reshape(case["result"]["h"], (-1, rank))
    return seconds, float(np.linalg.norm(ours - theirs) / np.linalg.norm(theirs))
