"""The cross-encoder ms-marco-MiniLM-L6-v2, which reads a question and a sentence together."""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
BATCH = 16


@functools.cache
def _model() -> tuple[Any, Any]:
    torch.set_num_threads(1)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()
    return AutoTokenizer.from_pretrained(MODEL), model


def score(query: str, sentences: Sequence[str]) -> list[float]:
    """Sentences of like length run together, so that little is padded."""
    tokenizer, model = _model()
    order = sorted(range(len(sentences)), key=lambda i: len(sentences[i]))
    scores = [0.0] * len(sentences)
    for start in range(0, len(order), BATCH):
        batch = order[start : start + BATCH]
        pairs = [(query, sentences[i]) for i in batch]
        inputs = tokenizer(pairs, padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            for i, logit in zip(batch, model(**inputs).logits[:, 0].tolist(), strict=True):
                scores[i] = logit
    return scores
