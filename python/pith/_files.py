"""Summarizers and their model files, loaded once and again when a file changes."""

import functools
import os
from pathlib import Path
from typing import NamedTuple

from pith import _native
from pith._errors import PithError, StatusCode

# Stands in a method's options for a path, which may hold their separator.
_PATH = "<path>"
# More than the library takes, so that it says what its limit is.
_MOST_BYTES = 64 << 20


class Summarizer(NamedTuple):
    handle: object
    method: str
    model: str
    model_checksum: str
    files: dict[str, object]  # The stamp of each that was read.


def summarizer(method: str, model: str) -> Summarizer:
    """`model` is the name of a built-in one, or the path of a file."""
    found = _load_summarizer(method, model)
    if found.files and any(_stamp(path) != stamp for path, stamp in found.files.items()):
        _load_summarizer.cache_clear()
        return _load_summarizer(method, model)
    return found


@functools.lru_cache(maxsize=32)
def _load_summarizer(method: str, model: str) -> Summarizer:
    files: dict[str, object] = {}

    def read_model(reference: str) -> tuple[str, bytes]:
        path = model if reference == _PATH else reference
        files[path] = _stamp(path)
        try:
            with Path(path).open("rb") as file:
                return Path(path).stem, file.read(_MOST_BYTES)
        except OSError as error:
            raise PithError(
                StatusCode.NOT_FOUND,
                f"the model {path!r} is not built in, and not a file ({error.strerror}); "
                'use "default", "classic" or a file from `pith model export`',
            ) from None

    reference = _PATH if "," in model else model
    return Summarizer(*_native.summarizer(method, reference, read_model), files)


def _stamp(path: str) -> object:
    """Changes when the file does."""
    try:
        status = os.stat(path)  # noqa: PTH116  # A Path would take longer than the call.
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
