"""What the speed benchmarks summarize. No text comes twice in one workload."""

import atexit
import functools
import html
import random
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.frame.corpora import Corpora, Part, text_of, write_lines
from bench.frame.programs import install

_SHORT = ("cnndm", "bbc", "newswriters", "usatoday-cnn", "gum", "aclsum")
_LONG = ("scisumm", "ectsum", "bva")
_SENTENCE_END = re.compile(r"[.!?]\s|。")
_PAGE = """<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>News</title>
<link rel="stylesheet" href="/site.css"><script>window.page = {{kind: "article"}};</script></head>
<body><nav><ul>{links}</ul></nav><main><article>{paragraphs}</article></main>
<footer><ul>{links}</ul></footer></body></html>"""


@dataclass(frozen=True, eq=False)
class Workload:
    name: str
    texts: Sequence[str]
    format: str = "text"

    @functools.cached_property
    def path(self) -> Path:
        """The texts as JSON Lines."""
        cases = (
            {"id": str(i), "text": text, "format": self.format} for i, text in enumerate(self.texts)
        )
        return write_lines(scratch() / f"{self.name}.jsonl", cases)

    @functools.cached_property
    def label(self) -> str:
        size = sum(len(text.encode()) for text in self.texts) / len(self.texts)
        unit, scale = ("MB", 1e6) if size >= 1e6 else ("kB", 1e3) if size >= 1e3 else ("B", 1)
        return f"{self.name}, {size / scale:.{1 if size < 10 * scale else 0}f} {unit}"


@functools.cache
def scratch() -> Path:
    """A folder that lasts as long as this process."""
    folder = tempfile.mkdtemp(prefix="pith-bench-")
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


@functools.cache
def articles(corpora: Corpora) -> Workload:
    """The real documents of 2 to 8 kB in the test parts, in a mixed order."""
    texts = [text for text in _texts(corpora, _SHORT, "test") if 2000 <= len(text.encode()) <= 8000]
    random.Random(0).shuffle(texts)
    return Workload("article", texts)


def messages(corpora: Corpora) -> Workload:
    return Workload("message", list(_pieces(_prose(corpora), 130))[:10_000])


def stream(corpora: Corpora) -> Workload:
    """Several times as many texts as there are articles, of their size."""
    return Workload("stream", list(_pieces(_prose(corpora), 3900)))


def notes(corpora: Corpora) -> Workload:
    return Workload("note", list(_pieces(_prose(corpora), 900))[:3_000])


def papers(corpora: Corpora) -> Workload:
    return Workload("paper", list(_pieces(shelf(corpora).texts[0], 99_800)))


def books(corpora: Corpora) -> Workload:
    return Workload("book", list(_pieces(shelf(corpora).texts[0], 999_000)))


def shelf(corpora: Corpora) -> Workload:
    """The papers and the books are this same text, in pieces."""
    return Workload("ten books", [next(_pieces(_prose(corpora), 10_000_000))])


def pages(corpora: Corpora) -> Workload:
    """The articles as web pages, with a head, menus and a footer."""
    links = "".join(f'<li><a href="/section/{i}">Section {i}</a></li>' for i in range(12))

    def page(text: str) -> str:
        paragraphs = "\n".join(f"<p>{html.escape(part)}</p>" for part in text.split("\n\n"))
        return _PAGE.format(links=links, paragraphs=paragraphs)

    return Workload("HTML page", [page(text) for text in articles(corpora).texts], "html")


def russian() -> Workload:
    """Debian's collection of Russian sayings, less the lines that part and sign them."""
    install("fortunes-ru")
    files = sorted(Path("/usr/share/games/fortunes/ru").glob("*.u8"))
    prose = "".join(file.read_text(encoding="utf-8") for file in files)
    return Workload("Russian", list(_pieces(re.sub(r"(?m)^(%|\s+--.*)$", "", prose), 2300)))


def chinese() -> Workload:
    """The paragraphs of the Debian Reference."""
    install("debian-reference-zh-cn")
    files = sorted(Path("/usr/share/debian-reference").glob("ch*.zh-cn.html"))
    markup = "".join(file.read_text(encoding="utf-8") for file in files)
    paragraphs = (re.sub("<.*?>", "", part) for part in re.findall("(?s)<p>(.*?)</p>", markup))
    prose = "\n\n".join(html.unescape(" ".join(part.split())) for part in paragraphs)
    return Workload("Chinese", list(_pieces(prose, 2000)))


def _texts(corpora: Corpora, names: Sequence[str], part: Part) -> list[str]:
    return [text_of(case) for name in names for case in corpora.cases(name, part)]


@functools.cache
def _prose(corpora: Corpora) -> str:
    """Documents end to end. The test parts hold 7 MB, so some of a train part follows."""
    return "\n\n".join(_texts(corpora, _LONG + _SHORT, "test") + _texts(corpora, _LONG, "train"))


def _pieces(prose: str, characters: int) -> Iterator[str]:
    """Each runs from that many characters on to the end of a sentence."""
    start = 0
    while end := _SENTENCE_END.search(prose, start + characters):
        yield prose[start : end.end()].strip()
        start = end.end()
