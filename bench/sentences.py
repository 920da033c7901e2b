"""Sentence ends, names and numbers, against two treebanks."""

from bench.frame.arguments import parser
from bench.frame.programs import output_of, program
from bench.frame.report import publish


def main() -> None:
    options = parser(__doc__).parse_args()
    table = output_of(program("bench_sentences"), options.corpora.folder, "test").strip()
    publish("sentences.md", "sentences", table, write=options.write)


if __name__ == "__main__":
    main()
