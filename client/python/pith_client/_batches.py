"""Many texts as batches, of which a few are under way at a time.

The packages `pith` and `pith_client` share this file, so it imports neither.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ._errors import PithError, invalid_argument
from ._fields import Fields, text_fields

_BATCH_TEXTS = 500


@dataclass
class Batch:
    first: int  # The place of its first text among all.
    requests: list[Fields] = field(default_factory=list)
    # For each text, why it has no request.
    faults: list[PithError | None] = field(default_factory=list)
    characters: int = 0
    call: Any = None  # A future, once the batch is under way.

    def convert[T](self, convert: Callable[[Fields], T]) -> list[T]:
        """What `convert` makes of each request. One that it refuses becomes a fault."""
        requests, converted = iter(self.requests), []
        self.requests = []
        for place, fault in enumerate(self.faults):
            if fault is None:
                try:
                    converted.append(convert(request := next(requests)))
                    self.requests.append(request)
                except (PithError, ValueError) as error:  # Such as half of a surrogate pair.
                    self.faults[place] = invalid_argument(str(error))
        return converted

    def results[T](
        self, answers: Iterable[T | PithError], *, return_errors: bool
    ) -> Iterator[T | PithError]:
        """One for each text, given an answer for each request."""
        answer = iter(answers)
        for place, fault in enumerate(self.faults, self.first):
            result = fault or next(answer)
            if isinstance(result, PithError) and not return_errors:
                raise PithError(result.code, f"texts[{place}]: {result}")
            yield result


class Window:
    """The batches under way, each with the future that `start` gave. `close` cancels them.

    A batch has at most `characters` of text, and a longer text goes alone.
    """

    def __init__(
        self, start: Callable[[Batch], Any], calls: int, options: Fields, characters: int
    ) -> None:
        self._characters = characters
        self._start, self._calls, self._options = start, max(calls, 1), options
        self._next = Batch(0)
        self._started: deque[Batch] = deque()

    def add(self, text: object) -> list[Batch]:
        """Returns the oldest batch, to wait for, once the window is full."""
        try:
            request = self._options | text_fields(text)
        except (TypeError, ValueError) as error:
            self._make_room(0).faults.append(invalid_argument(str(error)))
        else:
            size = len(request.get("text", ""))
            size += sum(len(document["text"]) for document in request.get("documents", ()))
            batch = self._make_room(size)
            batch.requests.append(request)
            batch.faults.append(None)
            batch.characters += size
        return [self._started.popleft()] if len(self._started) >= self._calls else []

    def drain(self) -> Iterator[Batch]:
        """The remaining batches, to wait for in turn."""
        if self._next.faults:
            self._send()
        while self._started:
            yield self._started.popleft()

    def batches(self, texts: Iterable[object]) -> Iterator[Batch]:
        """All of `add` and then `drain`."""
        for text in texts:
            yield from self.add(text)
        yield from self.drain()

    def close(self) -> None:
        for batch in self._started:
            batch.call.cancel()

    def _make_room(self, size: int) -> Batch:
        count = len(self._next.faults)
        if count == _BATCH_TEXTS or (count and self._next.characters + size > self._characters):
            self._send()
        return self._next

    def _send(self) -> None:
        self._next.call = self._start(self._next)
        self._started.append(self._next)
        self._next = Batch(self._next.first + len(self._next.faults))
