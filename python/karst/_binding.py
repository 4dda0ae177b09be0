"""What makes calls of karst.h safe: checked arguments, exceptions and guarded pointers."""

import atexit
import operator
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from itertools import count, takewhile
from typing import Any, SupportsIndex

from karst import errors
from karst._native import ffi, lib

Pointer = Any  # cffi's values have no static types
PathLike = str | os.PathLike[str]

_EXCEPTIONS = {
    lib.KARST_REFUSED: errors.Refused,
    lib.KARST_SYSTEM: errors.SystemFailure,
    lib.KARST_UNFINISHED: errors.Unfinished,
    lib.KARST_DIVERGED: errors.Diverged,
    lib.KARST_DAMAGED: errors.Damaged,
    lib.KARST_UNSUPPORTED: errors.Unsupported,
}


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function whose last parameter is its error, and raises that if it fails."""
    error = ffi.new("struct karst_error *")
    status = function(*arguments, error)
    if status != lib.KARST_OK:
        raise _EXCEPTIONS[status](text(error.message))


def call_for(kind: str, function: Callable[..., int], *arguments: object) -> Pointer:
    """The same for one that first writes a result of the C type `kind`, which this returns."""
    result = ffi.new(f"{kind} *")
    call(function, *arguments, result)
    return result[0]


def sized(struct: str, **members: object) -> Pointer:
    """A struct that begins with its own size. What it points to must be kept alive."""
    return ffi.new(f"struct {struct} *", {"size": ffi.sizeof(f"struct {struct}"), **members})


def text(string: Pointer) -> str:
    return str(ffi.string(string), "utf-8", "replace")


def entries(array: Pointer, key: Callable[[Pointer], object] = bool) -> Iterator[Pointer]:
    """A C list, which may be NULL, up to the entry whose key is NULL."""
    return takewhile(key, (array[i] for i in (count() if array else ())))


def c_text(string: str) -> Pointer:
    if not isinstance(string, str):
        raise TypeError(f"expected a str, not {type(string).__name__}")
    if "\0" in string:
        raise errors.Refused(f"{string!r} has a NUL in it")
    return ffi.new("char[]", string.encode("utf-8", "surrogateescape"))


def c_path(path: PathLike) -> Pointer:
    return c_text(os.fsencode(path).decode("utf-8", "surrogateescape"))


def whole(name: str, value: SupportsIndex, least: int = -(2**31), most: int = 2**31 - 1) -> int:
    """An integer that C can take; by default, as an int."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise errors.Refused(f"{name} must be from {least} to {most}, not {number}")
    return number


def checked_seed(seed: SupportsIndex) -> int:
    return whole("a seed", seed, 0, 2**64 - 1)


class Handle:
    """Owns a pointer, which `with handle as pointer` lends to one thread at a time.

    Calls run without the interpreter's lock, so this is what keeps a pointer from being freed in
    use: by another thread, by a signal handler, or at exit.
    """

    def __init__(self, what: str, pointer: Pointer, free: Callable[[Pointer], None]) -> None:
        self._what = what
        self._pointer = pointer
        self._free = free
        self._lock = threading.RLock()
        self._loans = 0
        self._is_closed = False
        self._process = os.getpid()
        _handles.add(self)

    def __enter__(self) -> Pointer:
        with self._lock:
            if self._is_closed:
                raise errors.Refused(f"the {self._what} is closed")
            self._loans += 1
            self._lock.acquire()
        return self._pointer

    def __exit__(self, *_: object) -> None:
        self._loans -= 1
        self._lock.release()
        if self._is_closed:
            self.close()

    def close(self) -> None:
        """Frees the pointer, as soon as it is not on loan."""
        if self._process != os.getpid():
            return  # A child of fork() must not write to its parent's recording.
        with self._lock:
            self._is_closed = True
            if self._loans == 0 and self._pointer:
                pointer, self._pointer = self._pointer, None
                self._free(pointer)

    def __del__(self) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError(f"a karst {self._what} cannot be pickled or copied")


_handles: weakref.WeakSet[Handle] = weakref.WeakSet()


@atexit.register
def _complete_recordings() -> None:
    for handle in list(_handles):
        handle.close()
