"""Finding a web page's article, and the time it takes, beside trafilatura and Resiliparse."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import trafilatura
from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str, detect_encoding

from bench.frame.programs import output_of, program
from bench.frame.report import duration, publish, table, times
from bench.frame.timing import best
from bench.pages import marked, syntax

PAGE = "web.md"
PEERS: dict[str, Callable[[str], str | None]] = {
    "trafilatura": lambda page: trafilatura.extract(page, include_comments=False),
    "Resiliparse": lambda page: extract_plain_text(page, main_content=True, alt_texts=False),
}


def sentences_of(path: Path) -> str | None:
    """What `pith split` gives, or None if it refuses the page."""
    result = subprocess.run([program("pith"), "split", path], capture_output=True, check=False)
    if result.returncode != 0:
        return None
    return " ".join(line.split("\t")[-1] for line in result.stdout.decode().split("\n"))


def extract(peer: str, pages: Sequence[str]) -> tuple[list[str | None], float]:
    """Each page's text, and the processor's seconds for all."""
    start = time.process_time()
    texts = [PEERS[peer](page) for page in pages]
    return texts, time.process_time() - start


def scores(pages: Sequence[marked.Page], texts: Sequence[str | None]) -> Iterator[str]:
    for name in marked.SETS:
        pairs = zip(pages, texts, strict=True)
        results = [(page, text or "") for page, text in pairs if page.set == name]
        whole = marked.score(results)
        yield f"{whole.f:.3f} ({whole.precision:.2f}, {whole.recall:.2f})"
        yield f"{marked.score([result for result in results if result[0].held_out]).f:.3f}"


def main() -> None:
    options = marked.parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory(prefix="pith-bench-") as folder:
        pages = marked.unpack(options.pages, Path(folder))
        ours = [sentences_of(page.path) for page in pages]
        read = [page.path for page, text in zip(pages, ours, strict=True) if text is not None]
        seconds = best(lambda: float(output_of(program("bench_web"), "time", *read))) / len(read)
        rows = [("Pith", *scores(pages, ours), ours.count(None), duration(seconds), "")]
        raw = (page.path.read_bytes() for page in pages)
        sources = [bytes_to_str(page, detect_encoding(page)) for page in raw]
        for peer, runs in (("trafilatura", 1), ("Resiliparse", 5)):
            results = [extract(peer, sources) for _ in range(runs)]
            texts, theirs = results[0][0], min(result[1] for result in results) / len(pages)
            speed = duration(theirs), times(theirs / seconds)
            rows.append((peer, *scores(pages, texts), texts.count(None), *speed))
        differing = syntax.differences(Path(folder))
    header = ("", "`mixed`", "held out", "`articles`", "held out", "Refused", "A page", "Slower")
    publish(PAGE, "web", table(header, rows), write=options.write)
    agreement = f"The two differ on {len(differing)} of {syntax.PAGES:,} pages."
    publish(PAGE, "html5lib", agreement, write=options.write)


if __name__ == "__main__":
    main()
