"""How good the summaries are, through Evaluate: the tables of docs/results/quality.md."""

from bench.frame.tables import publish_tables
from bench.quality import clusters, models, peers

publish_tables(
    __doc__,
    "quality.md",
    {
        "unseen": models.unseen,
        "default": models.default,
        "news": models.news,
        "trained": models.trained,
        "left-out": models.left_out,
        "clusters": clusters.measure,
        "peers": peers.measure,
    },
)
