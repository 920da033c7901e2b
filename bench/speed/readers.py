"""Time and memory of mail, transcripts, PDF and --each, on an input and on ten times as much."""

import functools
import itertools
import textwrap
from collections.abc import Callable, Sequence
from email.message import EmailMessage
from pathlib import Path

from bench.frame import inputs
from bench.frame.corpora import Corpora
from bench.frame.programs import install, program
from bench.frame.report import duration, table, times
from bench.frame.timing import best, peak_megabytes, run

SMALL = 100  # Articles.
NAMES = ("Ann Lund", "bo.ek", "Cy Roux")


def _mbox(texts: Sequence[str], path: Path) -> None:
    """Each message quotes the one before."""
    messages = []
    quote = ""
    for text, name in zip(texts, itertools.cycle(NAMES)):
        own = "\n".join(textwrap.fill(paragraph, 72) for paragraph in text.split("\n"))
        message = EmailMessage()
        message["From"], message["Subject"] = f"{name} <list@a.example>", "Re: The news"
        message.set_content(f"{own}\n\n-- \n{name}\n\n{quote}", cte="quoted-printable")
        messages.append(f"From list Mon Mar  3 09:13:55 2025\n{message}\n")
        quote = f"On 3 Mar 2025 at 09:13, {name} wrote:\n{textwrap.indent(own, '> ')}"
    path.write_text("".join(messages), encoding="utf-8")


def _web_vtt(texts: Sequence[str], path: Path) -> None:
    paragraphs = [paragraph for text in texts for paragraph in text.split("\n") if paragraph]
    cues = ["WEBVTT"]
    for paragraph, name in zip(paragraphs, itertools.cycle(NAMES)):
        for line in textwrap.wrap(paragraph, 80):
            time = f"{len(cues) // 3600:02}:{len(cues) // 60 % 60:02}:{len(cues) % 60:02}"
            cues.append(f"{time}.000 --> {time}.900\n{name}: {line}")
    path.write_text("\n\n".join(cues), encoding="utf-8")


def _pdf(texts: Sequence[str], path: Path) -> None:
    """Two columns of 60 lines a page, in Helvetica."""
    plain = "\n".join(texts).translate({ord(mark): f"\\{mark}" for mark in "\\()"})
    lines = [
        line
        for paragraph in plain.split("\n")
        for line in textwrap.wrap(paragraph, 55, break_long_words=False) or [""]
    ]
    columns = [
        " ".join(f"({line}) '" for line in lines[at : at + 60]) for at in range(0, len(lines), 60)
    ]
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    pages = range(0, len(columns), 2)
    kids = " ".join(f"{3 + at} 0 R" for at in pages)
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 600 800]/Resources{font}>>",
    ]
    for at in pages:
        content = " ".join(
            f"BT /F 9 Tf 11 TL {left} 730 Td {column} ET"
            for left, column in zip((40, 320), columns[at : at + 2], strict=False)
        )
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {4 + at} 0 R>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    parts = ["%PDF-1.4\n", *(f"{n} 0 obj{body}\nendobj\n" for n, body in enumerate(objects, 1))]
    *starts, end = itertools.accumulate(map(len, parts))
    rows = "".join(f"{start:010} 00000 n \n" for start in starts)
    parts.append(f"xref\n0 {len(parts)}\n0000000000 65535 f \n{rows}")
    parts.append(f"trailer<</Root 1 0 R/Size {len(objects) + 1}>>\nstartxref\n{end}\n%%EOF\n")
    path.write_bytes("".join(parts).encode("cp1252", "replace"))


def _folder(texts: Sequence[str], path: Path) -> None:
    path.mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (path / f"{number}.txt").write_text(text, encoding="utf-8")


Writer = Callable[[Sequence[str], Path], None]
KINDS: list[tuple[str, str, Writer, list[str]]] = [
    ("A thread in an mbox file", ".mbox", _mbox, []),
    ("A transcript in WebVTT", ".vtt", _web_vtt, []),
    ("A PDF file in two columns, with `pdftotext`", ".pdf", _pdf, []),
    ("A folder, with `--each`", "", _folder, ["--each"]),
]


def _seconds(*command: str | Path) -> float:
    return run(*command).processor


def measure(corpora: Corpora) -> str:
    install("poppler-utils")
    articles = inputs.articles(corpora).texts
    rows = []
    for name, extension, write, flags in KINDS:
        seconds, megabytes = [], []
        for count in (SMALL, 10 * SMALL):
            path = inputs.scratch() / f"readers-{count}{extension}"
            write(list(itertools.islice(itertools.cycle(articles), count)), path)
            command: list[str | Path] = [program("pith"), "summarize", *flags, path]
            seconds.append(best(functools.partial(_seconds, *command), 3))
            megabytes.append(peak_megabytes(*command))
        rows.append(
            [
                name,
                duration(seconds[0]),
                f"{duration(seconds[1])} ({times(seconds[1] / seconds[0])})",
                f"{megabytes[0]:.0f} MB",
                f"{megabytes[1]:.0f} MB ({times(megabytes[1] / megabytes[0])})",
            ]
        )
    sizes = [f"{SMALL} articles", f"{10 * SMALL:,} articles"]
    return table(["Input", *sizes, *(f"Memory, {size}" for size in sizes)], rows)
