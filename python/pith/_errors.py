from enum import IntEnum


class StatusCode(IntEnum):
    """Named and numbered as gRPC's."""

    CANCELLED = 1
    UNKNOWN = 2
    INVALID_ARGUMENT = 3
    NOT_FOUND = 5
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    INTERNAL = 13

    @classmethod
    def _missing_(cls, value: object) -> StatusCode:
        return cls.UNKNOWN


class PithError(Exception):
    """A call, or one text of many, failed. The message names the cause and the remedy."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(code, message)
        self.code = StatusCode(code)
        self.message = message

    def __str__(self) -> str:
        return self.message


def invalid_argument(message: str) -> PithError:
    return PithError(StatusCode.INVALID_ARGUMENT, message)
