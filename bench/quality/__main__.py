"""How good the summaries are, through Evaluate: the tables of docs/results/quality.md."""

from bench.frame import arguments
from bench.frame.programs import daemon
from bench.frame.report import publish
from bench.quality import clusters, models, peers

PARTS = {
    "default": models.default,
    "news": models.news,
    "trained": models.trained,
    "clusters": clusters.measure,
    "peers": peers.measure,
}


def main() -> None:
    flags = arguments.parser(__doc__)
    flags.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    options = flags.parse_args()
    for name in options.parts or PARTS:
        with daemon() as pithd:
            markdown = PARTS[name](pithd, options.corpora)
        publish("quality.md", name, markdown, write=options.write)


if __name__ == "__main__":
    main()
