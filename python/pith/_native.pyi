"""The library, as python/native exposes it. Texts are UTF-8, and enumerations are numbers."""

from collections.abc import Callable
from typing import Any, TypeAlias

from pith._errors import PithError

# text, title, format
Text: TypeAlias = tuple[bytes, bytes, int]
# summarizer, texts, the budget's unit and amount, query, language, explain
Request: TypeAlias = tuple[Any, ...]
# text, begin, end, document, speaker, section, page, time
Sentence: TypeAlias = tuple[str, int, int, int, str, str, int, float | None]
# sentence, index, score, rank, truncated, relevance
Scored: TypeAlias = tuple[Sentence, int, float, int, bool, float | None]
# sentences, reasons, topics
Explanation: TypeAlias = tuple[
    list[Scored], list[tuple[str, list[float]]], list[tuple[float, list[str]]]
]
# text, language, sentences, explanation
Summary: TypeAlias = tuple[str, str, list[Scored], Explanation | None]
# The members of pith::RougeOptions, in their order. A `combine` of -1 is the default.
RougeOptions: TypeAlias = tuple[int, list[bytes], bool, bool, bool, int, int, int, float, str]

def summarizer(
    method: str, model: str, read_model: Callable[[str], tuple[str, bytes]], /
) -> tuple[object, str, str, str]:
    """A summarizer, its method, and its model's name and checksum.

    `read_model` gives the name and the bytes of a model that is not built in.
    """

def summarize(requests: list[Request], /) -> list[Summary | PithError]: ...
def split(text: Text, language: bytes, /) -> list[Sentence]: ...
def rouge(
    options: RougeOptions, candidate: bytes, references: list[bytes], /
) -> list[tuple[float, float, float]]:
    """The recall, precision and F of each metric."""
