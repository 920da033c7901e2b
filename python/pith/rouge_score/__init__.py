"""The RougeScorer of Google's package `rouge_score`, under its names and with its results."""

from pith.rouge_score import rouge_scorer, scoring
from pith.rouge_score.rouge_scorer import RougeScorer
from pith.rouge_score.scoring import Score

__all__ = ["RougeScorer", "Score", "rouge_scorer", "scoring"]
