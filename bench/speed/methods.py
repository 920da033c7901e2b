"""Every method on articles, beside its namesake in sumy."""

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.report import duration, table, times
from bench.peers import sumy
from bench.speed import _times


def measure(corpora: Corpora) -> str:
    articles = inputs.articles(corpora)
    rows = []
    for method in _times.METHODS:
        pith = _times.pith(articles, method)
        row = [f"`{method}`", duration(pith), "–", "–"]
        if method in sumy.METHODS:
            peer = _times.sumy_method(articles, method)
            row[2:] = duration(peer), times(peer / pith)
        rows.append(row)
    return table(["Method", "Pith", "sumy", "Ratio"], rows)
