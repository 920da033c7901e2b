"""Many texts as batch calls, and their answers as one result a text."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import grpc
from typing_extensions import Self

from pith_client._errors import PithError
from pith_client._requests import Options, Text, fill, template
from pith_client.v1.summaries_pb2 import (
    BatchSummarizeRequest,
    BatchSummarizeResponse,
    SummarizeRequest,
    SummarizeResponse,
)

Result = SummarizeResponse | PithError

# Enough to hide the cost of a call. A longer text goes alone.
_BATCH_SIZE = 256 << 10
_BATCH_TEXTS = 500


class Batch:
    def __init__(self) -> None:
        self.request = BatchSummarizeRequest()
        self.unsent: list[PithError | None] = []  # For each text, why it could not be sent.
        self.size = 0

    def has_room(self, size: int) -> bool:
        count = len(self.unsent)
        return count == 0 or (count < _BATCH_TEXTS and self.size + size <= _BATCH_SIZE)

    def add(self, base: SummarizeRequest, text: Text, size: int) -> None:
        self.size += size
        request = self.request.requests.add()
        request.CopyFrom(base)
        try:
            fill(request, text)
            self.unsent.append(None)
        except (TypeError, ValueError) as error:
            del self.request.requests[-1]
            self.unsent.append(PithError(grpc.StatusCode.INVALID_ARGUMENT, str(error)))

    def results(
        self, answer: BatchSummarizeResponse | PithError, *, return_errors: bool
    ) -> Iterator[Result]:
        sent = self._unpack(answer)
        for error in self.unsent:
            result = error or next(sent)
            if isinstance(result, PithError) and not return_errors:
                raise result
            yield result

    def _unpack(self, answer: BatchSummarizeResponse | PithError) -> Iterator[Result]:
        if isinstance(answer, PithError):
            # A text past the daemon's limits spoils no other.
            if self.size < _BATCH_SIZE or len(self.unsent) > 1 or not _too_large(answer):
                raise answer
            yield answer
            return
        for result in answer.results:
            yield PithError.of(result.error) if result.HasField("error") else result.response


def _too_large(error: PithError) -> bool:
    return error.code == grpc.StatusCode.INVALID_ARGUMENT or "larger than" in error.message


def _size(text: object) -> int:
    """Roughly, and of whatever a caller may pass."""
    if isinstance(text, str):
        return len(text)
    if isinstance(text, Mapping):
        return sum(map(_size, text.values()))
    return sum(map(_size, text)) if isinstance(text, list | tuple) else 0


class Window:
    """The batches under way, each with the call that `start` began. Leaving it cancels them."""

    def __init__(
        self,
        texts: object,
        start: Callable[[BatchSummarizeRequest], Any],
        calls: int,
        options: Options,
    ) -> None:
        if isinstance(texts, str):
            raise TypeError("summarize_many takes many texts; for one, use summarize")
        self._start, self._calls, self._template = start, calls, template(options)
        self._batch = Batch()
        self._sent: deque[tuple[Batch, Any]] = deque()

    def add(self, text: Text) -> list[tuple[Batch, Any]]:
        """Returns the oldest batch, to wait for, once the window is full."""
        size = _size(text)
        if not self._batch.has_room(size):
            self._send()
        self._batch.add(self._template, text, size)
        return [self._sent.popleft()] if len(self._sent) >= max(self._calls, 1) else []

    def drain(self) -> Iterator[tuple[Batch, Any]]:
        if self._batch.unsent:
            self._send()
        while self._sent:
            yield self._sent.popleft()

    def _send(self) -> None:
        self._sent.append((self._batch, self._start(self._batch.request)))
        self._batch = Batch()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for _batch, call in self._sent:
            call.cancel()
