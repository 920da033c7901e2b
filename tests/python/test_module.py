"""`import pith`, beside the client and the command line."""

import dataclasses
import io
import itertools
import json
import pickle
import random
import sys
import threading
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import pandas
import pyarrow
import pytest

import pith
from pith_client import Client
from pith_client import PithError as ClientError
from programs import ARTICLE, BUILD, EMOJI, Daemon, output_of, pithd

BUSES = [f"Bus {number} is late." for number in range(3000)]
PASSAGES = [{"id": n, "title": f"Part {n}", "text": p} for n, p in enumerate(ARTICLE.split("\n\n"))]
CALLS = [
    (PASSAGES, {"query": "what will it cost", "min_relevance": 0.05, "group_by_source": True}),
    (EMOJI, {}),
    ("", {}),
    (EMOJI, {"words": 30, "query": "what will it cost", "explain": True}),
    (ARTICLE, {"ratio": 0.4, "method": "nmf:rank=2", "explain": True, "title": "Fares"}),
    (ARTICLE, {"characters": 40, "model": "classic", "language": "en"}),
    (f"# Ferry\n\n## News\n\n{ARTICLE}", {"format": "markdown"}),
    (
        "WEBVTT\n\n00:07.000 --> 00:09.000\n<v Ann>The pier is shut today.\n",
        {"format": "transcript"},
    ),
    ({"id": 7, "documents": [{"id": "a", "text": "<p>Shut.</p>", "format": "html"}, EMOJI]}, {}),
]


def assert_same(ours: Any, message: Any) -> None:
    """That a result of the module has the fields of the API's message, and their values."""
    if isinstance(ours, list):
        for pair in zip(ours, message, strict=True):
            assert_same(*pair)
    elif dataclasses.is_dataclass(ours):
        fields = message.DESCRIPTOR.fields_by_name
        assert {field.name for field in dataclasses.fields(ours)} == set(fields)
        for name, field in fields.items():
            assert_same(getattr(ours, name), getattr(message, name))
            if field.has_presence:
                assert ours.HasField(name) == message.HasField(name)
    else:
        assert ours == message


@pytest.mark.parametrize(("text", "options"), CALLS)
def test_a_summary_equals_the_clients(client: Client, text: Any, options: Any) -> None:
    assert_same(pith.summarize(text, **options), client.summarize(text, **options))


def test_sentences_and_scores_equal_the_clients(client: Client) -> None:
    assert_same(pith.split(EMOJI), client.split(EMOJI))
    pair = ("Fares rose. The cats sat.", ["The cat sits. A fare rises.", "No."])
    for scoring in (
        {},
        {"mode": "perl", "stem": True, "stop_words": True, "combine": "best", "alpha": 0.2},
        {"mode": "rouge-score", "metrics": ["ROUGE-Lsum"], "split_summaries": True},
        {"limit_words": 3, "combine": "mean", "language": "fr", "stem": True},
        {"limit_bytes": 9},
    ):
        ours, theirs = pith.rouge(*pair, **scoring), client.rouge(*pair, **scoring)
        assert ours.keys() == theirs.keys()
        for metric, score in ours.items():
            assert_same(score, theirs[metric])


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (ARTICLE, {"method": "magic"}),
        (ARTICLE, {"sentences": 0}),
        (ARTICLE, {"ratio": float("nan")}),
        (ARTICLE, {"language": "?"}),
        ({"text": "One.", "documents": ["Two."]}, {}),
    ],
)
def test_an_error_equals_the_clients(client: Client, text: Any, options: Any) -> None:
    with pytest.raises(pith.PithError) as ours:
        pith.summarize(text, **options)
    with pytest.raises(ClientError) as theirs:
        client.summarize(text, **options)
    assert (ours.value.code.name, str(ours.value)) == (theirs.value.code.name, str(theirs.value))


