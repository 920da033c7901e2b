"""Fields as the API's messages, and a batch's answer as one result a request."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import grpc
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from pith_client._batches import Batch
from pith_client._errors import PithError
from pith_client._fields import Fields, Options, constant, option_fields
from pith_client.v1.summaries_pb2 import BatchSummarizeRequest, SummarizeRequest, SummarizeResponse

Result = SummarizeResponse | PithError

BATCH_CHARACTERS = 256 << 10  # Enough to hide the cost of a call.


def message[M: Message](kind: type[M], fields: Fields) -> M:
    return kind(**_arguments(kind.DESCRIPTOR, fields))


def _arguments(kind: Any, fields: Fields) -> Fields:
    if "tokenizer" in fields:  # The API has it in the budget.
        fields = fields.copy()
        tokenizer = fields.pop("tokenizer")
        if "tokens" in fields.get("budget", ()):
            fields["budget"] = fields["budget"] | {"tokenizer": tokenizer}
    known = kind.fields_by_name
    return {name: _argument(known[name], value) for name, value in fields.items()}


def _argument(field: FieldDescriptor, value: Any) -> Any:
    if field.enum_type and isinstance(value, str):  # "html" is FORMAT_HTML.
        prefix = field.enum_type.values[0].name.removesuffix("UNSPECIFIED")
        return prefix + constant(value).removeprefix(prefix)
    if field.message_type and isinstance(value, list):
        return [_arguments(field.message_type, item) for item in value]
    return value


def summary_fields(options: Options) -> Fields:
    """Those of a SummarizeRequest without its text."""
    return option_fields(options, Options.__optional_keys__) | {"offset_unit": "code_points"}


def batch_request(batch: Batch) -> BatchSummarizeRequest:
    return BatchSummarizeRequest(requests=batch.convert(partial(message, SummarizeRequest)))


def batch_answers(batch: Batch, answer: Any) -> Iterator[Result]:
    """From the BatchSummarizeResponse, or from the PithError of the whole call."""
    if not isinstance(answer, PithError):
        for result in answer.results:
            yield PithError.of(result.error) if result.HasField("error") else result.response
        return
    # A text past the daemon's limits is alone in its batch, and spoils no other.
    too_large = answer.code == grpc.StatusCode.INVALID_ARGUMENT or (
        answer.code == grpc.StatusCode.RESOURCE_EXHAUSTED and not answer.overloaded
    )
    if not (too_large and len(batch.faults) == 1 and batch.characters >= BATCH_CHARACTERS):
        raise answer
    yield answer
