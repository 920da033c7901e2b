"""How often the answer to a question is kept: the tables of docs/results/questions.md."""

from bench.frame.tables import publish_tables
from bench.questions import peers, relevance, sets

publish_tables(
    __doc__,
    "questions.md",
    {
        "sets": sets.measure,
        "peers": peers.measure,
        "calibration": relevance.calibration,
        "least": relevance.least,
        "left-out": sets.left_out,
    },
)
