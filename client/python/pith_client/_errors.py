import grpc

from pith_client.v1.summaries_pb2 import ItemError

_CODES = {code.value[0]: code for code in grpc.StatusCode}


class PithError(Exception):
    """A call, or one text of many, failed. The message names the cause and the remedy."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    @classmethod
    def of(cls, error: ItemError | grpc.RpcError) -> "PithError":
        if isinstance(error, ItemError):
            return cls(_CODES[error.code], error.message)
        return cls(error.code(), error.details() or error.code().name)
