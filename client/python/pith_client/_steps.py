"""One operation for both clients, which wait in different ways.

An operation is a generator. It yields the name and request of each call that it needs, and is
sent the response, or thrown the PithError.
"""

import functools
from collections.abc import Callable, Coroutine, Generator
from typing import TYPE_CHECKING, Any, overload

import grpc

from pith_client._errors import PithError

if TYPE_CHECKING:
    from pith_client._clients import AsyncClient, Client

type Steps[T] = Generator[tuple[str, object], Any, T]


def wait(call: Callable[[], Any]) -> Any:
    """The response, or else the PithError."""
    try:
        return call()
    except grpc.RpcError as error:
        return PithError.of(error)


async def await_(call: Any) -> Any:
    """As `wait`."""
    try:
        return await call
    except grpc.RpcError as error:
        return PithError.of(error)


def _resume[T](steps: Steps[T], connection: Any, answer: object) -> Callable[[], Any]:
    """The operation's next call, ready to make. Raises StopIteration with its result."""
    name, request = steps.throw(answer) if isinstance(answer, PithError) else steps.send(answer)
    return functools.partial(connection.method(name), request, **connection.call_options)


class Operation[**P, T]:
    """A method that blocks on a Client, and is a coroutine on an AsyncClient."""

    def __init__(self, start: Callable[P, Steps[T]]) -> None:
        @functools.wraps(start)
        def blocking(client: Any, /, *args: P.args, **kwargs: P.kwargs) -> Any:
            steps, answer = start(*args, **kwargs), None
            try:
                while True:
                    answer = wait(_resume(steps, client._connection, answer))
            except StopIteration as end:
                return end.value

        @functools.wraps(start)
        async def awaitable(client: Any, /, *args: P.args, **kwargs: P.kwargs) -> Any:
            steps, answer = start(*args, **kwargs), None
            try:
                while True:
                    answer = await await_(_resume(steps, client._connection, answer)())
            except StopIteration as end:
                return end.value

        self._blocking, self._awaitable = blocking, awaitable

    @overload
    def __get__(self, client: Client, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: AsyncClient, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: Any, owner: Any) -> Any:
        method: Any = self._awaitable if owner._grpc is grpc.aio else self._blocking
        return method.__get__(client, owner)
