"""Recordings as arrays of observations, actions and rewards."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from karst._binding import Handle, PathLike, c_path, call, call_for, whole
from karst._learner import Learner, Rows
from karst._native import ffi, lib
from karst.errors import Error, Refused
from karst.fields import Fields, Integers
from karst.recordings import Replay


@dataclass(frozen=True, eq=False)
class Steps:
    """Consecutive steps of one seat in one recording. Each array has a row for each step."""

    path: PathLike
    fields: Fields  # the columns of `observations`
    observations: Integers  # before the step
    action_masks: NDArray[np.int8]
    actions: NDArray[np.int64]  # -1 for an input that has no number
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    games: NDArray[np.uint64]  # Replay(path, game).seek(turn) goes to an observation
    turns: NDArray[np.uint32]

    def __len__(self) -> int:
        return len(self.actions)


def _steps(path: PathLike, learner: Learner, rows: Rows, count: int) -> Steps:
    transitions = rows.transitions[:count]
    return Steps(
        path,
        learner.fields,
        rows.observations[:count],
        rows.masks[:count],
        transitions["action"].astype(np.int64),
        transitions["reward"].astype(np.float64),
        transitions["outcome"] != lib.KARST_PLAYING,
        transitions["is_truncated"].copy(),
        transitions["game"].copy(),
        transitions["turn"].copy(),
    )


def _read(path: PathLike, like: Replay, learner: Learner, size: int) -> Iterator[Steps]:
    with like._handle as session:
        opened = call_for(
            "struct karst_dataset *", lib.karst_dataset_open, c_path(path), session, learner.struct
        )
    count = ffi.new("size_t *", size)
    with closing(Handle("dataset", opened, lib.karst_dataset_close, has_file=True)) as handle:
        while count[0] == size:
            rows, failure = Rows(learner, size), None
            try:
                with handle as reader:
                    call(lib.karst_dataset_read, reader, rows.struct, size, count)
            except Error as error:
                failure = error
            if count[0] > 0:
                yield _steps(path, learner, rows, count[0])
            if failure:
                raise failure


def dataset(
    paths: PathLike | Iterable[PathLike],
    *,
    seat: int = 0,
    fields: Iterable[str] | None = None,
    size: int = 1024,
) -> Iterator[Steps]:
    """Streams a seat's steps in every game of some recordings, at most `size` at a time.

    Observations and rewards are those of an environment with the same `fields`. Every game must
    have the fields of the first. If a recording goes wrong, the steps before that come first, and
    then the exception.
    """
    size = whole("size", size, 1)
    files = iter([paths] if isinstance(paths, str | os.PathLike) else paths)
    if (first := next(files, None)) is None:
        raise Refused("a dataset needs at least one recording")
    with Replay(first) as like:
        learner = Learner(like, seat, fields)
        is_empty = True
        for path in chain([first], files):
            for steps in _read(path, like, learner, size):
                is_empty = False
                yield steps
        if is_empty:
            like.view(seat)  # It refuses a seat that is not taken, which is the likely cause.
