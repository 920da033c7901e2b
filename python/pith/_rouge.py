from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from pith import _native
from pith._fields import Combine, Fields, Mode, Scoring, option_fields, string, strings
from pith._results import Score

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MODES = get_args(Mode)
_COMBINES = get_args(Combine)


def rouge(
    candidate: str, references: str | Sequence[str], **scoring: Unpack[Scoring]
) -> dict[str, Score]:
    """The scores of one summary, by metric."""
    fields = option_fields(scoring, Scoring.__optional_keys__)
    metrics = fields.get("metrics") or ("rouge-1", "rouge-2", "rouge-l")
    scores = _native.rouge(
        native_options(metrics, fields),
        string("candidate", candidate).encode(),
        [reference.encode() for reference in strings("references", references)],
    )
    return {name.lower(): Score(*score) for name, score in zip(metrics, scores, strict=True)}


def native_options(metrics: Sequence[str], fields: Fields) -> _native.RougeOptions:
    return (
        _MODES.index(fields.get("mode", "unicode")),
        [name.encode() for name in metrics],
        fields.get("stem", False),
        fields.get("stop_words", False),
        fields.get("split_summaries", False),
        fields.get("limit_words", 0),
        fields.get("limit_bytes", 0),
        _COMBINES.index(fields["combine"]) if "combine" in fields else -1,
        fields.get("alpha", 0.5),
        fields.get("language") or "en",
    )
