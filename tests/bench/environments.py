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
ROUND_S = 0.5


def speed_of_machine() -> float:
    command = [f"{os.environ['KARST_BUILD']}/nose_loop", "3000000"]
    hunts: float = json.loads(subprocess.check_output(command))["games_per_second"]
    return hunts / REFERENCE_HUNTS_PER_S


def steps_per_s(envs: gymnasium.vector.VectorEnv[Any, Any, Any]) -> float:
    """Plays legal actions at random. Only step() is timed, and a step that resets is not counted."""
    rng = np.random.default_rng(0)
    _, info = envs.reset(seed=0)
    steps, spent, resets = 0, 0.0, 0
    while spent < ROUND_S:
        mask = info.get("action_mask")
        actions = envs.action_space.sample()
        if mask is not None:
            actions = (rng.random(mask.shape, np.float32) + mask).argmax(axis=1)
        began = time.process_time()
        _, _, terminated, truncated, info = envs.step(actions)
        spent += time.process_time() - began
        steps += envs.num_envs - resets
        resets = np.count_nonzero(terminated | truncated)
    return steps / spent


def main() -> int:
    missed = False
    for name, count, goal in ("wumpus", 1024, 2_000_000), ("crawl", 64, 100_000):
        ours = gymnasium.make_vec(karst.game(name).env_id, count)
        lake = gymnasium.make_vec("FrozenLake-v1", count)
        rounds = [(speed_of_machine(), steps_per_s(ours), steps_per_s(lake)) for _ in range(ROUNDS)]
        scaled = statistics.median(rate / speed for speed, rate, _ in rounds)
        lake_scaled = statistics.median(rate / speed for speed, _, rate in rounds)
        what = f"{name} in Python, {count:,} environments, steps a second"
        print(f"    {what:<56} {scaled:10.0f}  (at least {goal})")
        print(f"    {'FrozenLake in the same way':<56} {lake_scaled:10.0f}")
        missed |= scaled < goal
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
