"""Processor seconds for one document of a workload. Each is measured once in a run."""

import functools

import rapid_textrank

from bench.frame.inputs import Workload
from bench.frame.timing import jsonl_seconds, python_seconds
from bench.peers import lede, sumy

METHODS = (
    "hmm",
    "hmm:model=classic",
    "lead",
    "feature-sum",
    "nmf",
    "lsa",
    "rm",
    "mrp",
    "lgp",
    "lexrank",
    "textrank",
)


@functools.cache
def pith(workload: Workload, method: str) -> float:
    if method == "hmm" and workload.format == "text":
        return _default_and_crate(workload)[0]
    return jsonl_seconds(workload.path, "--method", method) / len(workload.texts)


def lede_crate(workload: Workload) -> float:
    return _default_and_crate(workload)[1]


@functools.cache
def _default_and_crate(workload: Workload) -> list[float]:
    """In turns, so that other load on the machine weighs on both alike."""
    path = workload.path
    rounds = [(jsonl_seconds(path, runs=1), lede.crate_seconds(path)) for _ in range(7)]
    return [min(seconds) / len(workload.texts) for seconds in zip(*rounds, strict=True)]


@functools.cache
def lede_package(workload: Workload) -> float:
    return python_seconds(lede.summarize, workload.texts, patience=1) / len(workload.texts)


@functools.cache
def rapid(workload: Workload) -> float:
    """rapid-textrank's package ranks a text's phrases, and stops short of choosing sentences."""
    ranker = rapid_textrank.BaseTextRank(top_n=10, language="en")
    return python_seconds(ranker.extract_keywords, workload.texts, patience=1) / len(workload.texts)


@functools.cache
def sumy_method(workload: Workload, method: str) -> float:
    summarize = functools.partial(sumy.summarize, method)
    return python_seconds(summarize, workload.texts, patience=3) / len(workload.texts)
