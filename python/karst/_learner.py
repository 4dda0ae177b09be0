"""What environments and datasets share: struct karst_learner, and the arrays that it fills."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from karst._binding import sized, whole
from karst._native import ffi
from karst.errors import Refused
from karst.fields import Fields, Integers
from karst.session import Session

_TRANSITION = np.dtype(
    [
        ("reward", np.int64),
        ("game", np.uint64),
        ("turn", np.uint32),
        ("action", np.int32),
        ("outcome", np.int32),
        ("is_truncated", np.bool_),
    ],
    align=True,
)
assert _TRANSITION.itemsize == ffi.sizeof("struct karst_transition")
_ROWS_SIZE = ffi.sizeof("struct karst_rows")


class Learner:
    """A seat and the fields that it observes. `struct` is valid as long as this object lives."""

    def __init__(self, like: Session, seat: int, names: Iterable[str] | None) -> None:
        view = like.fields()
        numbers = list(range(len(view)))
        if names is not None:
            names = [names] if isinstance(names, str) else names
            numbers = [int(number) for name in names for number in np.atleast_1d(view[name])]
        if not numbers:
            raise Refused("a learner must observe at least one field")
        self.fields = Fields(
            tuple(view.names[number] for number in numbers), view.low[numbers], view.high[numbers]
        )
        self.dtype = self.fields.dtype
        self.action_count = like.action_count
        self._numbers = ffi.new("int[]", numbers)
        self.struct = sized(
            "karst_learner",
            seat=whole("seat", seat),
            fields=self._numbers,
            field_count=len(numbers),
            value_size=self.dtype.itemsize,
        )


class Rows:
    """New arrays for karst to fill in, through `struct`."""

    def __init__(self, learner: Learner, count: int) -> None:
        self.observations: Integers = np.empty((count, len(learner.fields)), learner.dtype)
        self.masks: NDArray[np.int8] = np.empty((count, learner.action_count), np.int8)
        self.transitions: NDArray[np.void] = np.empty(count, _TRANSITION)
        self.struct = ffi.new(
            "struct karst_rows *",
            [
                _ROWS_SIZE,
                ffi.from_buffer(self.observations),
                ffi.from_buffer("bool[]", self.masks),
                ffi.from_buffer("struct karst_transition[]", self.transitions),
            ],
        )
