"""Pith's HTML parser beside html5lib, on random markup."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

import html5lib

from bench.frame.programs import output_of, program

PAGES = 5000
UNSHOWN = {"script", "style", "title", "textarea"}
PIECES = (
    *("<", ">", "</", "/", "<!", "<?", "<!--", "-->", "--!>", "-", "<![CDATA[", "]]>", "<!doctype"),
    *("=", '"', "'", " ", " ", "\n", "a", "b", "é", "&", "&amp", "&not", "in;", "&#", "x41", ";"),
    *("<p", "<p>", "</p>", "<div ", "<div>", "</div>", "<li>", "<ul>", "</ul>", "<h1>", "</h2>"),
    *("<span>", "</span>", "<span hidden>", "<div hidden>", "<li hidden>", "<p hidden>", "<br>"),
    *("<script>", "</script>", "</SCRIPT ", "<style>", "</style>", "<title>", "</title>"),
)


def _shown(element: Element) -> Iterator[str]:
    if not isinstance(element.tag, str) or element.tag in UNSHOWN or "hidden" in element.attrib:
        return
    yield element.text or ""
    for child in element:
        yield from _shown(child)
        yield child.tail or ""


def differences(scratch: Path) -> list[str]:
    """The pages in which the two find other visible characters."""
    draw = random.Random(1)
    pages = {scratch / f"{n}.html": "".join(draw.choices(PIECES, k=25)) for n in range(PAGES)}
    for path, page in pages.items():
        path.write_text(page, encoding="utf-8")
    lines = output_of(program("bench_web"), "text", *pages).split("\n")[:-1]
    differing = []
    for page, line in zip(pages.values(), lines, strict=True):
        theirs = "".join(_shown(html5lib.parse(page, namespaceHTMLElements=False)))
        if "".join(json.loads(line).split()) != "".join(theirs.split()):
            differing.append(page)
    return differing
