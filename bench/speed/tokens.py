"""A budget in tokens beside an equally large one in words."""

import json

from huggingface_hub import hf_hub_download

from bench.frame.corpora import Corpora
from bench.frame.programs import Argument, output_of, program
from bench.frame.report import duration, table, times
from bench.tokens import MODELS


def measure(corpora: Corpora) -> str:
    rows = []
    for model in MODELS:
        file = hf_hub_download(model, "tokenizer.json")
        command = (program("bench_tokens"), "time", file, corpora.path("cnndm", "test"))
        load, words, tokens = _best(*command)
        _, warm_words, warm_tokens = _best(*command, corpora.path("cnndm", "train"))
        ratios = (tokens / words, warm_tokens / warm_words)
        rows.append([f"`{model}`", *map(duration, (load, words, tokens)), *map(times, ratios)])
    return table(["Tokenizer", "To load", "In words", "In tokens", "Ratio", "Ratio, warm"], rows)


def _best(*command: Argument) -> list[float]:
    runs = [json.loads(output_of(*command)) for _ in range(7)]
    return [min(run[key] for run in runs) for key in ("load", "words", "tokens")]
