"""Summarizers and tokenizers, loaded once, and again when their file changes."""

import functools
import os
import re
from collections.abc import Callable
from pathlib import Path

from pith import _native
from pith._errors import PithError, StatusCode

# Stands in a method's options for a path that holds their separator.
_PATH = "<path>"
# More than the library takes of a model or a tokenizer, so that it names its limit.
_MOST_BYTES = 256 << 20


class _Files:
    """Reads files, and knows whether one has changed since."""

    def __init__(self) -> None:
        self.stamps: dict[str, object] = {}

    def read(self, path: str, what: str, remedy: str) -> bytes:
        self.stamps[path] = _stamp(path)
        try:
            with Path(path).open("rb") as file:
                return file.read(_MOST_BYTES)
        except OSError as error:
            message = f"cannot read the {what} {path!r} ({error.strerror}); {remedy}"
            raise PithError(StatusCode.NOT_FOUND, message) from None

    def changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self.stamps.items())


def _stamp(path: str) -> object:
    try:
        status = os.stat(path)  # noqa: PTH116  # A Path would take longer than the call.
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class _Cached[T]:
    """Remembers what `load(files, *names)` gives, until one of the files changes."""

    def __init__(self, load: Callable[..., T]) -> None:
        self._load = functools.lru_cache(maxsize=32)(
            lambda *names: (load(files := _Files(), *names), files)
        )

    def __call__(self, *names: str) -> T:
        loaded, files = self._load(*names)
        if files.stamps and files.changed():
            self._load.cache_clear()
            loaded, _ = self._load(*names)
        return loaded


@_Cached
def summarizer(files: _Files, method: str, model: str) -> _native.Summarizer:
    """`model` is the name of a built-in one, or the path of a file."""

    def read_model(reference: str) -> tuple[str, bytes]:
        path = model if reference == _PATH else reference
        remedy = 'use "default", "classic" or a file from `pith model export`'
        return Path(path).stem, files.read(path, "model", remedy)

    return _native.summarizer(method, _PATH if "," in model else model, read_model)


@_Cached
def tokenizer(files: _Files, name: str) -> object:
    """`name` is the path of a file, or else the name of a model on Hugging Face."""
    is_file = Path(name).is_file() or name.endswith((".json", ".tiktoken"))
    path = (
        _download(name) if not is_file and re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", name) else name
    )
    remedy = "give a tokenizer.json or .tiktoken file, or the name of a model on Hugging Face"
    return _native.tokenizer(files.read(path, "tokenizer", remedy))


def _download(name: str) -> str:
    """Into Hugging Face's own cache, with its settings and token."""
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise ImportError(
            f"the tokenizer {name!r} is not a file; to get it from Hugging Face, "
            "pip install huggingface-hub"
        ) from None
    try:
        return str(hf_hub_download(name, "tokenizer.json"))
    except Exception as error:  # Its errors have no common base.
        raise PithError(
            StatusCode.NOT_FOUND,
            f"the tokenizer {name!r} is not a file, and Hugging Face gave no tokenizer.json for it",
        ) from error
