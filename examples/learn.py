"""Learns Hunt the Wumpus by policy gradient, with NumPy alone, and has gnuplot draw learn.svg.

The hunter keeps notes on each room. An action is known only by its verb and by the notes on the
room that it aims at, so one small table of preferences, all zero at first, serves every cave.
"""

import subprocess
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import karst

HUNTS, ROUNDS, STEPS = 1024, 30, 40  # hunts in a round; rounds; steps that a hunt may take
RULED_OUT, UNKNOWN, CERTAIN, FAR = 0, 1, 4, 99  # each warning adds 1 to UNKNOWN
TABLE = (2, 4, 4, 5)  # move or shoot; how many exits may smell; which note; its value
HUNT = np.arange(HUNTS)[:, None]
Array = NDArray[Any]


class Notes:
    """What each of many hunters knows of its cave."""

    def __init__(self) -> None:
        self.tunnels = np.zeros((HUNTS, 21, 3), int)  # 0 until a room has been visited
        self.hazards = np.full((HUNTS, 21, 3), UNKNOWN)  # wumpus, pit, bats

    def add(self, room: Array, exits: Array, senses: Array) -> None:
        is_new = self.tunnels[HUNT, room, :1] == 0
        before = self.hazards[HUNT, exits]
        is_sole = (before > 0).sum(axis=1, keepdims=True) == 1
        warned = np.where(is_sole, CERTAIN, np.minimum(before + is_new, CERTAIN - 1))
        self.hazards[senses[:, 0] > 0, :, 0] = RULED_OUT  # There is only one wumpus.
        self.hazards[HUNT, exits] = np.where(senses[:, None] * before, warned, RULED_OUT)
        self.hazards[HUNT, room], self.tunnels[HUNT, room] = RULED_OUT, exits[:, None]

    def entries(self, exits: Array) -> Array:
        """For each hunter and each of its six actions, the four entries of the table that apply."""
        is_new = self.tunnels[..., 0] == 0
        walk = np.where(
            is_new & (self.hazards @ np.ones(3, int) == 0), 0, FAR
        )  # to a safe new room
        beyond = np.moveaxis(self.tunnels + 21 * HUNT[..., None], 2, 0).copy()
        for _ in range(5):
            walk = np.minimum(walk, 1 + walk.take(beyond).min(axis=0))
        nearest = walk[HUNT, exits].min(axis=1, keepdims=True)
        lead = np.where(nearest < FAR, walk[HUNT, exits] == nearest, 2 + is_new[HUNT, exits])
        notes = np.dstack([self.hazards[HUNT, exits], lead])
        suspects = (notes[..., :1] > 0).sum(axis=1, keepdims=True)
        verbs = [np.ravel_multi_index((v, suspects, np.arange(4), notes), TABLE) for v in (0, 1)]
        return np.hstack(verbs)


def play_round(envs: karst.VectorEnv, table: Array, seed: int) -> tuple[Array, float]:
    """Plays a hunt in each environment. Gives the gradient of the wins, and their share."""
    room, exits, smell = (envs.fields[name] for name in ("room", "exits", "wumpus_near"))
    senses = [smell, envs.fields["pit_near"], envs.fields["bats_near"]]
    rng, notes = np.random.default_rng(seed), Notes()
    seen, _ = envs.reset(seed=seed * HUNTS)
    playing, won, entries, slopes = np.ones(HUNTS, bool), np.zeros(HUNTS), [], []
    for _ in range(STEPS):
        notes.add(seen[:, room, None], seen[:, exits], seen[:, np.array(senses)])
        entries.append(notes.entries(seen[:, exits]))
        odds = np.exp(table[entries[-1]].sum(axis=2))
        odds /= odds.sum(axis=1, keepdims=True)
        actions = (odds / rng.exponential(size=odds.shape)).argmax(axis=1)
        slopes.append((np.eye(6)[actions] - odds) * playing[:, None])

        seen, rewards, terminated, _, _ = envs.step(actions)
        won += rewards * playing
        playing &= ~terminated
        missed = actions >= 3
        notes.hazards[missed, seen[:, exits][missed, actions[missed] - 3], 0] = RULED_OUT
        notes.hazards[missed & (seen[:, smell] == 0), :, 0] = UNKNOWN  # It has moved.
    weights = np.array(slopes) * (won - won.mean())[:, None]
    return np.bincount(np.ravel(entries), weights.repeat(4), len(table)), float(won.mean())


def percent_won(bot: str, hunts: int = 4000) -> float:
    won = 0
    for seed in range(hunts):
        hunt = karst.Session("wumpus", seed=seed, bots=bot)
        while not hunt.outcome:
            hunt.play()
        won += hunt.outcome == "won"
    return 100 * won / hunts


envs = gymnasium.make_vec("karst/Wumpus-v1", HUNTS)
assert isinstance(envs, karst.VectorEnv)
table, squares, curve = np.zeros(np.prod(TABLE)), np.full(np.prod(TABLE), 400.0), []
for seed in range(ROUNDS):
    gradient, share = play_round(envs, table, seed)
    squares += gradient**2
    table += gradient / np.sqrt(squares)  # AdaGrad
    curve.append(100 * share)

nose, sage = percent_won("nose"), percent_won("sage")
print(f"learner {np.mean(curve[-10:]):.1f}%, nose {nose:.1f}%, sage {sage:.1f}%")
script = f"""set terminal svg size 720,400 background 'white'; set output 'learn.svg'
    set xlabel 'hunts played'; set ylabel 'hunts won (%)'; set yrange [0:100]; set key above
    plot '-' using ($0 * {HUNTS}):1 with lines lw 2 title 'learner', \\
        {nose} dt 2 lw 2 title 'nose', {sage} dt 3 lw 2 title 'sage'"""
subprocess.run(["gnuplot"], input="\n".join(map(str, [script, *curve, "e"])), text=True, check=True)
