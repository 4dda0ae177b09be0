"""Replaying, resuming and verifying recordings."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NoReturn

from karst import catalog
from karst._binding import PathLike, Pointer, c_path, call, call_for, sized, text, whole
from karst._native import lib
from karst.catalog import Game
from karst.errors import Refused, Unfinished
from karst.session import Session


def _game_of(session: Pointer) -> Game:
    table = lib.karst_setup_of(session).game
    return catalog.game(text(table.name), table.rules_version)


class Replay(Session):
    """A recorded game, at turn 0. `number` counts the games of a batch from 0.

    It can be looked at and cloned like any session. Its steps come from the file, and each hash on
    the way is checked.
    """

    def __init__(self, path: PathLike, number: int = 0) -> None:
        number = whole("a game's number", number, 0, 2**64 - 1)
        opened = call_for(
            "struct karst_session *", lib.karst_replay, c_path(path), lib.karst_catalog(), number
        )
        self._own(opened, _game_of(opened), frozenset(), has_file=True)

    def play(self, moves: object = None) -> NoReturn:
        raise Refused("a replay moves by step() and seek(); to play, clone() or branch() it")

    def step(self) -> bool:
        """Replays the next step, and says whether there was one."""
        with self._handle as session:
            return bool(call_for("bool", lib.karst_next, session))

    def __iter__(self) -> Iterator[int]:
        """Replays the rest a step at a time, and gives the turn after each."""
        while self.step():
            yield self.turn

    def seek(self, turn: int) -> None:
        """Goes to the end of a turn, backwards or forwards."""
        with self._handle as session:
            call(lib.karst_seek, session, whole("a turn", turn, 0))

    @property
    def last_turn(self) -> int:
        with self._handle as session:
            return int(call_for("uint32_t", lib.karst_last_turn, session))

    def branch(self, record: PathLike) -> Session:
        """A game to play on from this turn, recorded to a new file that begins as this one does."""
        with self._handle as session:
            branch = call_for("struct karst_session *", lib.karst_branch, session, c_path(record))
            lib.karst_set_sync(branch, lib.KARST_SYNC_ON_SAVE)
            return self._relative(branch, has_file=True)


def resume(path: PathLike) -> Session:
    """An unfinished game at its last turn, to play on and record to."""
    opened = call_for("struct karst_session *", lib.karst_resume, c_path(path), lib.karst_catalog())
    lib.karst_set_sync(opened, lib.KARST_SYNC_ON_SAVE)
    return Session.__new__(Session)._own(opened, _game_of(opened), frozenset(), has_file=True)


@dataclass(frozen=True)
class Report:
    """What verify() found in a sound recording."""

    games: int
    turns: int
    digest: str
    is_finished: bool


def verify(path: PathLike) -> Report:
    """Replays all of a recording, and raises unless every checksum and hash is right."""
    report = sized("karst_report")
    try:
        call(lib.karst_verify, c_path(path), lib.karst_catalog(), report)
        is_finished = True
    except Unfinished:
        is_finished = False
    return Report(report.games, report.turns, bytes(report.digest).hex(), is_finished)
