"""Python's values as the fields of a request, checked and in one spelling.

The packages `pith` and `pith_client` share this file, so it imports neither.
"""

import numbers
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike, fspath
from typing import Any, Literal, TypedDict, get_args

from ._tables import Tabular, is_list, is_row, is_table, plain, rows_of

# In the order of the enumerations in include/pith, whose numbers `pith` takes from their places.
Format = Literal["text", "markdown", "html", "mail", "transcript", "whole_html"]
Mode = Literal["unicode", "perl", "rouge-score"]
Combine = Literal["pooled", "best", "mean"]

Text = str | Sequence[str | Mapping[str, Any]] | Tabular | Mapping[str, Any]
"""One text; several, for one summary of them all; or a dict like a line of `--jsonl`."""

Fields = dict[str, Any]


class Limit(TypedDict, total=False):
    """At most one of these."""

    sentences: int
    words: int
    characters: int
    ratio: float
    tokens: int


class Options(Limit, total=False):
    """A budget, by default three sentences, and the fields of SummarizeRequest."""

    tokenizer: str | PathLike[str]
    """Which counts `tokens`."""
    method: str
    model: str | PathLike[str]
    title: str
    query: str
    min_relevance: float
    group_by_source: bool
    format: Format
    language: str
    explain: bool


class Scoring(TypedDict, total=False):
    """The fields of RougeOptions."""

    mode: Mode
    metrics: Sequence[str]
    stem: bool
    stop_words: bool
    split_summaries: bool
    limit_words: int
    limit_bytes: int
    combine: Combine
    alpha: float
    language: str


_LIMITS = Limit.__optional_keys__
REQUEST_KEYS = (
    *("id", "text", "documents", "title", "format", "language", "budget"),
    *("query", "min_relevance", "group_by_source"),
)
"""What a dict or a row may set, as a line of `--jsonl` may."""
_DOCUMENT_KEYS = ("id", "text", "title", "format")


def option_fields(options: Mapping[str, Any], known: frozenset[str]) -> Fields:
    """Keyword arguments as fields, with a key of Limit as `budget`."""
    if not known.issuperset(options):
        unknown = ", ".join(sorted(options.keys() - known))
        raise ValueError(f"there is no option {unknown}; choose from {', '.join(sorted(known))}")
    fields = _convert(options, options)
    if limit := {key: fields.pop(key) for key in _LIMITS.intersection(fields)}:
        if len(limit) > 1:
            raise TypeError(f"give only one of {', '.join(sorted(limit))}")
        fields["budget"] = limit
    return fields


def text_fields(text: Any) -> Fields:
    """The fields that a Text sets. They override those of the options."""
    if isinstance(text, str) or isinstance(text := plain(text), str):
        return {"text": text}
    if isinstance(text, Mapping) or is_row(text):
        return case_fields(text, REQUEST_KEYS)
    if is_list(text) or is_table(text):
        return {"documents": _documents("documents", text)}
    raise TypeError(f"the text must be a str, a list of them or a dict, not {_describe(text)}")


def case_fields(case: Any, keys: Iterable[str]) -> Fields:
    """Those of `keys` that a dict, or a row of pandas, has. It must have a text."""
    fields = _convert(case, keys)
    if "text" in fields or "documents" in fields:
        return fields
    if "text" in case:
        raise TypeError(f'"text" must be a str, not {_describe(case["text"])}')
    if "documents" in case:
        raise TypeError(f'"documents" must be a list, not {_describe(case["documents"])}')
    raise ValueError(f'there is no "text" among the keys {list(case.keys())}; rename one')


def strings(name: str, value: Any) -> list[str]:
    """One string stands for a list of one."""
    return [string(name, plain(item)) for item in (value if is_list(value) else [value])]


def _convert(values: Any, keys: Iterable[str]) -> Fields:
    return {
        key: _CONVERTERS[key](key, value) if key in _CONVERTERS else string(key, value)
        for key in keys
        # A limit of NaN is a mistake, and must not pass for the default.
        if (value := values.get(key)) is not None and (key in _LIMITS or not _is_missing(value))
    }


