"""karst's games in Python: sessions, recordings, datasets and Gymnasium environments.

Importing this registers each game with Gymnasium, as "karst/Wumpus-v1" and so on.
"""

from karst import catalog
from karst.catalog import Game, game, games, load
from karst.datasets import Steps, dataset
from karst.envs import Env, VectorEnv
from karst.errors import Damaged, Diverged, Error, Refused, SystemFailure, Unfinished, Unsupported
from karst.fields import Fields
from karst.recordings import Replay, Report, resume, verify
from karst.session import STATE, Event, Session

__all__ = [
    "STATE",
    "Damaged",
    "Diverged",
    "Env",
    "Error",
    "Event",
    "Fields",
    "Game",
    "Refused",
    "Replay",
    "Report",
    "Session",
    "Steps",
    "SystemFailure",
    "Unfinished",
    "Unsupported",
    "VectorEnv",
    "dataset",
    "game",
    "games",
    "load",
    "resume",
    "verify",
]

catalog.register(games())
