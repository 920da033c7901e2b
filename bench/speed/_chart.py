"""The chart of quality against speed. The gains are those that docs/results/quality.md gives."""

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.report import RESULTS, published
from bench.peers import sumy
from bench.speed import _times

CHART = RESULTS / "quality-speed.svg"
# The other methods would lie on top of nmf.
LABELS = {"hmm": "default", "hmm:model=classic": "classic", "lead": "lead", "nmf": "nmf"}
OFFSETS = {"classic": (-32, 6), "lead": (6, 5), "sumy lexrank": (6, -11)}  # These stand close.


def _mean_gains() -> dict[str, float]:
    rows = [line.strip("| ").split(" | ") for line in published("quality.md", "peers").splitlines()]
    means = next(row for row in rows if row[0] == "**Mean**")
    cells = zip(rows[0], means, strict=False)
    gains = {name.strip("`"): float(cell.partition("±")[0]) for name, cell in cells if "±" in cell}
    return {"lead": 0, **gains}


def draw(corpora: Corpora) -> None:
    articles = inputs.articles(corpora)
    gains = _mean_gains()
    ours = {method: _times.pith(articles, method) for method in LABELS}
    theirs = {f"sumy {method}": _times.sumy_method(articles, method) for method in sumy.METHODS}
    theirs["lede"] = _times.lede_crate(articles)

    figure = Figure(figsize=(7.5, 4), layout="constrained")
    axes = figure.subplots()
    for seconds, colour, family in ((ours, "#0b6bcb", "Pith"), (theirs, "#8a8a8a", "Peers")):
        points = {name: (1 / seconds[name], gains[name]) for name in seconds}
        axes.scatter(*zip(*points.values(), strict=True), color=colour, label=family, zorder=2)
        for name, point in points.items():
            label = LABELS.get(name, name)
            offset = OFFSETS.get(label, (6, -3))
            axes.annotate(label, point, offset, textcoords="offset points", color=colour, size=9)
    axes.axhline(0, color="#cccccc", linewidth=1, zorder=1)
    axes.set(xscale="log", xlabel="Articles a second on one core")
    axes.set(ylabel="ROUGE points above the first sentences")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.15)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "pith"}):
        figure.savefig(CHART, metadata={"Date": None})
