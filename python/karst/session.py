"""One game, being played or replayed."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Literal, Self, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from karst import _render, catalog
from karst._binding import (
    Handle,
    PathLike,
    Pointer,
    c_text,
    call,
    call_for,
    checked_seed,
    entries,
    text,
    whole,
)
from karst._native import ffi, lib
from karst._options import Bots, Options, Setting, Settings, read_settings
from karst.catalog import Game
from karst.errors import Refused
from karst.fields import Fields, read_fields

STATE: Final[int] = lib.KARST_STATE
"""In place of a seat: the whole state, with all that is hidden from the players."""

Move = SupportsIndex | str
"""An action's number, or a line as a person would type it. "" is an idle turn."""

_TEXT_SIZE = 8192


@dataclass(frozen=True)
class Event:
    """Something that a step made happen."""

    kind: str
    seat: int | None  # whom it is about
    args: tuple[int, ...]
    words: str


def _seats(bits: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(lib.KARST_MAX_SEATS) if bits >> seat & 1)


def _save_and_close(session: Pointer) -> None:
    try:
        call(lib.karst_save, session)
    finally:
        lib.karst_close(session)


def _format(session: Pointer, made: Pointer) -> str:
    line = ffi.new("char[]", _TEXT_SIZE)
    return text(lib.karst_format(session, ffi.addressof(made), line, _TEXT_SIZE))


def _input(session: Pointer, seat: int, move: Move) -> Pointer:
    if not isinstance(move, str):
        number = whole("a move that is no str", move)
        return call_for("struct karst_input", lib.karst_action, session, seat, number)
    if not move:
        return {"size": 0}
    return call_for("struct karst_input", lib.karst_parse, session, seat, c_text(move))


