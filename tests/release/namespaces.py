#!/usr/bin/env python3
"""namespaces.py BUILD: real members of a world, each in a network namespace of its own.

They share a switch that is this script, which delays each frame by 50 ms give or take 15 and loses
5% of them. They find each other with --lan. One joins late, one has been tampered with, and the
host is killed. Nothing leaves the namespaces. It needs root.
"""

import ctypes
import fcntl
import heapq
import json
import os
import random
import select
import struct
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
CLONE_NEWNET, TUNSETIFF, TAP_WITHOUT_HEADER = 0x40000000, 0x400454CA, 0x1002
SECONDS = 30
taps: list[int] = []
frames = {"passed": 0, "lost": 0}


def switch() -> None:
    dice = random.Random(1)
    waiting: list[tuple[float, int, bytes]] = []
    while True:
        for tap in select.select(taps, [], [], 0.001)[0]:
            frame = os.read(tap, 2048)
            for other in [each for each in taps if each != tap]:
                is_lost = dice.random() < 0.05
                frames["lost" if is_lost else "passed"] += 1
                if not is_lost:
                    due = time.monotonic() + dice.uniform(0.035, 0.065)
                    heapq.heappush(waiting, (due, other, frame))
        while waiting and waiting[0][0] <= time.monotonic():
            os.write(*heapq.heappop(waiting)[1:])


def karst(*words: str, game: str = "bats.so") -> list[str]:
    return [str(BUILD / "karst"), "--load", str(BUILD / game), *words]


def start(name: str, game: str = "bats.so") -> "subprocess.Popen[bytes]":
    """Moves this thread to a new namespace, plugs that into the switch, and starts a bot there."""
    if ctypes.CDLL(None).unshare(CLONE_NEWNET) != 0:
        sys.exit("cannot make a network namespace; run this as root")
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH", b"lan", TAP_WITHOUT_HEADER))
    for words in (f"address add 192.0.2.{len(taps) + 1}/24 brd + dev lan", "link set lan up"):
        subprocess.run(["ip", *words.split()], check=True)
    taps.append(tap)
    flags = f"--lan --bot hunter --nick {name} -o {name}.karst --set seconds={SECONDS}"
    with open(f"{name}.txt", "wb") as log:
        command = karst("party", "bats", *flags.split(), game=game)
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)


def await_words(name: str, words: str) -> float:
    began = time.monotonic()
    while words not in Path(f"{name}.txt").read_text():
        assert time.monotonic() < began + 20, f"{name} never said: {words}"
        time.sleep(0.01)
    return time.monotonic() - began


def answer(*words: str) -> dict:
    return json.loads(subprocess.run(karst(*words, "--json"), capture_output=True).stdout)


def play(members: "dict[str, subprocess.Popen[bytes]]") -> None:
    members["ana"] = start("ana")
    await_words("ana", "to yourself")
    members.update(bo=start("bo"), cy=start("cy"), cheat=start("cheat", "tampered-bats.so"))
    for name in ("bo", "cy", "cheat"):
        await_words("ana", f"{name} has joined")
    time.sleep(5)
    members["di"] = start("di")
    print(f"a newcomer was playing {await_words('ana', 'di has joined'):.1f} s after it started")
    time.sleep(2)
    members["ana"].kill()
    print(f"play went on {await_words('di', 'lay goes on'):.1f} s after the host was killed")

    survivors = ("bo", "cy", "di")
    assert [members[name].wait(2 * SECONDS) for name in (*survivors, "cheat")] == [0, 0, 0, 1]
    verdicts = [answer("verify", f"{name}.karst") for name in survivors]
    assert all(each["status"] == "ok" for each in verdicts), verdicts
    assert len({each["digest"] for each in verdicts}) == 1, verdicts
    difference = answer("diff", "cheat.karst", "bo.karst")
    assert difference["turn"] == SECONDS * 60 - 180, difference
    assert difference["fields"][0]["path"] == "bats[0].caught", difference
    assert frames["lost"] > 100, frames
    print(f"  ok one digest, and the tampering traced; {frames['lost']} frames were lost")


def main() -> None:
    members: dict[str, subprocess.Popen[bytes]] = {}
    threading.Thread(target=switch, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HOME=folder, KARST_PASSPHRASE="moths after midnight")
        try:
            play(members)
        finally:
            for member in members.values():
                member.kill()


main()
