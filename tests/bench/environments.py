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

# The game, its environments, the actions to choose among, and the goal. Crawl's first 8 are single
# steps; one of the others, such as "explore", may be hundreds.
CASES = [("wumpus", 1024, None, 2_000_000), ("crawl", 64, 8, 100_000), ("crawl", 64, None, 0)]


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
    for name, count, among, goal in CASES:
        ours = gymnasium.make_vec(karst.game(name).env_id, count)
        lake = gymnasium.make_vec("FrozenLake-v1", count)
        rounds = [
            (speed_of_machine(), steps_per_s(ours, among), steps_per_s(lake, None))
            for _ in range(ROUNDS)
        ]
        scaled = statistics.median(rate / speed for speed, rate, _ in rounds)
        lake_scaled = statistics.median(rate / speed for speed, _, rate in rounds)
        what = f"{count:,} of {name}, {'walking' if among else 'any action'}, steps a second"
        print(f"    {what:<56} {scaled:10.0f}" + (f"  (at least {goal})" if goal else ""))
        print(f"    {'as many of FrozenLake':<56} {lake_scaled:10.0f}")
        missed |= scaled < goal
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
