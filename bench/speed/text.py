"""The time from bytes to sentences and terms."""

from bench.frame.corpora import Corpora
from bench.frame.programs import output_of, program


def measure(corpora: Corpora) -> str:
    return output_of(program("bench_text"), corpora.folder).strip()
