"""A sentence-embedding summarizer on all-MiniLM-L6-v2: sentences near the text's mean embedding,
by maximal marginal relevance (Carbonell and Goldstein, 1998)."""

import collections
import functools
from collections.abc import Sequence

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 128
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


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """A row of length 1 for each text. Texts of one length run together, so none is padded."""
    tokenizer, session = _model()
    by_length = collections.defaultdict(list)
    encodings = [tokenizer.encode(text).ids for text in texts]
    for index, encoding in enumerate(encodings):
        by_length[len(encoding)].append(index)
    means = np.zeros((len(texts), 384), np.float32)
    for indices in by_length.values():
        for start in range(0, len(indices), BATCH):
            batch = indices[start : start + BATCH]
            ids = np.array([encodings[index] for index in batch])
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            means[batch] = session.run(None, inputs)[0].mean(axis=1)
    return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True))


def rank(sentences: Sequence[str]) -> list[int]:
    """The indices of the sentences, the best first."""
    vectors = embed(sentences)
    centre = vectors.mean(axis=0)
    relevance = vectors @ centre / np.linalg.norm(centre)
    redundancy = np.zeros(len(sentences))
    order: list[int] = []
    for _ in sentences:
        order.append(int(np.argmax(RELEVANCE * relevance - (1 - RELEVANCE) * redundancy)))
        relevance[order[-1]] = -np.inf
        redundancy = np.maximum(redundancy, vectors @ vectors[order[-1]])
    return order


def score(query: str, sentences: Sequence[str]) -> list[float]:
    """Each sentence's cosine with the query."""
    vectors = embed([query, *sentences])
    return list(vectors[1:] @ vectors[0])
