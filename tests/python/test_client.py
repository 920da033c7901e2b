import asyncio
import inspect
import itertools
import json
import pickle
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import grpc
import pandas
import pytest
from google.protobuf.any_pb2 import Any

from pith_client import AsyncClient, Client, PithError
from programs import ARTICLE, EMOJI, Daemon, cases, output_of, pithd, run_the_manual

BUSES = [f"Bus {number} is late." for number in range(3000)]


@contextmanager
def mock_daemon(handler: grpc.GenericRpcHandler) -> Iterator[str]:
    server = grpc.server(ThreadPoolExecutor(1), [handler])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"127.0.0.1:{port}"
    finally:
        server.stop(None)


def test_offsets_slice_the_python_string(client: Client) -> None:
    sentences = [*client.summarize(EMOJI, sentences=2).sentences, *client.split(EMOJI)]
    assert len(sentences) == 2 + 12
    assert [EMOJI[s.begin : s.end] for s in sentences] == [s.text for s in sentences]


def test_options_mean_what_the_flags_do(client: Client, daemon: Daemon) -> None:
    page = f"<p>{ARTICLE}</p>"
    flags = ("--format", "html", "--words", 30, "--query", "fares", "--method", "nmf")
    summary = client.summarize(page, format="html", words=30, query="fares", method="nmf").summary
    assert f"{summary}\n" == daemon.pith("summarize", *flags, input=page)


def test_several_texts_give_one_summary(client: Client) -> None:
    sentences = client.summarize(["The bridge is shut.", "Buses take the coast road."]).sentences
    assert [sentence.document for sentence in sentences] == [0, 1]


def test_a_wrong_call_is_never_taken_for_a_default(client: Client) -> None:
    with pytest.raises(PithError, match="magic") as refusal:
        client.summarize(ARTICLE, method="magic")
    assert refusal.value.code == grpc.StatusCode.INVALID_ARGUMENT
    with pytest.raises(PithError, match="sentences"):
        client.summarize(ARTICLE, sentences=0)
    with pytest.raises(TypeError, match="only one"):
        client.summarize(ARTICLE, sentences=1, words=9)
    with pytest.raises(ValueError, match="wrods"):
        client.summarize(ARTICLE, wrods=9)
    with pytest.raises(TypeError, match="NoneType"):
        client.summarize(None)
    with pytest.raises(TypeError, match="many texts"):
        next(client.summarize_many(ARTICLE))
    with pytest.raises(TypeError, match="tsl"):
        Client(tsl=True)


def test_results_and_errors_cross_processes(client: Client) -> None:
    response = client.summarize(ARTICLE)
    assert pickle.loads(pickle.dumps(response)) == response
    assert str(pickle.loads(pickle.dumps(PithError(grpc.StatusCode.UNKNOWN, "why")))) == "why"


def test_many_come_in_order_from_an_endless_iterable(client: Client) -> None:
    results = itertools.islice(client.summarize_many(itertools.cycle(BUSES)), len(BUSES))
    assert [result.summary for result in results] == BUSES


def test_a_dicts_fields_override_the_options(client: Client) -> None:
    text = "<p>One is first. Two is next. Three is last.</p>"
    case = {"id": 7, "text": text, "format": "html", "budget": {"words": 6}, "model": "ignored"}
    [result] = client.summarize_many([case], method="lead", sentences=1)
    assert (result.id, result.summary) == ("7", "One is first.\nTwo is next.")


def test_a_bad_text_among_many_spoils_no_other(client: Client) -> None:
    no_budget = {"text": "Fine.", "budget": {"words": 0}}
    texts = ["One.", None, "\ud800", no_budget, "word " * 400_000, "Two."]
    results = list(client.summarize_many(texts, return_errors=True))
    assert [isinstance(result, PithError) for result in results] == [0, 1, 1, 1, 1, 0]
    assert results[-1].summary == "Two."
    with pytest.raises(PithError, match=r"^texts\[1\]: .*NoneType"):
        list(client.summarize_many(texts))


