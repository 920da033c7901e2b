"""Makes the built-in word vectors from all-MiniLM-L6-v2, and says whether they are the same bytes.

With --write, replaces models/word-vectors.bin instead. engine/text/words/vectors.h has the layout.
"""

import subprocess
import sys

import numpy as np
import wordfreq
from numpy.typing import NDArray

from bench.frame.arguments import parser
from bench.frame.programs import ROOT, program
from bench.frame.report import keep
from bench.peers import minilm

WORDS = 60_000
WIDTH = 64
SCALE = 180  # The byte that stands for 1.


def common_words() -> list[str]:
    """The commonest English words, the commonest first."""
    words = wordfreq.iter_wordlist("en")
    return [word for word in words if word.isascii() and word.isalpha()][:WORDS]


def term_hashes(words: list[str]) -> NDArray[np.uint32]:
    """Words with one stem have one hash."""
    lines = subprocess.check_output(program("bench_terms"), input=" ".join(words), text=True)
    return np.array(lines.split(), np.uint32)


def encode(words: list[str], embeddings: NDArray[np.float32]) -> bytes:
    """A stem's vector is its words', weighted by the roots of their frequencies."""
    hashes, stem_of = np.unique(term_hashes(words), return_inverse=True)
    frequencies = np.array([wordfreq.word_frequency(word, "en") for word in words])
    vectors = np.zeros((len(hashes), embeddings.shape[1]))
    np.add.at(vectors, stem_of, np.sqrt(frequencies)[:, None] * embeddings)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

    vectors -= vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, : -WIDTH - 1 : -1]
    vectors = vectors @ (axes * np.sign(axes[0]))
    vectors *= SCALE / np.linalg.norm(vectors, axis=1, keepdims=True)

    order = np.argsort(-np.bincount(stem_of, frequencies), kind="stable")
    rows = np.vstack([np.zeros(WIDTH), vectors[order]]).round().clip(-127, 127)
    return bytes(rows.astype("i1").tobytes()) + hash_table(hashes[order].tolist())


def hash_table(hashes: list[int]) -> bytes:
    """Of the stems in the order of their rows. engine/text/words/vectors.h has the layout."""
    slots = np.zeros((1 << 16, 2), "<u2")
    for row, stem in enumerate(hashes, 1):
        at, low_bits = divmod(stem, 1 << 16)
        while slots[at, 1]:
            at = (at + 1) % len(slots)
        slots[at] = low_bits, row
    return bytes(slots.tobytes())


def main() -> int:
    arguments = parser(__doc__).parse_args()
    words = common_words()
    content = encode(words, minilm.embed(words))
    return keep(ROOT / "models" / "word-vectors.bin", content, write=arguments.write)


if __name__ == "__main__":
    sys.exit(main())
