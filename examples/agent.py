#!/usr/bin/env python3
"""A cautious wumpus hunter, to start your own bot from. docs/bots.md has the protocol.

karst sim wumpus --bot 'exec:python3 agent.py' --games 10000
karst play wumpus --bot 'exec:python3 agent.py'
"""

import json
import random
import sys
from collections import Counter
from typing import TypedDict


class View(TypedDict):
    room: int
    exits: list[int]
    arrows: int
    wumpus_near: int
    pit_near: int
    bats_near: int


class Hunter:
    """One seat, for one game."""

    def __init__(self, seed: int) -> None:
        # Dice from this seed alone make a batch the same on any number of threads.
        self.dice = random.Random(seed)
        self.visits: Counter[int] = Counter()
        self.safe: set[int] = set()

    def hear(self, kind: str) -> None:
        if kind == "dealt":
            self.visits.clear()
            self.safe.clear()

    def choose(self, view: View) -> str:
        exits = [room for room in view["exits"] if room]
        self.dice.shuffle(exits)
        self.visits[view["room"]] += 1
        self.safe.add(view["room"])
        if not view["pit_near"] and not view["bats_near"]:
            self.safe.update(exits)

        if view["wumpus_near"]:
            return f"shoot {min(exits, key=lambda room: self.visits[room])}"
        return f"move {min(exits, key=self.reluctance)}"

    def reluctance(self, room: int) -> int:
        """A risk is taken only once the safe rooms have grown dull."""
        return self.visits[room] + (0 if room in self.safe else 4)


def main() -> None:
    hunters: dict[int, Hunter] = {}
    for line in sys.stdin:
        message = json.loads(line)
        seat = message["seat"]
        if message["type"] == "begin":
            if message["protocol"] != 1 or message["game"] != "wumpus":
                sys.exit("agent.py plays wumpus, by protocol 1")
            hunters[seat] = Hunter(int(message["seed"]))
        elif message["type"] == "event":
            hunters[seat].hear(message["event"]["kind"])
        elif message["type"] == "turn":
            print(hunters[seat].choose(message["view"]), flush=True)


if __name__ == "__main__":
    main()
