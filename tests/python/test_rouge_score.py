"""pith.rouge_score, against what Google's package gave."""

import json
import pickle
import re

import pytest

from pith.rouge_score import rouge_scorer
from programs import BUILD, ROOT, output_of


def golden(name: str) -> list[dict]:
    with (ROOT / "tests/engine/rouge/goldens" / name).open("rb") as lines:
        return [json.loads(line) for line in lines]


class Words:
    """Google's own tokenizer, without its stemmer."""

    def tokenize(self, text: str) -> list[str]:
        return re.findall("[a-z0-9]+", text.lower())


def test_every_score_equals_googles_to_the_last_bit() -> None:
    pairs = {pair["id"]: pair for pair in golden("pairs.jsonl")}
    expected = golden("rouge-score.jsonl")
    assert len(expected) > 600
    for line in expected:
        scorers = [rouge_scorer.RougeScorer(line["scores"], use_stemmer=line["stem"])]
        if not line["stem"]:
            scorers.append(rouge_scorer.RougeScorer(line["scores"], tokenizer=Words()))
        pair = pairs[line["id"]]
        for scorer in scorers:
            scores = scorer.score_multi(pair["references"], pair["candidate"])
            triples = {name: [s.recall, s.precision, s.fmeasure] for name, s in scores.items()}
            assert triples == line["scores"], line["id"]


def test_the_target_comes_first_and_precision_leads_the_tuple() -> None:
    scorer = pickle.loads(pickle.dumps(rouge_scorer.RougeScorer(["rouge1"])))
    assert scorer.score(b"a b c d", "a\ud83db")["rouge1"] == (1, 0.5, 2 / 3)
    with pytest.raises(ValueError, match="rougeW"):
        rouge_scorer.RougeScorer(["rougeW"])


@pytest.mark.parametrize("tokenizer", [None, Words()])
def test_split_summaries_finds_sentences_on_one_line(tokenizer: Words | None) -> None:
    pair = ("Dr. Lee left. Fares rise in May.", "Fares rise in May. Dr. Lee left.")
    scores = [
        rouge_scorer.RougeScorer(["rougeLsum"], split_summaries=split, tokenizer=tokenizer)
        .score(*pair)["rougeLsum"]
        .recall
        for split in (False, True)
    ]
    assert scores == [4 / 7, 1]

    line = json.dumps({"candidate": pair[1], "references": pair[0]})
    flags = ("--mode", "rouge-score", "--metric", "rouge-lsum", "--split-summaries")
    printed = output_of(BUILD / "pith", "rouge", *flags, "--jsonl", "-", input=line)
    assert json.loads(printed)["metrics"]["rouge-lsum"]["recall"] == 1
