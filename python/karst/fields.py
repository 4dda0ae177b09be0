"""The names and ranges of the integers that make up a view or a state."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from karst._binding import Pointer, call, text
from karst._native import ffi, lib
from karst.catalog import unknown

Integers = NDArray[np.signedinteger[Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Fields:
    """The columns of an array of fields: each one's path, and its least and greatest value."""

    names: tuple[str, ...]
    low: NDArray[np.int64]
    high: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __contains__(self, name: object) -> bool:
        return name in self._indices

    def __repr__(self) -> str:
        return f"<{len(self)} fields: {', '.join(n for n in self._groups() if '.' not in n)}>"

    def __getitem__(self, name: str) -> int | list[int]:
        """The index of a field, or the indices of those that a shorter name stands for.

        "exits[0]" is one field, "exits" all of that array, "hero" everything within the hero, and
        "monsters.kind" that member of every monster.
        """
        if name not in self._indices:
            raise unknown("field", name, self._groups())
        found = self._indices[name]
        return found[0] if self.names[found[0]] == name else list(found)

    @property
    def dtype(self) -> np.dtype[np.signedinteger[Any]]:
        """The smallest signed integer that holds them all."""
        return np.min_scalar_type(min(int(self.low.min()), -1 - int(self.high.max()), -1))

    def _groups(self) -> list[str]:
        return [name for name in self._indices if "[" not in name]

    @cached_property
    def _indices(self) -> dict[str, list[int]]:
        indices: dict[str, list[int]] = {}
        for index, path in enumerate(self.names):
            starts = [path[: end.start()] for end in re.finditer(r"[.\[]|$", path)]
            for name in dict.fromkeys(starts + [re.sub(r"\[\d+]", "", name) for name in starts]):
                indices.setdefault(name, []).append(index)
        return indices


def read_fields(session: Pointer, seat: int) -> Fields:
    info = ffi.new("struct karst_field_info *")
    names, ranges = [], []
    for index in range(lib.karst_field_count(session, seat)):
        call(lib.karst_field_info, session, seat, index, info)
        names.append(text(info.path))
        ranges.append((info.min, info.max))
    low, high = np.array(ranges, np.int64).reshape(-1, 2).T
    return Fields(tuple(names), low, high)
