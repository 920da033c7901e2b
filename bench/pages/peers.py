"""The other tools that find a page's article."""

from collections.abc import Callable
from pathlib import Path

import trafilatura
from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str, detect_encoding

EXTRACTORS: dict[str, Callable[[str], str | None]] = {
    "trafilatura": lambda page: trafilatura.extract(page, include_comments=False),
    "Resiliparse": lambda page: extract_plain_text(page, main_content=True, alt_texts=False),
}


def decode(path: Path) -> str:
    page = path.read_bytes()
    return str(bytes_to_str(page, detect_encoding(page)))
