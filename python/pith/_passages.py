"""What the LangChain and LlamaIndex adapters share."""

from collections.abc import Iterable, Mapping
from typing import Any

from pith._summaries import summarize


def compress(
    passages: Iterable[tuple[str, Mapping[str, Any]]], query: str, options: Mapping[str, Any]
) -> dict[int, str]:
    """The chosen sentences, one a line, by the place of each passage that has any.

    A passage is a text with its metadata. All of them share one budget.
    """
    documents = [
        {"text": text, "title": title if isinstance(title := metadata.get("title"), str) else ""}
        for text, metadata in passages
    ]
    lines: dict[int, list[str]] = {}
    for sentence in summarize(documents, **{**options, "query": query}).sentences:
        line = f"{sentence.speaker}: {sentence.text}" if sentence.speaker else sentence.text
        lines.setdefault(sentence.document, []).append(line)
    return {place: "\n".join(kept) for place, kept in lines.items()}
