"""Gymnasium's environments, single and vectorised, both over struct karst_envs."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from karst import _render, catalog
from karst._binding import Handle, PathLike, Pointer, call, call_for, checked_seed, sized, whole
from karst._learner import Learner, Rows
from karst._native import ffi, lib
from karst._options import Bots, Options, Settings
from karst.catalog import Game
from karst.errors import Refused
from karst.fields import Fields, Integers
from karst.session import Session

Info = dict[str, Any]


def _close(envs: Pointer) -> None:
    call(lib.karst_envs_close, envs)


def _session(envs: Pointer, index: int) -> Pointer:
    return call_for("struct karst_session *", lib.karst_envs_session, envs, index)


def _observation_space(fields: Fields) -> spaces.Box:
    """Gymnasium warns of a bound that equals the other, so a constant field gets room for two."""
    low, high = fields.low.copy(), fields.high.copy()
    low[(low == high) & (low > 0)] -= 1
    high[low == high] += 1
    return spaces.Box(low.astype(fields.dtype), high.astype(fields.dtype), dtype=fields.dtype.type)


class _Games:
    """The native environments. docs/python.md describes the keywords."""

    def __init__(
        self,
        game: Game,
        count: int,
        threads: int,
        max_steps: int,
        render_mode: str | None,
        /,
        *,
        settings: Settings | None = None,
        preset: str | None = None,
        seats: int | None = None,
        seat: int = 0,
        bots: Bots = (),
        fields: Iterable[str] | None = None,
        record: PathLike | None = None,
        best: int = 0,
        worst: int = 0,
        skin: str | None = None,
        render_size: tuple[int, int] = _render.SIZE,
        **others: object,
    ) -> None:
        if "threads" in others:
            raise TypeError("only a native vector environment takes `threads`")
        if others:
            raise TypeError(f"there is no keyword {min(others)!r}; a game's own go in `settings`")
        self._like = Session(game, settings=settings, preset=preset, seats=seats, bots=bots)
        self.learner = Learner(self._like, seat, fields)
        self.count = whole("num_envs", count, 1)
        self.outcomes = np.array([*game.outcomes, None], object)  # KARST_PLAYING is -1
        self._is_seeded = False
        self._rows: Rows | None = None
        self._render_mode, self._render_size = render_mode, render_size
        if render_mode is not None:
            _render.check_mode(render_mode)

        game_options = Options(
            game, settings=settings, preset=preset, seats=seats, bots=bots, record=record
        )
        options = sized(
            "karst_envs_options",
            game_options=game_options.struct,
            learner=self.learner.struct,
            count=self.count,
            threads=whole("threads", threads, 1),
            max_steps=whole("max_episode_steps", max_steps, 0),
            best=whole("best", best, 0),
            worst=whole("worst", worst, 0),
        )
        opened = call_for("struct karst_envs *", lib.karst_envs_open, game._table, options)
        self._handle = Handle("environment", opened, _close, has_file=record is not None)
        for index in range(0 if render_mode is None else self.count):
            _render.watch(_session(opened, index), seat, skin)

    def close(self) -> None:
        self._handle.close()

    def latest_rows(self) -> Rows:
        """Those of the latest reset or step. Before the first there is no episode to look at."""
        if self._rows is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._rows

    def _fill(self, function: Any, argument: Pointer) -> Rows:
        rows = Rows(self.learner, self.count)
        with self._handle as envs:
            call(function, envs, argument, rows.struct)
        self._rows = rows
        return rows

    def reset(
        self, seed: SupportsIndex | Sequence[int] | None, rng: np.random.Generator, options: object
    ) -> Rows:
        if options:
            raise Refused("reset() takes no options; settings are given to make()")
        if seed is None and self._is_seeded:
            return self._fill(lib.karst_envs_reset, ffi.NULL)
        seed = int(rng.integers(2**63)) if seed is None else seed
        if isinstance(seed, Iterable):
            seeds = [checked_seed(each) for each in seed]
        else:
            seeds = [(checked_seed(seed) + index) % 2**64 for index in range(self.count)]
        if len(seeds) != self.count:
            raise Refused(f"there are {self.count} environments, and {len(seeds)} seeds")
        self._is_seeded = True
        return self._fill(lib.karst_envs_reset, seeds)

    def step(self, actions: Pointer) -> Rows:
        return self._fill(lib.karst_envs_step, actions)

    def render(self) -> list[_render.Frame] | None:
        if self._render_mode is None:
            return None
        self.latest_rows()
        with self._handle as envs:
            sessions = (_session(envs, index) for index in range(self.count))
            return [_render.render(s, self._render_mode, self._render_size) for s in sessions]

    def clone(self, index: int) -> Session:
        self.latest_rows()
        with self._handle as envs:
            session = _session(envs, whole("index", index))
            clone = self._like._relative(
                call_for("struct karst_session *", lib.karst_clone, session)
            )
        clone._bot_seats = frozenset(range(lib.KARST_MAX_SEATS)) - {self.learner.struct.seat}
        return clone


def _metadata(game: Game) -> Info:
    return {"render_modes": list(_render.MODES), "render_fps": game.tick_hz or 4}


class Env(gymnasium.Env[Integers, SupportsIndex]):
    """One seat of a game, with bots in the others. The keywords are those of docs/python.md."""

    metadata = {"render_modes": list(_render.MODES)}  # noqa: RUF012 (Gymnasium's convention)

    def __init__(
        self,
        game: str | Game,
        rules_version: int | None = None,
        render_mode: str | None = None,
        **keywords: Any,
    ) -> None:
        self.game = catalog.game(game, rules_version)
        self._games = _Games(self.game, 1, 1, 0, render_mode, **keywords)
        self.fields = self._games.learner.fields
        self.metadata = _metadata(self.game)
        self.render_mode = render_mode
        self.observation_space = _observation_space(self.fields)
        self.action_space = spaces.Discrete(self._games.learner.action_count)
        self._has_ended = False

    def _unpack(self, rows: Rows) -> tuple[Integers, float, bool, bool, Info]:
        reward, _, _, action, outcome, truncated = rows.transitions.item()
        terminated = outcome != lib.KARST_PLAYING
        self._has_ended = bool(terminated or truncated)
        info = {
            "action_mask": rows.masks[0],
            "refused": action < 0,
            "outcome": self._games.outcomes[outcome],
        }
        return rows.observations[0], float(reward), terminated, bool(truncated), info

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Integers, Info]:
        super().reset(seed=None if seed is None else checked_seed(seed))
        observation, *_, info = self._unpack(self._games.reset(seed, self.np_random, options))
        return observation, info

    def step(self, action: SupportsIndex) -> tuple[Integers, float, bool, bool, Info]:
        if self._has_ended:
            raise gymnasium.error.ResetNeeded("the episode has ended; call reset()")
        return self._unpack(self._games.step([whole("an action", action)]))

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as sb3-contrib asks for it."""
        return np.array(self._games.latest_rows().masks[0], np.bool_)

    def clone(self) -> Session:
        """The episode as it stands, with its bots, to look at or search from."""
        return self._games.clone(0)

    def render(self) -> Any:
        frames = self._games.render()
        return frames[0] if frames else None

    def close(self) -> None:
        self._games.close()


