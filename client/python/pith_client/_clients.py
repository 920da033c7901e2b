"""The two ways to wait for a call: by blocking, and with asyncio."""

import functools
from collections.abc import AsyncIterable, AsyncIterator, Callable, Coroutine, Iterable, Iterator
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, overload

import grpc
from typing_extensions import Self, Unpack

from pith_client import _operations
from pith_client._batches import Result, Window
from pith_client._channel import Access, Connection
from pith_client._errors import PithError
from pith_client._operations import Steps
from pith_client._requests import Options, Text
from pith_client.v1.summaries_pb2 import SummarizeResponse

P = ParamSpec("P")
T = TypeVar("T")

DEFAULT_ADDRESS = "127.0.0.1:7484"


def _resume(steps: Steps[T], answer: object) -> tuple[str, object]:
    return steps.throw(answer) if isinstance(answer, PithError) else steps.send(answer)


def _blocking(operation: Callable[P, Steps[T]]) -> Callable[Concatenate["Client", P], T]:
    @functools.wraps(operation)
    def method(client: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        steps, answer = operation(*args, **kwargs), None
        while True:
            try:
                name, request = _resume(steps, answer)
            except StopIteration as end:
                result: T = end.value
                return result
            answer = _wait(functools.partial(client._method(name), request, **client._options))

    return method


def _awaitable(
    operation: Callable[P, Steps[T]],
) -> Callable[Concatenate["AsyncClient", P], Coroutine[Any, Any, T]]:
    @functools.wraps(operation)
    async def method(client: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        steps, answer = operation(*args, **kwargs), None
        while True:
            try:
                name, request = _resume(steps, answer)
            except StopIteration as end:
                result: T = end.value
                return result
            answer = await _await(client._method(name)(request, **client._options))

    return method


def _wait(call: Callable[[], Any]) -> Any:
    """The response, or else the PithError."""
    try:
        return call()
    except grpc.RpcError as error:
        return PithError.of(error)


async def _await(call: Any) -> Any:
    try:
        return await call
    except grpc.RpcError as error:
        return PithError.of(error)


class Client:
    """Calls the daemon at HOST:PORT, unix:PATH or any other target of gRPC's.

    A name with several addresses spreads the calls over them. Calls that store nothing are tried
    five times while a daemon is away or overloaded. Threads may share a client.
    """

    def __init__(self, address: str = DEFAULT_ADDRESS, **access: Unpack[Access]) -> None:
        connection = Connection(grpc.insecure_channel, grpc.secure_channel, address, access)
        self.channel: grpc.Channel = connection.channel
        """For the stubs of `pith_client.v1`, which have every call of the API."""
        self._method, self._options = connection.method, connection.call_options

    summarize = _blocking(_operations.summarize)
    split = _blocking(_operations.split)
    rouge = _blocking(_operations.rouge)
    import_corpus = _blocking(_operations.import_corpus)
    split_corpus = _blocking(_operations.split_corpus)
    train = _blocking(_operations.train)
    set_alias = _blocking(_operations.set_alias)
    evaluate = _blocking(_operations.evaluate)
    results = _blocking(_operations.results)

    @overload
    def summarize_many(
        self,
        texts: Iterable[Text],
        *,
        calls: int = ...,
        return_errors: Literal[False] = ...,
        **options: Unpack[Options],
    ) -> Iterator[SummarizeResponse]: ...
    @overload
    def summarize_many(
        self,
        texts: Iterable[Text],
        *,
        calls: int = ...,
        return_errors: bool,
        **options: Unpack[Options],
    ) -> Iterator[Result]: ...
    def summarize_many(
        self,
        texts: Iterable[Text],
        *,
        calls: int = 8,
        return_errors: bool = False,
        **options: Unpack[Options],
    ) -> Iterator[Result]:
        """A summary of each text, in order and in constant memory.

        Keeps `calls` batches under way, each of which takes one of the daemon's cores. With
        `return_errors`, a bad text gives a PithError in its place, and the rest go on.
        """
        start = functools.partial(self._method("BatchSummarize").future, **self._options)
        with Window(texts, start, calls, options) as window:
            for text in texts:
                for batch, call in window.add(text):
                    yield from batch.results(_wait(call.result), return_errors=return_errors)
            for batch, call in window.drain():
                yield from batch.results(_wait(call.result), return_errors=return_errors)

    def close(self) -> None:
        self.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient:
    """Client, for asyncio. Make it inside the loop that uses it."""

    def __init__(self, address: str = DEFAULT_ADDRESS, **access: Unpack[Access]) -> None:
        connection = Connection(grpc.aio.insecure_channel, grpc.aio.secure_channel, address, access)
        self.channel: grpc.aio.Channel = connection.channel
        self._method, self._options = connection.method, connection.call_options

    summarize = _awaitable(_operations.summarize)
    split = _awaitable(_operations.split)
    rouge = _awaitable(_operations.rouge)
    import_corpus = _awaitable(_operations.import_corpus)
    split_corpus = _awaitable(_operations.split_corpus)
    train = _awaitable(_operations.train)
    set_alias = _awaitable(_operations.set_alias)
    evaluate = _awaitable(_operations.evaluate)
    results = _awaitable(_operations.results)

    @overload
    def summarize_many(
        self,
        texts: Iterable[Text] | AsyncIterable[Text],
        *,
        calls: int = ...,
        return_errors: Literal[False] = ...,
        **options: Unpack[Options],
    ) -> AsyncIterator[SummarizeResponse]: ...
    @overload
    def summarize_many(
        self,
        texts: Iterable[Text] | AsyncIterable[Text],
        *,
        calls: int = ...,
        return_errors: bool,
        **options: Unpack[Options],
    ) -> AsyncIterator[Result]: ...
    async def summarize_many(
        self,
        texts: Iterable[Text] | AsyncIterable[Text],
        *,
        calls: int = 8,
        return_errors: bool = False,
        **options: Unpack[Options],
    ) -> AsyncIterator[Result]:
        """As Client.summarize_many."""
        start = functools.partial(self._method("BatchSummarize"), **self._options)
        with Window(texts, start, calls, options) as window:
            async for text in texts if isinstance(texts, AsyncIterable) else _each(texts):
                for batch, call in window.add(text):
                    for result in batch.results(await _await(call), return_errors=return_errors):
                        yield result
            for batch, call in window.drain():
                for result in batch.results(await _await(call), return_errors=return_errors):
                    yield result

    async def close(self) -> None:
        await self.channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


async def _each(items: Iterable[T]) -> AsyncIterator[T]:
    for item in items:
        yield item
