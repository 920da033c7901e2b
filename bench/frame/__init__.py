"""What the benchmarks share: corpora, Pith's programs, timing and reports."""