class Session:
    """A new game, at turn 0.

    The seed is random unless it is given. Settings have the defaults of `karst sim`, or with `live`
    those of `karst play`. `bots` is a name for every seat, or a list with None for each of yours.
    `record` is a new file.
    """

    game: Game

    def __init__(
        self,
        game: str | Game,
        *,
        seed: int | None = None,
        settings: Settings | None = None,
        preset: str | None = None,
        live: bool = False,
        seats: int | None = None,
        names: Sequence[str] = (),
        bots: Bots = (),
        record: PathLike | None = None,
    ) -> None:
        game = catalog.game(game)
        options = Options(
            game,
            settings=settings,
            preset=preset,
            seats=seats,
            names=names,
            bots=bots,
            record=record,
        )
        options.struct.seed = secrets.randbits(64) if seed is None else checked_seed(seed)
        options.struct.simulated = not live
        made = call_for("struct karst_session *", lib.karst_create, game._table, options.struct)
        self._own(made, game, options.bot_seats, has_file=record is not None)

    def _own(self, session: Pointer, game: Game, bot_seats: frozenset[int], has_file: bool) -> Self:
        self._handle = Handle("session", session, _save_and_close, has_file)
        self.game = game
        self._bot_seats = bot_seats
        self._fields: dict[bool, Fields] = {}
        self._is_watched = False
        return self

    def _relative(self, session: Pointer, has_file: bool = False) -> "Session":
        """Takes over a clone or a branch of this session."""
        relative = Session.__new__(Session)._own(session, self.game, self._bot_seats, has_file)
        relative._fields = self._fields
        return relative

    def close(self) -> None:
        """Saves the recording, if there is one, and frees the game."""
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Playing

    def play(self, moves: Move | Mapping[int, Move] | None = None) -> None:
        """Plays a turn, from a move for each due seat by its number.

        Bots play the seats that are left out, and in real time the rest are idle. A move alone is
        for the one due seat that has no bot, or else for the only due seat.
        """
        with self._handle as session:
            due = self.due
            given = {} if moves is None else moves
            if not isinstance(given, Mapping):
                given = {
                    self._sole_seat([s for s in due if s not in self._bot_seats] or due): given
                }
            if due and (early := [seat for seat in given if seat not in due]):
                raise Refused(f"seat {early[0]!r} is not due to play")
            inputs = ffi.new("struct karst_input[]", lib.KARST_MAX_SEATS)
            for seat in due:
                if seat in given:
                    inputs[seat] = _input(session, seat, given[seat])
                elif seat in self._bot_seats:
                    call(lib.karst_bot_input, session, seat, inputs + seat)
                elif not self.game.tick_hz:
                    raise Refused(f"seat {seat} is due, and has neither a move nor a bot")
            call(lib.karst_play, session, inputs)

    def _sole_seat(self, seats: Sequence[int]) -> int:
        if len(seats) == 1:
            return seats[0]
        raise Refused(f"seats {list(seats)} are due: say which" if seats else "the game is over")

    def _seat_or_due(self, seat: int | None) -> int:
        return self._sole_seat(self.due) if seat is None else whole("seat", seat)

    @property
    def action_count(self) -> int:
        """The length of the game's numbered list of actions."""
        with self._handle as session:
            return int(lib.karst_action_count(session))

    def legal_actions(self, seat: int | None = None) -> list[int]:
        """The numbers of the actions that a seat may play now; by default, the due seat."""
        with self._handle as session:
            if not self.due:
                return []
            legal = ffi.new("bool[]", self.action_count)
            lib.karst_legal_actions(session, self._seat_or_due(seat), legal)
            return [action for action, is_legal in enumerate(legal) if is_legal]

    def action_text(self, action: SupportsIndex, seat: int | None = None) -> str:
        """A legal action as it would be typed, such as "move 5"."""
        with self._handle as session:
            number = whole("an action", action)
            return _format(session, _input(session, self._seat_or_due(seat), number))

    def seat_bot(self, seat: int, bot: str | None) -> None:
        """Gives a seat to a bot, or with None takes it back.

        A bot that learns from events can be seated only before the first turn.
        """
        table = ffi.NULL if bot is None else self.game._bot(bot)
        with self._handle as session:
            call(lib.karst_seat_bot, session, whole("seat", seat), table, ffi.NULL)
            self._bot_seats = self._bot_seats - {seat} if bot is None else self._bot_seats | {seat}

    def bot_choice(self, seat: int | None = None) -> str:
        """What a seat's bot would play now. It is not played."""
        with self._handle as session:
            seat = self._seat_or_due(seat)
            if seat not in self._bot_seats:
                raise Refused(f"seat {seat} has no bot: give `bots`, or call seat_bot()")
            return _format(
                session, call_for("struct karst_input", lib.karst_bot_input, session, seat)
            )

    def clone(self) -> "Session":
        """The same game and bots at the same turn, with the same dice to come, and no file."""
        with self._handle as session:
            return self._relative(call_for("struct karst_session *", lib.karst_clone, session))

    def __copy__(self) -> "Session":
        return self.clone()

    def __deepcopy__(self, _: object) -> "Session":
        return self.clone()

    # Looking

    @property
    def turn(self) -> int:
        with self._handle as session:
            return int(lib.karst_turn(session))

    @property
    def due(self) -> tuple[int, ...]:
        """The seats that owe a move for the next turn; none once the game is over."""
        with self._handle as session:
            return _seats(lib.karst_due(session))

    @property
    def outcome(self) -> str | None:
        """None while the game goes on."""
        with self._handle as session:
            name = lib.karst_outcome(session)
            return text(name) if name else None

    @property
    def seed(self) -> int:
        with self._handle as session:
            return int(lib.karst_setup_of(session).seed)

    @property
    def settings(self) -> dict[str, Setting]:
        with self._handle as session:
            return read_settings(lib.karst_setup_of(session))

    @property
    def digest(self) -> str:
        """What names the game so far, as `karst verify` prints it."""
        with self._handle as session:
            digest = ffi.new("uint8_t[32]")
            lib.karst_digest(session, digest)
            return bytes(digest).hex()

    def scores(self, seat: int = 0) -> dict[str, int]:
        """What ranks a seat, first to last. Less is better where a name begins with a minus."""
        with self._handle as session:
            values = ffi.new("int64_t[]", lib.KARST_MAX_SCORES)
            count = lib.karst_scores(session, whole("seat", seat), values)
            names = [text(name) for name in entries(self.game._table.scores)]
            if count < len(names):
                raise Refused(f"seat {seat} is not taken")
            return dict(zip(names, values, strict=False))

    def metrics(self) -> dict[str, int]:
        """The numbers that `karst sim` collects from a game."""
        with self._handle as session:
            values = ffi.new("int64_t[]", lib.KARST_MAX_METRICS)
            lib.karst_metrics(session, values)
            return dict(zip(map(text, entries(self.game._table.metrics)), values, strict=False))

    def fields(self, seat: int = 0) -> Fields:
        """The columns of view(), which are alike for every seat."""
        with self._handle as session:
            is_state = seat == STATE
            if is_state not in self._fields:
                self._fields[is_state] = read_fields(session, STATE if is_state else 0)
            return self._fields[is_state]

    def view(self, seat: int = 0) -> NDArray[np.int64]:
        """What a seat can see, as a new array."""
        with self._handle as session:
            seat = whole("seat", seat)
            values = np.empty(lib.karst_field_count(session, seat), np.int64)
            buffer = ffi.from_buffer("int64_t[]", values)
            call(lib.karst_field_values, session, seat, 0, len(values), buffer)
            return values

    def field(self, name: str, seat: int = 0) -> int | NDArray[np.int64]:
        """A field of a seat's view, such as "room", or an array of several, such as "exits"."""
        index, view = self.fields(seat)[name], self.view(seat)
        return int(view[index]) if isinstance(index, int) else view[index]

    def events(self, seat: int | None = None) -> list[Event]:
        """What the latest step made happen: as much as a seat may see, or by default all of it."""
        audience = None if seat is None else 1 << whole("seat", seat, 0, lib.KARST_MAX_SEATS - 1)
        events = []
        with self._handle as session:
            words, index = ffi.new("char[]", _TEXT_SIZE), 0
            while event := lib.karst_event_at(session, index):
                index += 1
                if audience is None or event.audience & audience:
                    events.append(
                        Event(
                            text(self.game._table.events[event.kind].name),
                            event.seat if event.seat >= 0 else None,
                            tuple(event.args[i] for i in range(event.count)),
                            text(lib.karst_words(session, event, words, _TEXT_SIZE)),
                        )
                    )
        return events

    def watch(self, seat: int = 0, skin: str | None = None) -> None:
        """Has a screen follow a seat, for render(). Only a replay can begin that after turn 0."""
        with self._handle as session:
            _render.watch(session, seat, skin)
            self._is_watched = True

    @overload
    def render(self, mode: Literal["ansi"] = ..., size: tuple[int, int] = ...) -> str: ...
    @overload
    def render(
        self, mode: Literal["rgb_array"], size: tuple[int, int] = ...
    ) -> NDArray[np.uint8]: ...
    def render(self, mode: str = "ansi", size: tuple[int, int] = _render.SIZE) -> _render.Frame:
        """The screen, on so many columns and rows. It calls watch(), unless you have."""
        with self._handle as session:
            if not self._is_watched:
                self.watch()
            return _render.render(session, mode, size)