def test_a_table_gives_a_summary_of_each_row(client: Client) -> None:
    frame = pandas.DataFrame(
        {"id": [7, None], "title": [None, 1984], "text": ["One.", "Two."], "other": [[], {}]}
    )
    for table in (frame, frame.convert_dtypes(), frame.to_dict("records")):
        results = client.summarize_many(table)
        assert [(r.id, r.summary) for r in results] == [("7", "One."), ("", "Two.")]
    assert client.summarize(frame.iloc[0]).summary == "One."
    with pytest.raises(ValueError, match=r"no column \"text\" among \['body'\]"):
        client.summarize_many(pandas.DataFrame({"body": ["One."]}))
    with pytest.raises(TypeError, match="many texts"):
        client.summarize_many({"text": ["One."]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ({"text": float("nan")}, '"text" must be a str, not NaN'),
        ({"text": "One.", "title": ["A"]}, '"title" must be a str, not list'),
        ({"text": "One.", "format": "pdf"}, '"format" must be one of'),
        ({"text": "One.", "budget": {"words": "9"}}, '"words" must be a whole number'),
        ({"text": "One.", "budget": {"wrods": 9}}, '"budget" must be a dict with exactly one'),
        ({"documents": None}, '"documents" must be a list, not NoneType'),
        (["One.", None], '"documents[1]" must be a str, not NoneType'),
    ],
)
def test_a_bad_field_is_named(client: Client, text: object, message: str) -> None:
    [error] = client.summarize_many([text], return_errors=True)
    assert message in error.message


def test_documents_take_what_lines_of_json_do(client: Client) -> None:
    documents = [{"id": 1, "title": float("nan"), "text": "<p>One.</p>", "format": "html"}, "Two."]
    assert client.summarize({"documents": documents}).summary == "One.\nTwo."


def test_trains_promotes_and_evaluates(client: Client, daemon: Daemon) -> None:
    model = client.train("fares", "ferry.train", kind="classic", labels="oracle")
    client.set_alias(f"fares@{model.version}", "prod")
    assert client.summarize(ARTICLE, model="fares@prod").model == "fares@1"

    perfect = {str(case["id"]): case["references"] for case in cases(60)}
    systems = ["lead", "hmm:model=fares@prod", "file:perfect"]
    run = client.evaluate(
        "ferry.test",
        systems,
        predictions={"file:perfect": perfect},
        sentences=1,
        mode="rouge-score",
    )
    shown = json.loads(daemon.pith("run", "show", run.id, "--json"))
    assert shown["budget"]["sentences"] == 1
    assert shown["options"]["mode"] == "ROUGE_MODE_ROUGE_SCORE"

    table = client.results(run.id)
    assert len(table) == 15 * 3
    means = table.groupby("system")["rouge-2"].mean()
    assert means["file:perfect"] == 1
    assert means["lead"] == pytest.approx(run.systems[0].metrics["rouge-2"].f)


def test_scores_a_pair(client: Client) -> None:
    score = client.rouge("the cats sat", "the cat sat down", stem=True)["rouge-1"]
    assert (score.recall, score.precision) == (0.75, 1)


def test_an_import_whose_source_fails_stores_nothing(client: Client, daemon: Daemon) -> None:
    def source() -> Iterator[dict[str, object]]:
        yield from cases(1500)
        raise OSError("the disk is gone")

    with pytest.raises(OSError, match="disk is gone"):
        client.import_corpus("half", source(), words=20)
    assert "half" not in daemon.pith("corpus", "list")


def test_the_asyncio_form_gives_the_same(client: Client, daemon: Daemon) -> None:
    async def buses() -> AsyncIterator[str]:
        for bus in BUSES:
            yield bus

    async def check() -> None:
        async with AsyncClient(daemon.address) as awaited:
            assert await awaited.summarize(EMOJI) == client.summarize(EMOJI)
            for texts in (BUSES, buses()):
                assert [result.summary async for result in awaited.summarize_many(texts)] == BUSES
            assert (await awaited.import_corpus("awaited", cases(5))).cases == 5
            assert len(await awaited.results((await awaited.evaluate("awaited", "lead")).id)) == 5
            with pytest.raises(PithError, match="nothing"):
                await awaited.train("none", "nothing")

    asyncio.run(check())