def _is_missing(value: object) -> bool:
    """Whether it is one of the ways in which pandas writes an empty cell."""
    if isinstance(value, str | int):
        return False
    if isinstance(value, numbers.Real):
        return value != value
    return type(value).__name__ in ("NAType", "NaTType")


def _describe(value: object) -> str:
    return "NaN" if isinstance(value, float) and value != value else type(value).__name__


def string(name: str, value: Any) -> str:
    """A number may stand for one. pandas makes 7 a 7.0 if its column has an empty cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and not _is_missing(value):
        return str(value).removesuffix(".0")
    return _text(name, value)


def _text(name: str, value: Any) -> str:
    """Offsets slice it, so nothing else may stand for it."""
    if isinstance(value, str):
        return value
    raise TypeError(f'"{name}" must be a str, not {_describe(value)}')


def _id(name: str, value: Any) -> str:
    return string(name, value) if isinstance(value, float) else str(value)


def _name_or_path(name: str, value: Any) -> str:
    return string(name, fspath(value) if isinstance(value, PathLike) else value)


def _integer(name: str, value: Any) -> int:
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else value
        if abs(number := operator.index(number)) < 2**31:
            return number
    except TypeError:
        raise TypeError(f'"{name}" must be a whole number, not {value!r:.40}') from None
    raise ValueError(f'"{name}" must be below 2^31, not {number}')


def _real(name: str, value: Any) -> float:
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError(f'"{name}" must be a number, not {value!r:.40}')


def _flag(name: str, value: Any) -> bool:
    if value in (True, False):
        return bool(value)
    raise TypeError(f'"{name}" must be True or False, not {value!r:.40}')


def _function(name: str, value: Any) -> Any:
    if callable(value):
        return value
    raise TypeError(f'"{name}" must be a function, not {_describe(value)}')


def constant(choice: str) -> str:
    """A choice such as "rouge-score", as it ends the name of an enumerator."""
    return choice.upper().replace("-", "_")


def _one_of(choices: tuple[str, ...], prefix: str) -> Callable[[str, Any], str]:
    """Also takes the name that the API's enumeration has, such as FORMAT_HTML for "html"."""
    by_constant = {constant(choice): choice for choice in choices}

    def convert(name: str, value: Any) -> str:
        if choice := by_constant.get(constant(str(value)).removeprefix(prefix)):
            return choice
        raise ValueError(f'"{name}" must be one of {", ".join(choices)}, not {value!r:.40}')

    return convert


def _budget(name: str, value: Any) -> Fields:
    if isinstance(value, Mapping) and value.get("tokenizer"):
        raise ValueError(f'"{name}" must not name a tokenizer; give it as the option `tokenizer`')
    # Arrow gives each row the keys of all rows, with None for those that it lacks.
    if isinstance(value, Mapping) and len(limit := _convert(value, _LIMITS)) == 1:
        return limit
    raise ValueError(f'"{name}" must be a dict with exactly one of {", ".join(sorted(_LIMITS))}')


def _documents(name: str, value: Any) -> list[Fields]:
    items = rows_of(value, _DOCUMENT_KEYS) if is_list(value) or is_table(value) else [value]
    return [
        case_fields(item, _DOCUMENT_KEYS)
        if isinstance(item, Mapping)
        else {"text": _text(f"{name}[{place}]", item)}
        for place, item in enumerate(map(plain, items))
    ]


# Any other field is a string.
_CONVERTERS: dict[str, Callable[[str, Any], Any]] = {
    "id": _id,
    "model": _name_or_path,
    "tokenizer": _name_or_path,
    "rerank": _function,
    "text": _text,
    "documents": _documents,
    "budget": _budget,
    "format": _one_of(get_args(Format), "FORMAT_"),
    "mode": _one_of(get_args(Mode), "ROUGE_MODE_"),
    "combine": _one_of(get_args(Combine), "COMBINE_"),
    **dict.fromkeys(("metrics", "references", "extract", "answers", "evidence"), strings),
    **dict.fromkeys(
        ("sentences", "words", "characters", "tokens", "limit_words", "limit_bytes"), _integer
    ),
    **dict.fromkeys(("ratio", "min_relevance", "alpha", "cut"), _real),
    **dict.fromkeys(("explain", "group_by_source", "stem", "stop_words", "split_summaries"), _flag),
}
