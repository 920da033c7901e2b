"""Results as Markdown, on standard output and in docs/results/."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from bench.frame.programs import ROOT

RESULTS = ROOT / "docs" / "results"


def table(header: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1) -> str:
    """The first `labels` columns are aligned left, and the rest right."""
    rule = ["---"] * labels + ["--:"] * (len(header) - labels)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, rule, *rows))


def duration(seconds: float) -> str:
    """To about three digits, in the unit that suits it."""
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{_digits(seconds * scale)} {unit}"


def times(ratio: float) -> str:
    return f"{_digits(ratio)}×"


def _digits(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.{1 if number >= 10 else 2}f}"


def publish(page: str, name: str, markdown: str, *, write: bool) -> None:
    """Prints a result. With `write`, also puts it into `page` of RESULTS, between the lines
    `<!-- bench: name -->` and `<!-- end -->`."""
    print(f"## {name}\n\n{markdown}\n", flush=True)
    if not write:
        return
    before, _, after = _around(page, name)
    (RESULTS / page).write_text(f"{before}\n{markdown}\n{after}", encoding="utf-8")


def keep(path: Path, content: bytes, *, write: bool) -> int:
    """Says whether a file has this content, or with `write` writes it. Returns an exit status."""
    same = path.read_bytes() == content
    print(f"{path.name}: {len(content):,} bytes, {'the same' if same else 'changed'}")
    if write:
        path.write_bytes(content)
    return int(not same and not write)


def published(page: str, name: str) -> str:
    """What `publish` last put there."""
    return _around(page, name)[1].strip()


def _around(page: str, name: str) -> tuple[str, str, str]:
    """The page up to the result, the result, and the rest."""
    start, end = f"<!-- bench: {name} -->", "<!-- end -->"
    before, _, rest = (RESULTS / page).read_text(encoding="utf-8").partition(start)
    result, found, after = rest.partition(end)
    if not found:
        raise LookupError(f"docs/results/{page} has no place for the result; add {start} and {end}")
    return before + start, result, end + after
