"""The same call as JSON over HTTP and over gRPC."""

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.inputs import Workload
from bench.frame.report import duration, table, times
from bench.speed.calls import time_calls


def measure(corpora: Corpora) -> str:
    sizes = (inputs.messages, inputs.articles, inputs.papers, inputs.books, inputs.shelf)
    header = ["Input", "gRPC", "HTTP", "HTTP over gRPC"]
    return table(header, (_row(size(corpora)) for size in sizes))


def _row(workload: Workload) -> list[str]:
    grpc, http = (time_calls(kind, workload)["summarize"] for kind in ("unary", "http"))
    return [workload.label, duration(grpc), duration(http), times(http / grpc)]
