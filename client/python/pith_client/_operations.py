"""What the clients do, as the generators that `_steps` describes."""

# Some annotations name what is not imported, and inspect.signature would evaluate them.
from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Unpack

from pith_client._errors import PithError
from pith_client._fields import (
    Format,
    Limit,
    Options,
    Scoring,
    Text,
    case_fields,
    option_fields,
    string,
    strings,
    text_fields,
)
from pith_client._messages import message, summary_fields
from pith_client._steps import Steps
from pith_client._tables import Tabular, rows_of
from pith_client.v1 import corpora_pb2, evaluation_pb2, models_pb2, rouge_pb2, summaries_pb2

if TYPE_CHECKING:
    import pandas


class Evaluating(Limit, Scoring, total=False):
    tokenizer: str
    cut: float
    """In place of a budget, cuts each text to this fraction: 10 is a tenth."""


def summarize(text: Text, **options: Unpack[Options]) -> Steps[summaries_pb2.SummarizeResponse]:
    """The sentences that matter. Their `begin` and `end` slice `text`."""
    request = message(summaries_pb2.SummarizeRequest, summary_fields(options) | text_fields(text))
    response: summaries_pb2.SummarizeResponse = yield "Summarize", request
    return response


def split(
    text: str, *, format: Format = "text", language: str = ""
) -> Steps[list[summaries_pb2.Sentence]]:
    """Every sentence. Their `begin` and `end` slice `text`."""
    given = {"text": text, "format": format, "language": language}
    fields = case_fields(given, given) | {"offset_unit": "code_points"}
    return list((yield "Split", message(summaries_pb2.SplitRequest, fields)).sentences)


def rouge(
    candidate: str, references: str | Sequence[str], **scoring: Unpack[Scoring]
) -> Steps[dict[str, rouge_pb2.Score]]:
    """The scores of one summary, by metric."""
    pair = evaluation_pb2.Pair(
        candidate=string("candidate", candidate), references=strings("references", references)
    )
    options = message(rouge_pb2.RougeOptions, option_fields(scoring, Scoring.__optional_keys__))
    request = evaluation_pb2.ScorePairsRequest(options=options, pairs=[pair])
    result = (yield "ScorePairs", request).results[0]
    if result.HasField("error"):
        raise PithError.of(result.error)
    return dict(result.response.metrics)


def import_corpus(
    name: str, cases: Iterable[Mapping[str, Any]] | Tabular, *, words: int | None = None
) -> Steps[corpora_pb2.Corpus]:
    """Stores a corpus, all or nothing. A case has `text`, `references` and so on."""
    faults: list[Exception] = []

    def stream() -> Iterator[corpora_pb2.ImportCorpusRequest]:
        try:
            yield from _import_requests(name, cases, words)
        except Exception as fault:  # gRPC would hide it. Without a commit, the call fails.
            faults.append(fault)

    try:
        corpus: corpora_pb2.Corpus = (yield "ImportCorpus", stream()).corpus
    except PithError:
        if faults:
            raise faults[0] from None
        raise
    return corpus


def _import_requests(
    name: str, cases: Iterable[Mapping[str, Any]] | Tabular, words: int | None
) -> Iterator[corpora_pb2.ImportCorpusRequest]:
    request, case = corpora_pb2.ImportCorpusRequest, corpora_pb2.Case
    yield request(header=request.Header(name=name, words=words))
    batch, size, count = request.Batch(), 0, 0
    keys = case.DESCRIPTOR.fields_by_name
    for given in rows_of(cases, keys):
        batch.cases.append(message(case, case_fields(given, keys)))
        size += batch.cases[-1].ByteSize()
        count += 1
        if size > 1 << 20 or len(batch.cases) == 1000:
            yield request(batch=batch)
            batch, size = request.Batch(), 0
    yield request(batch=batch)
    yield request(commit=request.Commit(cases=count))


def split_corpus(
    name: str, *, test: float = 0.2, seed: int = 0
) -> Steps[tuple[corpora_pb2.Corpus, corpora_pb2.Corpus]]:
    """Deals a corpus into NAME.train and NAME.test."""
    parts = yield (
        "SplitCorpus",
        corpora_pb2.SplitCorpusRequest(name=name, test_share=test, seed=seed),
    )
    return parts.train, parts.test


def train(
    name: str,
    corpora: str | Sequence[str],
    *,
    kind: Literal["neural", "classic"] | None = None,
    labels: Literal["extract", "oracle"] | None = None,
    words: int | None = None,
) -> Steps[models_pb2.ModelVersion]:
    """Trains the next version of a model on stored corpora, and waits for it."""
    fields = {
        "name": name,
        "corpora": strings("corpora", corpora),
        "kind": kind,
        "labels": labels,
        "words": words,
    }
    request = message(models_pb2.TrainHMMRequest, fields)
    model: models_pb2.ModelVersion = (yield "TrainHMM", request).model
    return model


def set_alias(model: str, alias: str) -> Steps[models_pb2.SetAliasResponse]:
    """Points an alias such as "prod" at a version such as "legal@2"."""
    response: models_pb2.SetAliasResponse = yield (
        "SetAlias",
        models_pb2.SetAliasRequest(model=model, alias=alias),
    )
    return response


def evaluate(
    corpus: str,
    systems: str | Sequence[str],
    *,
    predictions: Mapping[str, Mapping[str, str]] | None = None,
    **options: Unpack[Evaluating],
) -> Steps[evaluation_pb2.Run]:
    """Scores systems on a stored corpus, by default at its own word budget, and waits for the run.

    `predictions` holds outside summaries by case id, for each system named "file:ANYTHING".
    """
    fields = option_fields(options, Evaluating.__optional_keys__)
    scoring = {key: fields.pop(key) for key in Scoring.__optional_keys__.intersection(fields)}
    fields |= {"corpus": corpus, "systems": strings("systems", systems)}
    request = message(evaluation_pb2.EvaluateRequest, fields)
    request.options.CopyFrom(message(rouge_pb2.RougeOptions, scoring))
    for system, summaries in (predictions or {}).items():
        request.predictions[system].summaries.update(summaries)
    run: evaluation_pb2.Run = (yield "Evaluate", request).run
    return run


def results(run_id: str) -> Steps[pandas.DataFrame]:
    """A run as a table, with a row for each case and system.

    Its columns are `case`, `system`, `summary`, `words` and, for each metric, such as `rouge-1`
    (its F), `rouge-1 recall` and `rouge-1 precision`.
    """
    import pandas

    run = (yield "GetRun", evaluation_pb2.GetRunRequest(id=run_id)).run
    request = evaluation_pb2.ListCaseResultsRequest(run=run_id, page_size=1000)
    rows: list[dict[str, object]] = []
    while True:
        page = yield "ListCaseResults", request
        for case in page.results:
            rows += _rows(run, case)
        if not page.next_page_token:
            return pandas.DataFrame(rows)
        request.page_token = page.next_page_token


def _rows(run: evaluation_pb2.Run, case: evaluation_pb2.CaseResult) -> Iterator[dict[str, object]]:
    for system, scored in zip(run.systems, case.systems, strict=True):
        row = {
            "case": case.id,
            "system": system.system,
            "summary": scored.summary,
            "words": scored.words,
        }
        for metric, score in zip(run.options.metrics, scored.scores, strict=True):
            row |= {
                metric: score.f,
                f"{metric} recall": score.recall,
                f"{metric} precision": score.precision,
            }
        yield row
