"""The games that karst knows: its own, and those of plug-ins."""

import ctypes
import difflib
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import gymnasium

from karst import _native
from karst._binding import PathLike, Pointer, c_path, call, entries, text
from karst._native import lib
from karst.errors import Refused

MAX_EPISODE_STEPS = 100_000


@dataclass(frozen=True)
class Game:
    """One version of a game's rules."""

    name: str
    rules_version: int
    _table: Pointer = field(repr=False, compare=False)

    @property
    def env_id(self) -> str:
        """Its name in Gymnasium, such as "karst/Wumpus-v1"."""
        return f"karst/{self.name.capitalize()}-v{self.rules_version}"

    @property
    def seats(self) -> range:
        """How many may play."""
        return range(self._table.min_seats, self._table.max_seats + 1)

    @property
    def tick_hz(self) -> int:
        """Turns a second if it is played in real time, and otherwise 0."""
        return int(self._table.tick_hz)

    @property
    def outcomes(self) -> tuple[str, ...]:
        return tuple(map(text, entries(self._table.outcomes)))

    @property
    def bots(self) -> tuple[str, ...]:
        """The names of its bots. The first is the default."""
        return tuple(self._bots())

    def _bots(self) -> dict[str, Pointer]:
        bots = {text(bot.name): bot for bot in entries(lib.karst_catalog_bots(self._table))}
        del bots["exec"]  # It is for programs that are outside karst, as this one is not.
        return bots

    def _bot(self, name: str) -> Pointer:
        bots = self._bots()
        if name not in bots:
            raise unknown("bot", name, bots)
        return bots[name]

    def __reduce__(self) -> tuple[object, ...]:
        return game, (self.name, self.rules_version)


def unknown(what: str, name: str, known: Iterable[str]) -> Refused:
    """Refuses a name, and suggests the nearest or else lists a few."""
    names = list(dict.fromkeys(known))
    if near := difflib.get_close_matches(str(name), names, n=1):
        return Refused(f"there is no {what} {name!r}; did you mean {near[0]!r}?")
    rest = ", ..." if len(names) > 12 else ""
    return Refused(f"there is no {what} {name!r}; there are: {', '.join(names[:12])}{rest}")


def games() -> list[Game]:
    """Every version of every game."""
    return [Game(text(g.name), g.rules_version, g) for g in entries(lib.karst_catalog())]


def game(name: str | Game, rules_version: int | None = None) -> Game:
    """A game by its name, in its newest rules unless a version is given."""
    if isinstance(name, Game):
        return name
    versions = {each.rules_version: each for each in games() if each.name == name}
    if not versions:
        raise unknown("game", name, (each.name for each in games()))
    if rules_version is not None and rules_version not in versions:
        raise Refused(f"{name} has no rules version {rules_version!r}, only {sorted(versions)}")
    return versions[rules_version or max(versions)]


_loaded: dict[Path, list[Game]] = {}
_loading = threading.Lock()


def load(path: PathLike) -> list[Game]:
    """Loads a plug-in, registers its games with Gymnasium, and returns them.

    A plug-in is native code, and runs with your rights. Loading one again changes nothing.
    Load it before other threads begin to play.
    """
    # The plug-in looks for karst's functions among the global symbols.
    ctypes.CDLL(_native.__file__, ctypes.RTLD_GLOBAL)
    name, identity = c_path(path), Path(path).resolve()
    with _loading:
        if identity not in _loaded:
            known = len(games())
            call(lib.karst_load, name)
            _loaded[identity] = games()[known:]
            register(_loaded[identity])
    return list(_loaded[identity])


def register(new_games: Iterable[Game]) -> None:
    for each in new_games:
        gymnasium.register(
            each.env_id,
            entry_point="karst.envs:Env",
            vector_entry_point="karst.envs:VectorEnv",
            max_episode_steps=MAX_EPISODE_STEPS,
            kwargs={"game": each.name, "rules_version": each.rules_version},
        )
