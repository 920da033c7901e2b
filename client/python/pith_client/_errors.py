import grpc

from pith_client.v1.summaries_pb2 import ItemError

_CODES = {code.value[0]: code for code in grpc.StatusCode}


class PithError(Exception):
    """A call, or one text of many, failed. The message names the cause and the remedy.

    `overloaded` says that the daemon had no room, so that the same call may succeed later.
    """

    def __init__(self, code: grpc.StatusCode, message: str, overloaded: bool = False) -> None:
        super().__init__(code, message, overloaded)
        self.code = code
        self.message = message
        self.overloaded = overloaded

    def __str__(self) -> str:
        return self.message

    @classmethod
    def of(cls, error: ItemError | grpc.RpcError) -> PithError:
        if isinstance(error, ItemError):
            return cls(_CODES[error.code], error.message)
        return cls(error.code(), error.details() or error.code().name, _asks_to_retry(error))


def invalid_argument(message: str) -> PithError:
    return PithError(grpc.StatusCode.INVALID_ARGUMENT, message)


def _asks_to_retry(error: grpc.RpcError) -> bool:
    """Whether the status has a google.rpc.RetryInfo among its details."""
    trailers = dict(iter(error.trailing_metadata() or ()))  # type: ignore[arg-type,var-annotated]
    return b"/google.rpc.RetryInfo" in trailers.get("grpc-status-details-bin", b"")
