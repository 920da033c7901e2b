"""A benchmark whose parts each make one table, through a daemon of their own."""

from collections.abc import Callable, Mapping

from bench.frame import arguments
from bench.frame.corpora import Corpora
from bench.frame.programs import ROOM_TO_TRAIN, Daemon, daemon
from bench.frame.report import publish


def publish_tables(
    description: str | None, page: str, parts: Mapping[str, Callable[[Daemon, Corpora], str]]
) -> None:
    flags = arguments.parser(description)
    flags.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}")
    options = flags.parse_args()
    for name in options.parts or parts:
        with daemon(*ROOM_TO_TRAIN) as pithd:
            markdown = parts[name](pithd, options.corpora)
        publish(page, name, markdown, write=options.write)