def test_every_door_gives_the_same_bytes(client: Client) -> None:
    pieces = [*EMOJI.split(". "), "\n\n", "Цены растут. ", "渡轮明天停运。", '"', "1. ", "\t"]
    texts = ["".join(random.Random(seed).choices(pieces, k=seed)) for seed in range(60)]
    cases = [{"text": text, "query": "fares" * (i % 2)} for i, text in enumerate(texts)]
    module = [result.summary for result in pith.summarize_many(cases, words=25)]
    assert len(set(module)) > 20

    lines = "".join(f"{json.dumps(case)}\n" for case in cases)
    printed = output_of(BUILD / "pith", "summarize", "--words", 25, "--jsonl", "-", input=lines)
    assert [json.loads(line)["summary"] for line in printed.splitlines()] == module
    assert [result.summary for result in client.summarize_many(cases, words=25)] == module

    with pithd("--http", "127.0.0.1:0") as daemon:
        for case, summary in zip(cases, module, strict=True):
            connection = HTTPConnection(daemon.http)
            body = json.dumps(case | {"budget": {"words": 25}})
            connection.request("POST", "/v1/summarize", body, {"Content-Type": "application/json"})
            with closing(connection):
                assert json.load(connection.getresponse())["summary"] == summary


def test_many_come_in_order_from_lists_iterators_and_columns() -> None:
    chunked = pyarrow.chunked_array([BUSES[:7], BUSES[7:]])
    frame, table = pandas.DataFrame({"text": BUSES}), pyarrow.table({"text": BUSES})
    for texts in (BUSES, itertools.cycle(BUSES), frame, frame["text"], chunked, table):
        results = itertools.islice(pith.summarize_many(texts), len(BUSES))
        assert [result.summary for result in results] == BUSES


def test_a_dict_sets_what_a_line_of_json_does(client: Client) -> None:
    question = {"documents": PASSAGES, "query": "What will the ferry cost?"}
    cases = [question, question | {"min_relevance": 1}, question | {"group_by_source": True}]
    lines = "".join(f"{json.dumps(case)}\n" for case in cases)
    printed = output_of(BUILD / "pith", "summarize", "--jsonl", "-", input=lines)
    expected = [json.loads(line)["summary"] for line in printed.splitlines()]
    assert len(set(expected)) == 3
    for summarize_many in (pith.summarize_many, client.summarize_many):
        for given in (cases, pandas.DataFrame(cases)):
            assert [result.summary for result in summarize_many(given)] == expected
    assert pith.summarize(pandas.DataFrame(cases).iloc[2]).summary == expected[2]


def test_passages_may_be_a_table_or_a_column() -> None:
    options = {"query": "What will the ferry cost?", "group_by_source": True}
    expected = pith.summarize(PASSAGES, **options)
    table = pyarrow.Table.from_pylist(PASSAGES)
    for passages in (table, table.to_pandas(), table.to_struct_array()):
        assert pith.summarize(passages, **options) == expected
    expected = pith.summarize(ARTICLE.split("\n\n"), **options)
    for passages in (table["text"], table.to_pandas()["text"]):
        assert pith.summarize(passages, **options) == expected
    with pytest.raises(TypeError, match="StringIO"):  # Its lines are not passages.
        pith.summarize(io.StringIO(ARTICLE))


def test_a_repeated_column_is_refused_only_if_it_is_read() -> None:
    row = ["One.", "Two.", "Three."]
    [result] = pith.summarize_many(pandas.DataFrame([row], columns=["x", "text", "x"]))
    assert result.summary == "Two."
    with pytest.raises(ValueError, match='several columns "text"'):
        pith.summarize_many(pandas.DataFrame([row], columns=["x", "text", "text"]))


def test_a_bad_text_among_many_spoils_no_other() -> None:
    texts = ["One.", None, "\ud800", {"text": "Fine.", "budget": {"words": 0}}, "Two."]
    results = list(pith.summarize_many(texts, return_errors=True))
    assert [isinstance(result, pith.PithError) for result in results] == [0, 1, 1, 1, 0]
    assert results[-1].summary == "Two."
    with pytest.raises(pith.PithError, match=r"^texts\[3001\]: .*NoneType"):
        list(pith.summarize_many(BUSES + texts))
    with pytest.raises(pith.PithError, match="magic"):
        pith.summarize_many([], method="magic", return_errors=True)


