"""summarize, summarize_many and split."""

import functools
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Literal, Unpack, get_args, overload

from pith import _fields, _files, _native
from pith._batches import Batch, Window
from pith._errors import PithError, invalid_argument
from pith._fields import REQUEST_KEYS, Fields, Format, Text, case_fields, option_fields, text_fields
from pith._results import Sentence, SummarizeResponse
from pith._tables import Tabular, rows_of

Result = SummarizeResponse | PithError

_FORMATS = get_args(Format)
_UNITS = ("sentences", "words", "characters", "ratio", "tokens")  # As in pith::Budget.
_THREE_SENTENCES = {"sentences": 3}
# Small, so that a hundred articles keep several cores busy.
_BATCH_CHARACTERS = 32 << 10


class Options(_fields.Options, total=False):
    """Those of `pith_client`, and one more."""

    rerank: Callable[[list[tuple[str, str]]], Iterable[float]]
    """Scores (query, sentence) pairs, as a cross-encoder does. Higher is a better answer."""


def summarize(text: Text, **options: Unpack[Options]) -> SummarizeResponse:
    """The sentences that matter. Their `begin` and `end` slice `text`."""
    fields = text_fields(text)
    if options:
        fields = option_fields(options, Options.__optional_keys__) | fields
    [result] = _native.summarize([_request(_summarizer(fields), _tokenizer(fields), fields)])
    if isinstance(result, PithError):
        raise result
    return result


@overload
def summarize_many(
    texts: Iterable[Text] | Tabular,
    *,
    calls: int | None = ...,
    return_errors: Literal[False] = ...,
    **options: Unpack[Options],
) -> Iterator[SummarizeResponse]: ...
@overload
def summarize_many(
    texts: Iterable[Text] | Tabular,
    *,
    calls: int | None = ...,
    return_errors: bool,
    **options: Unpack[Options],
) -> Iterator[Result]: ...
def summarize_many(
    texts: Iterable[Text] | Tabular,
    *,
    calls: int | None = None,
    return_errors: bool = False,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """A summary of each text, or of each row of a table, in order and in constant memory.

    Uses all cores, or at most `calls` of them. With `return_errors`, a bad text gives a PithError
    in its place, and the rest go on.
    """
    fields = option_fields(options, Options.__optional_keys__)
    summarizer = _summarizer(fields)
    tokenizer = _tokenizer(fields)

    def start(batch: Batch) -> Future[list[Result]]:
        requests = batch.convert(functools.partial(_request, summarizer, tokenizer))
        if "rerank" not in fields:
            return _workers().submit(_native.summarize, requests)
        done: Future[list[Result]] = Future()  # The caller's model may not be thread-safe.
        done.set_result(_native.summarize(requests))
        return done

    def collect(window: Window, rows: Iterable[object]) -> Iterator[Result]:
        with closing(window):
            for batch in window.batches(rows):
                yield from batch.results(batch.call.result(), return_errors=return_errors)

    calls = 1 if "rerank" in fields else calls or 4 * _cores()
    return collect(Window(start, calls, fields, _BATCH_CHARACTERS), rows_of(texts, REQUEST_KEYS))


def split(text: str, *, format: Format = "text", language: str = "") -> list[Sentence]:
    """Every sentence. Their `begin` and `end` slice `text`."""
    given = {"text": text, "format": format, "language": language}
    fields = case_fields(given, given)
    return _native.split(_text(fields, fields), fields.get("language", "").encode())


def _summarizer(fields: Fields) -> _native.Summarizer:
    return _files.summarizer(fields.get("method", ""), fields.get("model", ""))


def _tokenizer(fields: Fields) -> object:
    return _files.tokenizer(fields["tokenizer"]) if "tokenizer" in fields else None


def _text(document: Fields, request: Fields) -> _native.Text:
    """A document without a title or format has its request's."""
    return (
        document.get("text", "").encode(),
        (document.get("title") or request.get("title", "")).encode(),
        _FORMATS.index(document.get("format") or request.get("format", "text")),
        "" if document is request else document.get("id", ""),
    )


def _request(summarizer: _native.Summarizer, tokenizer: object, fields: Fields) -> _native.Request:
    get = fields.get
    if not (documents := get("documents")):
        texts = [_text(fields, fields)]
    elif get("text"):
        raise invalid_argument("both text and documents are set; give only one of them")
    else:
        texts = [_text(document, fields) for document in documents]
    [(unit, amount)] = get("budget", _THREE_SENTENCES).items()
    return (
        summarizer,
        get("id", ""),
        texts,
        _UNITS.index(unit),
        amount,
        tokenizer if unit == "tokens" else None,
        get("query", "").encode(),
        get("language", "").encode(),
        get("min_relevance", 0),
        get("group_by_source", False),
        functools.partial(_rerank, fields["rerank"]) if "rerank" in fields else None,
        get("explain", False),
    )


def _rerank(score: Callable[..., Iterable[float]], query: str, sentences: list[str]) -> list[float]:
    return [float(value) for value in score([(query, sentence) for sentence in sentences])]


def _cores() -> int:
    return len(os.sched_getaffinity(0))


@functools.cache
def _workers() -> ThreadPoolExecutor:
    """They outlive a call, since each thread keeps a cache of the words that it has met."""
    return ThreadPoolExecutor(_cores(), "pith")


os.register_at_fork(after_in_child=_workers.cache_clear)  # A child has none of the threads.
