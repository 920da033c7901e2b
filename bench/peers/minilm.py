"""A sentence-embedding summarizer on all-MiniLM-L6-v2: sentences near the text's mean embedding,
by maximal marginal relevance (Carbonell and Goldstein, 1998)."""

import functools
from collections.abc import Sequence

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
RELEVANCE = 0.7  # Against redundancy.


@functools.cache
def _model() -> tuple[Tokenizer, onnxruntime.InferenceSession]:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(128)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    weights = hf_hub_download(MODEL, "onnx/model.onnx")
    return tokenizer, onnxruntime.InferenceSession(weights, options)


def _embed(sentence: str) -> NDArray[np.float32]:
    tokenizer, session = _model()
    ids = np.array([tokenizer.encode(sentence).ids])
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    mean = session.run(None, inputs)[0][0].mean(axis=0)
    return np.asarray(mean / np.linalg.norm(mean))


def rank(sentences: Sequence[str]) -> list[int]:
    """The indices of the sentences, the best first."""
    vectors = np.stack([_embed(sentence) for sentence in sentences])
    centre = vectors.mean(axis=0)
    relevance = vectors @ centre / np.linalg.norm(centre)
    redundancy = np.zeros(len(sentences))
    order: list[int] = []
    for _ in sentences:
        order.append(int(np.argmax(RELEVANCE * relevance - (1 - RELEVANCE) * redundancy)))
        relevance[order[-1]] = -np.inf
        redundancy = np.maximum(redundancy, vectors @ vectors[order[-1]])
    return order
