"""summarize, summarize_many and split."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import TYPE_CHECKING, Literal, get_args, overload

from pith import _fields, _files, _native
from pith._batches import Batch, Window, rows_of
from pith._errors import PithError, invalid_argument
from pith._fields import Fields, Format, Text, case_fields, option_fields, text_fields
from pith._results import (
    Sentence,
    SummarizeResponse,
    explanation_of,
    scored_sentences,
    sentence_of,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

Result = SummarizeResponse | PithError

_FORMATS = get_args(Format)
_UNITS = ("sentences", "words", "characters", "ratio", "tokens")  # As in pith::Budget.
# Small, so that a hundred articles keep several cores busy.
_BATCH_CHARACTERS = 32 << 10


class Options(_fields.Options, total=False):
    """Those of `pith_client`."""


def summarize(text: Text, **options: Unpack[Options]) -> SummarizeResponse:
    """The sentences that matter. Their `begin` and `end` slice `text`."""
    fields = option_fields(options, Options.__optional_keys__) | text_fields(text)
    summarizer = _summarizer(fields)
    [answer] = _native.summarize([_request(summarizer, fields)])
    if isinstance(answer, PithError):
        raise answer
    return _response(summarizer, fields, answer)


@overload
def summarize_many(
    texts: Iterable[Text],
    *,
    calls: int | None = ...,
    return_errors: Literal[False] = ...,
    **options: Unpack[Options],
) -> Iterator[SummarizeResponse]: ...
@overload
def summarize_many(
    texts: Iterable[Text],
    *,
    calls: int | None = ...,
    return_errors: bool,
    **options: Unpack[Options],
) -> Iterator[Result]: ...
def summarize_many(
    texts: Iterable[Text],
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

    def start(batch: Batch) -> Future[list[_native.Summary | PithError]]:
        requests = batch.convert(functools.partial(_request, summarizer))
        return _workers().submit(_native.summarize, requests)

    def collect(window: Window, rows: Iterable[object]) -> Iterator[Result]:
        with closing(window):
            for batch in window.batches(rows):
                answers = (
                    answer
                    if isinstance(answer, PithError)
                    else _response(summarizer, asked, answer)
                    for asked, answer in zip(batch.requests, batch.call.result(), strict=True)
                )
                yield from batch.results(answers, return_errors=return_errors)

    return collect(Window(start, calls or 4 * _cores(), fields, _BATCH_CHARACTERS), rows_of(texts))


def split(text: str, *, format: Format = "text", language: str = "") -> list[Sentence]:
    """Every sentence. Their `begin` and `end` slice `text`."""
    given = {"text": text, "format": format, "language": language}
    fields = case_fields(given, given)
    sentences = _native.split(_text(fields), fields.get("language", "").encode())
    return [sentence_of(sentence) for sentence in sentences]


def _summarizer(fields: Fields) -> _files.Summarizer:
    return _files.summarizer(fields.get("method", ""), fields.get("model", ""))


def _text(document: Fields, title: str = "", format: str = "text") -> _native.Text:
    return (
        document["text"].encode(),
        (document.get("title") or title).encode(),
        _FORMATS.index(document.get("format", format)),
    )


def _request(summarizer: _files.Summarizer, fields: Fields) -> _native.Request:
    if documents := fields.get("documents"):
        if fields.get("text"):
            raise invalid_argument("both text and documents are set; give only one of them")
        title, format = fields.get("title", ""), fields.get("format", "text")
        texts = [_text(document, title, format) for document in documents]
    else:
        texts = [_text({"text": ""} | fields)]
    [(unit, amount)] = fields.get("budget", {"sentences": 3}).items()
    return (
        summarizer.handle,
        texts,
        _UNITS.index(unit),
        amount,
        fields.get("query", "").encode(),
        fields.get("language", "").encode(),
        fields.get("explain", False),
    )


def _response(
    summarizer: _files.Summarizer, fields: Fields, summary: _native.Summary
) -> SummarizeResponse:
    text, language, sentences, explanation = summary
    ids = [document.get("id", "") for document in fields.get("documents", ())] or [""]
    return SummarizeResponse(
        fields.get("id", ""),
        text,
        summarizer.method,
        summarizer.model,
        scored_sentences(sentences, ids),
        language,
        summarizer.model_checksum,
        explanation_of(explanation, ids),
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0))


@functools.cache
def _workers() -> ThreadPoolExecutor:
    """They outlive a call, since each thread keeps a cache of the words that it has met."""
    return ThreadPoolExecutor(_cores(), "pith")


os.register_at_fork(after_in_child=_workers.cache_clear)  # A child has none of the threads.
