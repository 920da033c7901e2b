"""Finding a web page's article, beside trafilatura and Resiliparse."""

import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.frame.programs import program
from bench.frame.report import publish, table
from bench.pages import marked, peers, syntax

PAGE = "web.md"


def sentences_of(path: Path) -> str | None:
    """What `pith split` gives, or None if it refuses the page."""
    result = subprocess.run([program("pith"), "split", path], capture_output=True, check=False)
    if result.returncode != 0:
        return None
    return " ".join(line.split("\t")[-1] for line in result.stdout.decode().split("\n"))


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
        texts = {"Pith": [sentences_of(page.path) for page in pages]}
        for peer, extract in peers.EXTRACTORS.items():
            texts[peer] = [extract(peers.decode(page.path)) for page in pages]
        differing = syntax.differences(Path(folder))
    header = ("", "`mixed`", "held out", "`articles`", "held out", "Refused")
    rows = [(name, *scores(pages, found), found.count(None)) for name, found in texts.items()]
    publish(PAGE, "web", table(header, rows), write=options.write)
    agreement = f"The two differ on {len(differing)} of {syntax.PAGES:,} pages."
    publish(PAGE, "html5lib", agreement, write=options.write)


if __name__ == "__main__":
    main()
