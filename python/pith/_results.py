"""Results, with the names and meanings of the API's messages in summaries.proto and rouge.proto.

python/native/results.cc makes them, and depends on the order of their fields.
"""

from dataclasses import dataclass


class _Unknown(float):
    """Reads as 0, as a field of the API does when it is not set."""


UNKNOWN = _Unknown()


@dataclass(slots=True)
class Sentence:
    text: str
    """With white space folded, and without markup."""
    begin: int
    end: int
    """`begin` and `end` slice the string that it came from."""
    document: int
    """The place of that string among those given, from 0."""
    speaker: str
    section: str
    """The nearest heading above it."""
    page: int
    """From 1, or 0 in a text without pages."""
    time: float
    """Seconds into the recording."""
    document_id: str

    def HasField(self, name: str) -> bool:
        """Whether `time` or `relevance` is known. If not, it is 0."""
        return not isinstance(getattr(self, name), _Unknown)


@dataclass(slots=True)
class SummarySentence(Sentence):
    index: int
    """Its place among the sentences of its document, from 0."""
    score: float
    """Higher is better. The scale is the method's own."""
    rank: int
    """The order in which it was taken, from 1; or 0 if it is not in the summary."""
    truncated: bool
    relevance: float
    """With a query, the chance that it holds an answer."""


@dataclass(slots=True)
class Reason:
    name: str
    values: list[float]
    """One for each of the explanation's sentences."""


@dataclass(slots=True)
class Topic:
    weight: float
    terms: list[str]


@dataclass(slots=True)
class Explanation:
    sentences: list[SummarySentence]
    """Every sentence of the text."""
    reasons: list[Reason]
    topics: list[Topic]


@dataclass(slots=True)
class SummarizeResponse:
    id: str
    summary: str
    """The sentences, one a line."""
    method: str
    model: str
    sentences: list[SummarySentence]
    """In source order."""
    language: str
    model_checksum: str
    explanation: Explanation
    """Empty without `explain=True`."""

    def HasField(self, name: str) -> bool:
        """Whether there is an `explanation`."""
        return bool(getattr(self, name).sentences)


@dataclass(slots=True)
class Score:
    recall: float
    precision: float
    f: float
