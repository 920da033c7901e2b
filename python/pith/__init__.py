"""Extractive summarization and ROUGE, in your own process.

    for sentence in pith.summarize(text, sentences=2).sentences:
        print(text[sentence.begin : sentence.end])

The options and results are named as those of `pith_client`, which calls a daemon.
"""

from pith._errors import PithError, StatusCode
from pith._fields import Scoring, Text
from pith._results import (
    Explanation,
    Reason,
    Score,
    Sentence,
    SummarizeResponse,
    SummarySentence,
    Topic,
)
from pith._rouge import rouge
from pith._summaries import Options, split, summarize, summarize_many

__all__ = [
    "Explanation",
    "Options",
    "PithError",
    "Reason",
    "Score",
    "Scoring",
    "Sentence",
    "StatusCode",
    "SummarizeResponse",
    "SummarySentence",
    "Text",
    "Topic",
    "rouge",
    "split",
    "summarize",
    "summarize_many",
]