def test_tls_and_tokens(tmp_path: Path) -> None:
    key, certificate, tokens = tmp_path / "key", tmp_path / "certificate", tmp_path / "tokens"
    subject = ("-subj", "/CN=pithd", "-addext", "subjectAltName=IP:127.0.0.1")
    output_of(
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        *subject,
        "-keyout",
        key,
        "-out",
        certificate,
    )
    token = "a-token-for-summaries"
    tokens.touch(0o600)
    tokens.write_text(f"summarize {token}\n")
    flags = ("--tls-cert", certificate, "--tls-key", key, "--tls-client-ca", certificate)
    mutual = {"tls_ca": certificate, "tls_cert": certificate, "tls_key": key}
    with pithd(*flags, "--tokens", tokens) as daemon:
        with Client(daemon.address, token=token, **mutual) as client:
            assert [result.summary for result in client.summarize_many(["One."])] == ["One."]
        with Client(daemon.address, **mutual) as client, pytest.raises(PithError) as refusal:
            client.summarize("One.")
        assert refusal.value.code == grpc.StatusCode.UNAUTHENTICATED
    with pytest.raises(ValueError, match="unencrypted"):
        Client(f"ipv4:{daemon.address}", token=token)


def test_only_a_call_that_stores_nothing_is_retried() -> None:
    arrived: list[str] = []

    class Flaky(grpc.GenericRpcHandler):
        """Loses the first two calls of each kind."""

        def service(self, details: grpc.HandlerCallDetails) -> grpc.RpcMethodHandler:
            arrived.append(details.method.rpartition("/")[2])

            def answer(_request: bytes, context: grpc.ServicerContext) -> bytes:
                if arrived.count(arrived[-1]) <= 2:
                    context.abort(grpc.StatusCode.UNAVAILABLE, "lost")
                return b""

            return grpc.unary_unary_rpc_method_handler(answer)

    with mock_daemon(Flaky()) as address, Client(address) as client:
        client.summarize("word " * 200_000)
        with pytest.raises(PithError, match="lost"):
            client.train("once", "only")
    assert arrived == ["Summarize"] * 3 + ["TrainHMM"]


def test_many_outlive_a_replica() -> None:
    with (
        pithd() as first,
        pithd() as second,
        Client(f"ipv4:{first.address},{second.address}") as client,
    ):
        summaries = []
        for result in client.summarize_many(BUSES * 10):
            summaries.append(result.summary)
            if len(summaries) == 10_000:
                first.process.kill()
    assert summaries == BUSES * 10


def test_a_frozen_replica_hangs_no_call() -> None:
    with (
        pithd() as frozen,
        pithd() as spared,
        Client(f"ipv4:{frozen.address},{spared.address}", timeout=200) as client,
    ):
        assert len(list(client.summarize_many(BUSES))) == len(BUSES)
        frozen.process.send_signal(signal.SIGSTOP)
        assert [result.summary for result in client.summarize_many(BUSES)] == BUSES


@pytest.mark.parametrize("overloaded", [False, True])
def test_overload_is_known_by_its_detail_and_not_its_words(overloaded: bool) -> None:
    def refuse(_request: bytes, context: grpc.ServicerContext) -> None:
        trailers = [("grpc-retry-pushback-ms", "-1")]  # So that gRPC does not retry.
        if overloaded:
            detail = Any(type_url="type.googleapis.com/google.rpc.RetryInfo").SerializeToString()
            trailers.append(("grpc-status-details-bin", b"\x1a%c%b" % (len(detail), detail)))
        context.set_trailing_metadata(trailers)
        context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, "larger than" if overloaded else "no")

    methods = {"BatchSummarize": grpc.unary_unary_rpc_method_handler(refuse)}
    with (
        mock_daemon(
            grpc.method_handlers_generic_handler("pith.v1.SummaryService", methods)
        ) as address,
        Client(address) as client,
    ):
        results = client.summarize_many(["word " * 100_000], return_errors=True)
        if overloaded:
            with pytest.raises(PithError) as refusal:
                next(results)
            assert refusal.value.overloaded
        else:
            assert not next(results).overloaded


def test_a_signature_may_name_pandas_without_importing_it(client: Client) -> None:
    assert "pandas.DataFrame" in str(inspect.signature(client.results))


def test_the_manual_runs(tmp_path: Path) -> None:
    run_the_manual(sys.executable, tmp_path)
