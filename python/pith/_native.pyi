"""The library, as python/native exposes it. Texts are UTF-8, and enumerations are numbers."""

from collections.abc import Callable

from pith._errors import PithError
from pith._results import Sentence, SummarizeResponse

# A handle, the method, and the model's name and checksum.
type Summarizer = tuple[object, str, str, str]
# The text, title, format and id.
type Text = tuple[bytes, bytes, int, str]
type Request = tuple[
    Summarizer,
    str,  # id
    list[Text],
    int,  # The budget's unit,
    float,  # its amount,
    object,  # and its tokenizer or None.
    bytes,  # query
    bytes,  # language
    float,  # min_relevance
    bool,  # group_by_source
    Callable[[str, list[str]], list[float]] | None,  # rerank
    bool,  # explain
]

def summarizer(
    method: str, model: str, read_model: Callable[[str], tuple[str, bytes]], /
) -> Summarizer:
    """`read_model` gives the name and the bytes of a model that is not built in."""

def tokenizer(file: bytes, /) -> object: ...
def summarize(requests: list[Request], /) -> list[SummarizeResponse | PithError]: ...
def split(text: Text, language: bytes, /) -> list[Sentence]: ...
def rouge_options(
    mode: int,
    metrics: list[bytes],
    stem: bool,
    stop_words: bool,
    split_summaries: bool,
    limit_words: int,
    limit_bytes: int,
    combine: int,  # -1 for the mode's default.
    alpha: float,
    language: str,
    /,
) -> object: ...
def rouge(
    options: object, candidate: bytes, references: list[bytes], /
) -> list[tuple[float, float, float]]:
    """The precision, recall and F of each metric."""
