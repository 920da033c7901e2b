import functools
import re
from collections.abc import Iterable
from typing import Protocol

from pith import _native
from pith._rouge import native_options
from pith._summaries import split
from pith.rouge_score.scoring import Score

# As Score._make, without a call of Python code.
_score_of = functools.partial(tuple.__new__, Score)


class Tokenizer(Protocol):
    def tokenize(self, text: str, /) -> Iterable[str]: ...


class RougeScorer:
    """Scores by `rouge_types`: "rouge1" to "rouge9", "rougeL" and "rougeLsum".

    For "rougeLsum" each line is a sentence, or with `split_summaries`, what Pith's sentence
    splitter finds. A `tokenizer` replaces the usual words, and the stemmer.
    """

    def __init__(
        self,
        rouge_types: Iterable[str],
        use_stemmer: bool = False,
        split_summaries: bool = False,
        tokenizer: Tokenizer | None = None,
    ) -> None:
        self.rouge_types = list(rouge_types)
        for name in self.rouge_types:
            if not re.fullmatch("rouge([1-9]|L|Lsum)", name):
                raise ValueError(f"unknown type {name!r}; use rouge1 to rouge9, rougeL, rougeLsum")
        self._tokenizer, self._split_summaries = tokenizer, split_summaries
        self._metrics = tuple(name.replace("rouge", "rouge-") for name in self.rouge_types)
        self._options = (self._metrics, "rouge-score", use_stemmer, split_summaries)

    def score(self, target: str | bytes, prediction: str | bytes) -> dict[str, Score]:
        return self.score_multi([target], prediction)

    def score_multi(
        self, targets: Iterable[str | bytes], prediction: str | bytes
    ) -> dict[str, Score]:
        """For each type, the score against the target that gives the best F."""
        candidate, *references = map(_encoded, (prediction, *targets))
        if self._tokenizer is None:
            scores = _native.rouge(native_options(*self._options), candidate, references)
        else:
            texts = [text.decode() for text in (candidate, *references)]
            scores = self._score_tokens(self._tokenizer, texts)
        return dict(zip(self.rouge_types, map(_score_of, scores), strict=True))

    def _score_tokens(
        self, tokenizer: Tokenizer, texts: list[str]
    ) -> list[tuple[float, float, float]]:
        """Writes each token as a number, which the library takes for one word."""
        numbers: dict[str, int] = {}

        def numbered(text: str) -> bytes:
            tokens = tokenizer.tokenize(text)
            return b" ".join(b"%d" % numbers.setdefault(token, len(numbers)) for token in tokens)

        whole = [numbered(text) for text in texts]
        scores = []
        for metric in self._metrics:
            given = whole
            if metric == "rouge-Lsum":
                given = [b"\n".join(map(numbered, self._sentences(text))) for text in texts]
            options = native_options((metric,), "rouge-score")
            scores += _native.rouge(options, given[0], given[1:])
        return scores

    def _sentences(self, text: str) -> list[str]:
        if not self._split_summaries:
            return [line for line in text.split("\n") if line]
        # Cut where each sentence begins, so that a dateline or a bullet is not lost.
        cuts = [sentence.begin for sentence in split(text.replace("\n", " "))[1:]]
        return [text[begin:end] for begin, end in zip([0, *cuts], [*cuts, None], strict=True)]


def _encoded(text: str | bytes) -> bytes:
    """Half of a surrogate pair parts words, as it does in `rouge_score`."""
    return text if isinstance(text, bytes) else text.encode(errors="replace")
