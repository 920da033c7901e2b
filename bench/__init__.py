"""Benchmarks beside peers, and the quality experiments. Start them with bench/run."""
