"""The environments' speed on one thread, each beside Gymnasium's own FrozenLake.

As in tests/support/bench.h, a figure is in processor time, and is scaled to a machine on which
tests/reference/nose_loop.c plays ten million hunts a second.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from typing import Any

import gymnasium
import numpy as np

import karst

REFERENCE_HUNTS_PER_S = 10e6
ROUNDS = 5
ROUND_S = 0.3

MAP = ["terrain", "items", "monsters.kind", "monsters.square", "hero.square", "hero.health"]
WALKS = 8  # Crawl's first actions are single steps. One of the others may be hundreds.

# What it is, the game, its environments, its fields, the actions to choose among, and the goal.
CASES = [
    ("1,024 of Wumpus", "wumpus", 1024, None, None, 2_000_000),
    ("32 of Crawl, walking, the whole map", "crawl", 32, MAP, WALKS, 100_000),
    ("32 of Crawl, walking, every field", "crawl", 32, None, WALKS, 0),
    ("32 of Crawl, any action, every field", "crawl", 32, None, None, 0),
]


def speed_of_machine() -> float:
    command = [f"{os.environ['KARST_BUILD']}/nose_loop", "3000000"]
    hunts: float = json.loads(subprocess.check_output(command))["games_per_second"]
    return hunts / REFERENCE_HUNTS_PER_S


def steps_per_s(envs: gymnasium.vector.VectorEnv[Any, Any, Any], among: int | None) -> float:
    """Plays at random among the legal ones of the first actions.

    Only step() is timed, and a step that only resets is not counted.
    """
    rng = np.random.default_rng(0)
    _, info = envs.reset(seed=0)
    steps, spent, resets = 0, 0.0, 0
    while spent < ROUND_S:
        mask = (
            info["action_mask"][:, :among] if "action_mask" in info else np.ones((envs.num_envs, 4))
        )
        actions = (rng.random(mask.shape, np.float32) + mask).argmax(axis=1)
        began = time.process_time()
        _, _, terminated, truncated, info = envs.step(actions)
        spent += time.process_time() - began
        steps += envs.num_envs - resets
        resets = np.count_nonzero(terminated | truncated)
    return steps / spent


def main() -> int:
    missed = False
    for what, name, count, fields, among, goal in CASES:
        ours = gymnasium.make_vec(karst.game(name).env_id, count, fields=fields)
        lake = gymnasium.make_vec("FrozenLake-v1", count)
        rounds = [
            (speed_of_machine(), steps_per_s(ours, among), steps_per_s(lake, None))
            for _ in range(ROUNDS)
        ]
        scaled = statistics.median(rate / speed for speed, rate, _ in rounds)
        lake_scaled = statistics.median(rate / speed for speed, _, rate in rounds)
        print(
            f"    {what + ', steps a second':<56} {scaled:10.0f}"
            + (f"  (at least {goal})" if goal else "")
        )
        print(f"    {'as many of FrozenLake':<56} {lake_scaled:10.0f}")
        missed |= scaled < goal
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
