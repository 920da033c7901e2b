"""The chart of quality against speed. `bench/run quality --write` records the gains for it."""

import json

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import ROOT
from bench.peers import sumy
from bench.speed import _times

GAINS = ROOT / "docs" / "gains.json"
CHART = ROOT / "docs" / "quality-speed.svg"
# The other methods would lie on top of nmf.
LABELS = {"hmm": "default", "hmm:model=classic": "classic", "lead": "lead", "nmf": "nmf"}


def draw(corpora: Corpora) -> None:
    articles = inputs.articles(corpora)
    gains = json.loads(GAINS.read_bytes())
    ours = {method: _times.pith(articles, method) for method in LABELS}
    theirs = {f"sumy {method}": _times.sumy_method(articles, method) for method in sumy.METHODS}
    theirs["lede"] = _times.lede_crate(articles)

    figure = Figure(figsize=(7.5, 4), layout="constrained")
    axes = figure.subplots()
    for seconds, colour, family in ((ours, "#0b6bcb", "Pith"), (theirs, "#8a8a8a", "Peers")):
        points = {name: (1 / seconds[name], gains[name]) for name in seconds if name in gains}
        axes.scatter(*zip(*points.values(), strict=True), color=colour, label=family, zorder=2)
        for name, point in points.items():
            label = LABELS.get(name, name)
            axes.annotate(label, point, (6, -3), textcoords="offset points", color=colour, size=9)
    axes.axhline(0, color="#cccccc", linewidth=1, zorder=1)
    axes.set(xscale="log", xlabel="Articles a second on one core")
    axes.set(ylabel="ROUGE points above the first sentences")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.15)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left", frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "pith"}):
        figure.savefig(CHART, metadata={"Date": None})
