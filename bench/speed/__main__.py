"""Time and memory of every feature, beside the peers: the figures of docs/results/figures.md."""

import importlib
import pkgutil

import bench.speed
from bench.frame import arguments
from bench.frame.report import publish
from bench.speed import _chart

TABLES = [part.name for part in pkgutil.iter_modules(bench.speed.__path__) if part.name[0] != "_"]
PARTS = [*TABLES, "chart"]


def main() -> None:
    flags = arguments.parser(__doc__)
    flags.add_argument("parts", nargs="*", metavar="PART", help=f"only these: {', '.join(PARTS)}")
    options = flags.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        flags.error(f"no part is named {', '.join(unknown)}; use {', '.join(PARTS)}")
    for name in options.parts or PARTS:
        if name in TABLES:
            markdown = importlib.import_module(f"bench.speed.{name}").measure(options.corpora)
            publish("figures.md", name, markdown, write=options.write)
        elif options.write:
            _chart.draw(options.corpora)


main()
