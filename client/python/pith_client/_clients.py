"""The client, in its two forms: blocking, and for asyncio."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from contextlib import closing
from types import ModuleType
from typing import Any, Literal, Self, Unpack, overload

import grpc

from pith_client import _operations
from pith_client._batches import Batch, Window
from pith_client._channel import Access, Connection
from pith_client._fields import REQUEST_KEYS, Options, Text
from pith_client._messages import (
    BATCH_CHARACTERS,
    Result,
    batch_answers,
    batch_request,
    summary_fields,
)
from pith_client._steps import Operation, await_, wait
from pith_client._tables import Tabular, rows_of
from pith_client.v1.summaries_pb2 import SummarizeResponse

DEFAULT_ADDRESS = "127.0.0.1:7484"


class _Methods[Channel, Texts, Summaries, Results]:
    _grpc: ModuleType = grpc

    def __init__(self, address: str = DEFAULT_ADDRESS, **access: Unpack[Access]) -> None:
        self._connection = Connection(self._grpc, address, access)
        self.channel: Channel = self._connection.channel
        """For the stubs of `pith_client.v1`, which have every call of the API."""

    summarize = Operation(_operations.summarize)
    split = Operation(_operations.split)
    rouge = Operation(_operations.rouge)
    import_corpus = Operation(_operations.import_corpus)
    split_corpus = Operation(_operations.split_corpus)
    train = Operation(_operations.train)
    set_alias = Operation(_operations.set_alias)
    evaluate = Operation(_operations.evaluate)
    results = Operation(_operations.results)

    @overload
    def summarize_many(
        self,
        texts: Texts,
        *,
        calls: int = ...,
        return_errors: Literal[False] = ...,
        **options: Unpack[Options],
    ) -> Summaries: ...
    @overload
    def summarize_many(
        self, texts: Texts, *, calls: int = ..., return_errors: bool, **options: Unpack[Options]
    ) -> Results: ...
    def summarize_many(
        self,
        texts: Texts,
        *,
        calls: int = 8,
        return_errors: bool = False,
        **options: Unpack[Options],
    ) -> Any:
        """A summary of each text, or of each row of a table, in order and in constant memory.

        Keeps `calls` batches under way, each of which takes one of the daemon's cores. With
        `return_errors`, a bad text gives a PithError in its place, and the rest go on.
        """
        method = self._connection.method("BatchSummarize")
        start = getattr(method, "future", method)  # In asyncio, every call is a future.
        window = Window(
            lambda batch: start(batch_request(batch), **self._connection.call_options),
            calls,
            summary_fields(options),
            BATCH_CHARACTERS,
        )
        return self._collect(window, rows_of(texts, REQUEST_KEYS), return_errors)

    def _collect(self, window: Window, texts: Any, return_errors: bool) -> Any:
        raise NotImplementedError


class Client(
    _Methods[grpc.Channel, Iterable[Text] | Tabular, Iterator[SummarizeResponse], Iterator[Result]]
):
    """Calls the daemon at HOST:PORT, unix:PATH or any other target of gRPC's.

    A name with several addresses spreads the calls over them. Calls that store nothing are tried
    five times while a daemon is away or overloaded. Threads may share a client.
    """

    def _collect(self, window: Window, texts: Any, return_errors: bool) -> Iterator[Result]:
        with closing(window):
            for batch in window.batches(texts):
                answers = batch_answers(batch, wait(batch.call.result))
                yield from batch.results(answers, return_errors=return_errors)

    def close(self) -> None:
        self.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(
    _Methods[
        grpc.aio.Channel,
        Iterable[Text] | Tabular | AsyncIterable[Text],
        AsyncIterator[SummarizeResponse],
        AsyncIterator[Result],
    ]
):
    """Client, for asyncio. Make it inside the loop that uses it."""

    _grpc = grpc.aio

    async def _collect(
        self, window: Window, texts: Any, return_errors: bool
    ) -> AsyncIterator[Result]:
        with closing(window):
            async for batch in _batches(window, texts):
                answers = batch_answers(batch, await await_(batch.call))
                for result in batch.results(answers, return_errors=return_errors):
                    yield result

    async def close(self) -> None:
        await self.channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


async def _batches(window: Window, texts: Any) -> AsyncIterator[Batch]:
    if isinstance(texts, AsyncIterable):
        async for text in texts:
            for batch in window.add(text):
                yield batch
        texts = ()
    for batch in window.batches(texts):
        yield batch
