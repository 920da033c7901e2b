"""sumy's LexRank, TextRank and LSA, with its English stemmer and stop words."""

import functools
import warnings
from collections.abc import Sequence
from typing import Any

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

METHODS = {"lsa": LsaSummarizer, "lexrank": LexRankSummarizer, "textrank": TextRankSummarizer}

warnings.filterwarnings("ignore", module="sumy")


class _Tokenizer(Tokenizer):  # type: ignore[misc]
    """sumy's own, but with an untrained Punkt, which needs no download of NLTK's data."""

    def _get_sentence_tokenizer(self, language: str) -> object:
        return PunktSentenceTokenizer()

    def _get_word_tokenizer(self, language: str) -> object:
        return NLTKWordTokenizer()


_TOKENIZER = _Tokenizer("english")


@functools.cache
def _summarizer(method: str) -> Any:  # noqa: ANN401 - sumy has no annotations.
    summarizer = METHODS[method](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return summarizer


def summarize(method: str, text: str) -> list[str]:
    """Three sentences, from sumy's own splitting."""
    document = PlaintextParser.from_string(text, _TOKENIZER).document
    return [str(sentence) for sentence in _summarizer(method)(document, 3)]


def rank(method: str, sentences: Sequence[str]) -> list[int]:
    """The indices of the sentences, the best first."""
    order: list[int] = []

    def note_order(rated: list[Any]) -> list[Any]:
        order.extend(sentence.order for sentence in rated)
        return rated

    paragraph = Paragraph(Sentence(sentence, _TOKENIZER) for sentence in sentences)
    _summarizer(method)(ObjectDocumentModel([paragraph]), note_order)
    return order or list(range(len(sentences)))
