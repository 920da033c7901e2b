"""The package bm25s, with English stop words and stems."""

from collections.abc import Sequence

import bm25s
import Stemmer

_STEMMER = Stemmer.Stemmer("english")


def score(query: str, sentences: Sequence[str]) -> list[float]:
    options = {"stopwords": "en", "stemmer": _STEMMER, "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize(list(sentences), **options), show_progress=False)
    terms = bm25s.tokenize(query, return_ids=False, **options)[0]
    return list(index.get_scores(terms)) if terms else [0.0] * len(sentences)
