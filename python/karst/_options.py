"""A new game's options, from Python's values to struct karst_options."""

import os
from collections.abc import Mapping, Sequence, Sized
from fractions import Fraction
from pathlib import Path

from karst._binding import PathLike, Pointer, c_path, c_text, entries, sized, text, whole
from karst._native import ffi, lib
from karst.catalog import Game
from karst.errors import Refused

Setting = int | float | str | Fraction | os.PathLike[str]
Settings = Mapping[str, Setting]
Bots = str | Sequence[str | None]


def _settings_of(game: Pointer) -> list[Pointer]:
    return list(entries(game.settings, lambda setting: setting.key))


def _assignment(key: str, value: Setting) -> str:
    pair = f"{key}={('yes' if value else 'no') if isinstance(value, bool) else value}"
    if len(pair.split()) != 1:
        raise Refused(f"a setting has no spaces in it, as {pair!r} has")
    return pair


def read_settings(setup: Pointer) -> dict[str, Setting]:
    """A set-up's settings, as they could be given again. A file is left out."""
    settings: dict[str, Setting] = {}
    for setting, value in zip(_settings_of(setup.game), setup.settings, strict=False):
        key = text(setting.key)
        match setting.type:
            case lib.KARST_INTEGER:
                settings[key] = value.number
            case lib.KARST_FLAG:
                settings[key] = bool(value.number)
            case lib.KARST_CHOICE:
                settings[key] = text(setting.choices[value.number])
            case lib.KARST_CHANCE:
                settings[key] = Fraction(value.number, value.out_of)
    return settings


class Options:
    """`struct` is valid as long as this object lives, which keeps all that it points to."""

    def __init__(
        self,
        game: Game,
        *,
        settings: Settings | None,
        preset: str | None,
        seats: int | None,
        bots: Bots,
        record: PathLike | None,
        names: Sequence[str] = (),
    ) -> None:
        if isinstance(names, str):
            raise TypeError("names must be a list of names, not one str")
        if not isinstance(bots, Sized):
            raise TypeError(f"bots must be a name or a list, not {type(bots).__name__}")
        if not isinstance(settings, Mapping | None):
            raise TypeError(f"settings must be a dict, not {type(settings).__name__}")
        listed = max(len(names), 0 if isinstance(bots, str) else len(bots))
        seats = max(listed, game.seats[0]) if seats is None else whole("seats", seats, 1)
        if listed > seats or 0 < len(names) < seats:
            raise Refused(f"there are {seats} seats, and the names or the bots do not fit them")
        bots = [bots] * lib.KARST_MAX_SEATS if isinstance(bots, str) else bots
        self.bot_seats = frozenset(seat for seat, bot in enumerate(bots) if bot is not None)

        self._kept: list[Pointer] = []
        self.struct = sized("karst_options", seats=seats, simulated=True, unsynced=True)
        tables = [ffi.NULL if bot is None else game._bot(bot) for bot in bots]
        tables += [ffi.NULL] * lib.KARST_MAX_SEATS
        self.struct.bots = self._keep(ffi.new("struct karst_bot *[]", tables))
        if names:
            strings = [self._keep(c_text(name)) for name in names]
            self.struct.names = self._keep(ffi.new("char *[]", strings))
        if preset is not None:
            self.struct.preset = self._keep(c_text(preset))
        if record is not None:
            self.struct.path = self._keep(c_path(record))
        self._set_settings(game, dict(settings or {}))

    def _keep(self, pointer: Pointer) -> Pointer:
        self._kept.append(pointer)
        return pointer

    def _set_settings(self, game: Game, settings: dict[str, Setting]) -> None:
        for setting in _settings_of(game._table):
            if setting.type == lib.KARST_FILE and text(setting.key) in settings:
                with Path(str(settings.pop(text(setting.key)))).open("rb") as file:
                    contents = file.read(4 * lib.KARST_MAX_FILE)  # enough to be refused
                self.struct.file = self._keep(ffi.new("char[]", contents))
                self.struct.file_size = len(contents)
        assignments = " ".join(_assignment(key, value) for key, value in settings.items())
        self.struct.settings = self._keep(c_text(assignments))
