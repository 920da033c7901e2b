"""Python's values as the API's messages."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from google.protobuf.message import Message

from pith_client.v1.summaries_pb2 import OFFSET_UNIT_CODE_POINTS, Budget, Document, SummarizeRequest

Format = Literal["text", "markdown", "html"]

Text = str | Sequence[str] | Mapping[str, Any]
"""One text; several, for one summary of them all; or a dict like a line of `--jsonl`."""

_LINE_KEYS = ("id", "text", "documents", "title", "query", "format", "language", "budget")


class Limit(TypedDict, total=False):
    """At most one of these."""

    sentences: int
    words: int
    characters: int
    ratio: float


class Options(Limit, total=False):
    """A budget, by default three sentences, and the fields of SummarizeRequest."""

    method: str
    model: str
    title: str
    query: str
    format: Format
    language: str
    explain: bool


class Scoring(TypedDict, total=False):
    """The fields of RougeOptions."""

    mode: Literal["unicode", "perl", "rouge-score"]
    metrics: Sequence[str]
    stem: bool
    stop_words: bool
    limit_words: int
    limit_bytes: int
    combine: Literal["pooled", "best", "mean"]
    alpha: float
    language: str


class Evaluating(Limit, Scoring, total=False):
    pass


def fields_of(kind: type[Message], values: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments for `kind`, with "html" as FORMAT_HTML, and a Limit's key as `budget`."""
    fields = {key: value for key, value in values.items() if value is not None}
    limit = {
        key: fields.pop(key)
        for key in Limit.__optional_keys__
        if key in fields and key not in kind.DESCRIPTOR.fields_by_name
    }
    if len(limit) > 1:
        raise TypeError(f"give only one of {', '.join(sorted(limit))}")
    if limit:
        fields["budget"] = Budget(**limit)
    for name, field in kind.DESCRIPTOR.fields_by_name.items():
        if field.enum_type and isinstance(value := fields.get(name), str):
            prefix = field.enum_type.values[0].name.removesuffix("UNSPECIFIED")
            fields[name] = prefix + value.upper().replace("-", "_").removeprefix(prefix)
    return fields


def case_fields(
    kind: type[Message], case: Mapping[str, Any], keys: Iterable[str]
) -> dict[str, Any]:
    """Arguments for `kind`, from those of `keys` that a case has."""
    fields = fields_of(kind, {key: case.get(key) for key in keys})
    if "text" not in fields and "documents" not in fields:
        raise ValueError(f'a case has no "text" among its keys {list(case)}; rename one')
    for key, convert in (("id", str), ("references", names), ("extract", names)):
        if key in fields:
            fields[key] = convert(fields[key])
    return fields


def template(options: Options) -> SummarizeRequest:
    """A request without its text."""
    fields = fields_of(SummarizeRequest, options)
    return SummarizeRequest(offset_unit=OFFSET_UNIT_CODE_POINTS, **fields)


def fill(request: SummarizeRequest, text: Text) -> None:
    if isinstance(text, str):
        request.text = text
    elif isinstance(text, Mapping):
        request.MergeFrom(SummarizeRequest(**case_fields(SummarizeRequest, text, _LINE_KEYS)))
    elif isinstance(text, Sequence) and all(isinstance(part, str) for part in text):
        request.documents.extend(Document(text=part) for part in text)
    else:
        raise TypeError(
            f"the text must be a str, a list of them or a dict, not {type(text).__name__}"
        )


def names(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given
