"""What makes calls of karst.h safe: checked arguments, exceptions and guarded pointers."""

import atexit
import operator
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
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

    A loan is nothing but a hold on the lock. Ctrl-C can interrupt any Python function as it is
    entered, so a loan that one of those had to end might last for ever, and lose a recording.
    """

    def __init__(
        self, what: str, pointer: Pointer, free: Callable[[Pointer], None], has_file: bool
    ) -> None:
        self._what = what
        self._pointer = pointer
        self._free = free
        self._has_file = has_file
        self._lock: Any = threading.RLock()  # Any, since the stubs lack _is_owned()
        self._refusal = ""  # why it can no longer be used
        _handles.add(self)

    def __enter__(self) -> Pointer:
        try:
            self._lock.acquire()
            if self._refusal:
                raise errors.Refused(f"the {self._what} {self._refusal}")
            return self._pointer
        except BaseException:
            with suppress(RuntimeError):  # Ctrl-C came while another thread had the lock.
                self._lock.release()
            if self._refusal:
                self.close()
            raise

    @property
    def __exit__(self) -> Callable[..., None]:
        release: Callable[..., None] = self._lock.__exit__
        return release

    def close(self) -> None:
        """Frees the pointer. If this thread has it on loan, the next use or close() does that."""
        is_lent = self._lock._is_owned()
        with self._lock:
            self._refusal = self._refusal or "is closed"
            if self._pointer and not is_lent:
                pointer, self._pointer = self._pointer, None
                self._free(pointer)

    def note_fork(self) -> None:
        """In a child, gives up what shares a file with the parent, or another thread was using."""
        if self._has_file:
            why = "has a file, which a child of fork() must not share; make it in the child"
        elif self._lock.acquire(blocking=False):
            self._lock.release()
            return
        else:
            why = "was in use by another thread at fork()"
        self._pointer, self._lock, self._refusal = None, threading.RLock(), self._refusal or why

    def __del__(self) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError(f"a karst {self._what} cannot be pickled or copied")


_handles: weakref.WeakSet[Handle] = weakref.WeakSet()


@atexit.register
def _complete_recordings() -> None:
    for handle in list(_handles):
        handle.close()


def _note_fork() -> None:
    for handle in list(_handles):
        handle.note_fork()


os.register_at_fork(after_in_child=_note_fork)