class VectorEnv(gymnasium.vector.VectorEnv[Integers, Any, NDArray[Any]]):
    """Many of those, stepped in one call that does not hold the interpreter's lock."""

    def __init__(
        self,
        game: str | Game,
        rules_version: int | None = None,
        render_mode: str | None = None,
        *,
        num_envs: int = 1,
        threads: int = 1,
        max_episode_steps: int | None = catalog.MAX_EPISODE_STEPS,
        **keywords: Any,
    ) -> None:
        self.closed = True  # Gymnasium closes what it collects, even if this fails.
        self.game = catalog.game(game, rules_version)
        max_steps = 0 if max_episode_steps == -1 else max_episode_steps or 0
        self._games = _Games(self.game, num_envs, threads, max_steps, render_mode, **keywords)
        self.closed = False
        self.num_envs = self._games.count
        self._everyone = np.ones(self.num_envs, np.bool_)
        self.fields = self._games.learner.fields
        self.metadata = _metadata(self.game) | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = render_mode
        self.single_observation_space = _observation_space(self.fields)
        self.single_action_space = spaces.Discrete(self._games.learner.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def _info(self, rows: Rows) -> Info:
        """Gymnasium has "_KEY" say which environments have KEY."""
        return {
            "action_mask": rows.masks,
            "_action_mask": self._everyone.copy(),
            "refused": rows.transitions["action"] < 0,
            "_refused": self._everyone.copy(),
            "outcome": self._games.outcomes[rows.transitions["outcome"]],
            "_outcome": self._everyone.copy(),
        }

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Integers, Info]:
        if isinstance(seed, int):
            super().reset(seed=checked_seed(seed))
        rows = self._games.reset(seed, self.np_random, options)
        return rows.observations, self._info(rows)

    def step(self, actions: Any) -> tuple[Integers, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {numbers.dtype}")
        if numbers.shape != (self.num_envs,):
            raise Refused(f"actions must have the shape ({self.num_envs},), not {numbers.shape}")
        rows = self._games.step(ffi.from_buffer("int64_t[]", numbers.astype(np.int64)))
        transitions = rows.transitions
        return (
            rows.observations,
            transitions["reward"].astype(np.float64),
            transitions["outcome"] != lib.KARST_PLAYING,
            transitions["is_truncated"].copy(),
            self._info(rows),
        )

    def clone(self, index: int) -> Session:
        """One environment's episode as it stands, with its bots, to look at or search from."""
        return self._games.clone(index)

    def render(self) -> tuple[Any, ...] | None:
        frames = self._games.render()
        return tuple(frames) if frames else None

    def close_extras(self, **_: Any) -> None:
        self._games.close()
