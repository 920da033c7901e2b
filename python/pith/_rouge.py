import functools
from collections.abc import Sequence
from typing import Unpack, get_args

from pith import _native
from pith._fields import Combine, Mode, Scoring, option_fields, string, strings
from pith._results import Score

_MODES = get_args(Mode)
_COMBINES = get_args(Combine)


def rouge(
    candidate: str, references: str | Sequence[str], **scoring: Unpack[Scoring]
) -> dict[str, Score]:
    """The scores of one summary, by metric."""
    fields = option_fields(scoring, Scoring.__optional_keys__)
    metrics = tuple(fields.pop("metrics", None) or ("rouge-1", "rouge-2", "rouge-l"))
    scores = _native.rouge(
        native_options(metrics, **fields),
        string("candidate", candidate).encode(),
        [reference.encode() for reference in strings("references", references)],
    )
    return {
        name.lower(): Score(recall, precision, f)
        for name, (precision, recall, f) in zip(metrics, scores, strict=True)
    }


@functools.lru_cache(maxsize=64)
def native_options(
    metrics: tuple[str, ...],
    mode: str = "unicode",
    stem: bool = False,
    split_summaries: bool = False,
    *,
    stop_words: bool = False,
    limit_words: int = 0,
    limit_bytes: int = 0,
    combine: str | None = None,
    alpha: float = 0.5,
    language: str = "",
) -> object:
    return _native.rouge_options(
        _MODES.index(mode),
        [name.encode() for name in metrics],
        stem,
        stop_words,
        split_summaries,
        limit_words,
        limit_bytes,
        _COMBINES.index(combine) if combine else -1,
        alpha,
        language or "en",
    )