def test_python_runs_while_a_text_is_summarized() -> None:
    """With switching turned off, only a call that releases the lock lets another thread run."""
    book, ran, go = " ".join(BUSES * 30), threading.Event(), threading.Event()
    pith.summarize("")
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e3)
    try:
        go.set()
        assert any(pith.summarize(book) and ran.is_set() for _ in range(100))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_a_forked_child_works_and_its_results_come_back() -> None:
    script = f"""
import multiprocessing, pith
def many(texts): return list(pith.summarize_many(texts))
texts = {BUSES[:9]}
expected = many(texts)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(many, [texts]).get(120) == expected)
"""
    assert output_of(sys.executable, "-c", script) == "True\n"
    assert not pickle.loads(pickle.dumps(pith.split("One.")[0])).HasField("time")
    assert str(pickle.loads(pickle.dumps(pith.PithError(3, "why")))) == "why"


def test_a_reranker_has_its_say_in_the_calling_thread() -> None:
    options = {"query": "When do the buses run?", "sentences": 1}
    text = "Buses run at six. Buses run to the pier. Buses run on gas."
    usual = pith.summarize(text, **options).summary
    asked = []

    def rerank(pairs: list[tuple[str, str]]) -> Any:
        asked.append((threading.get_ident(), {question for question, _ in pairs}))
        return pandas.Series([-9.0 if usual in sentence else 9.0 for _, sentence in pairs]).values

    assert pith.summarize(text, rerank=rerank, **options).summary not in (usual, "")
    [result] = pith.summarize_many([text], rerank=rerank, **options)
    assert result.summary != usual
    assert asked == [(threading.get_ident(), {options["query"]})] * 2

    with pytest.raises(ZeroDivisionError):
        list(pith.summarize_many([text, text], rerank=lambda pairs: [1 / 0], **options))
    with pytest.raises(pith.PithError, match="rerank"):
        pith.summarize(text, rerank=lambda pairs: [1], **options)


def test_tokens_are_counted_as_the_daemon_counts_them(tmp_path: Path) -> None:
    file = tmp_path / "bytes.tiktoken"  # Each byte is a token.
    file.write_text("".join(f"{b64encode(bytes([n])).decode()} {n}\n" for n in range(256)))
    ours = pith.summarize(EMOJI, tokens=250, tokenizer=file)
    assert 150 < len(ours.summary.encode()) <= 250
    with pithd("--tokenizer", f"bytes={file}") as daemon, Client(daemon.address) as client:
        assert_same(ours, client.summarize(EMOJI, tokens=250, tokenizer="bytes"))
        row = {"text": EMOJI, "budget": {"tokens": 250}}
        assert_same([ours], list(client.summarize_many([row], tokenizer="bytes")))
    assert list(pith.summarize_many([row], tokenizer=file)) == [ours]
    with pytest.raises(pith.PithError, match="tokenizer"):
        pith.summarize(EMOJI, tokens=250)
    with pytest.raises(pith.PithError, match="cannot read the tokenizer"):
        pith.summarize(EMOJI, tokens=250, tokenizer=tmp_path / "absent.json")


def test_an_exported_model_serves_until_its_file_changes(
    client: Client, daemon: Daemon, tmp_path: Path
) -> None:
    file = tmp_path / "our,ferries.pith"
    for name, kind in (("exported-1", "classic"), ("exported-2", "neural")):
        client.train(name, "ferry.train", kind=kind)
        daemon.pith("model", "export", name, file)
        ours, theirs = pith.summarize(ARTICLE, model=file), client.summarize(ARTICLE, model=name)
        assert (ours.model, ours.model_checksum) == ("our,ferries", theirs.model_checksum)
        assert_same(ours.sentences, theirs.sentences)
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(pith.PithError) as damaged:
        pith.summarize(ARTICLE, model=file)
    assert damaged.value.code == pith.StatusCode.INVALID_ARGUMENT
    with pytest.raises(pith.PithError, match=r"legal@prod"):
        pith.summarize(ARTICLE, model="legal@prod")
