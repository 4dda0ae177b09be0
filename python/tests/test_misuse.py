"""Whatever is done wrong raises an exception that says so, and the interpreter lives."""

import contextlib
import inspect
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import karst


def started(env):
    env.reset(seed=0)
    return env


def recording():
    with karst.Session("wumpus", record="a.karst", seed=4) as game:
        game.play(0)
    return "a.karst"


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: karst.Session("wampus"), "did you mean 'wumpus'"),
        (lambda: karst.Session("wumpus", bots="saga"), "did you mean 'sage'"),
        (lambda: karst.Session("wumpus", settings={"arows": 1}), "arrows"),
        (lambda: karst.Session("wumpus", settings={"pits": "1 bats=0"}), "no spaces"),
        (lambda: karst.Session("wumpus", seats=9), "1 to 4"),
        (lambda: karst.Session("wumpus", seats=2, names=["ana"]), "do not fit"),
        (lambda: karst.Session("wumpus").play("move\0 1"), "NUL"),
        (lambda: karst.Session("wumpus").play(7), "no action 7"),
        (lambda: karst.Session("wumpus").view(1), "seat 1 is not taken"),
        (lambda: karst.Session("wumpus").bot_choice(), "has no bot"),
        (lambda: karst.Session("wumpus").clone().render(), "before the first step"),
        (lambda: karst.Session("delve").watch(skin="tile"), "tiles"),
        (lambda: karst.Replay("none.karst"), "none.karst"),
        (lambda: karst.Session("wumpus", record=__file__), "choose another name$"),
        (lambda: karst.Replay(recording()).play(0), r"clone\(\) or branch"),
        (lambda: list(karst.dataset(recording(), seat=1)), "seat 1 is not taken"),
        (lambda: karst.load(__file__), "test_misuse.py"),
        (lambda: karst.Env("wumpus").step(0), "must be reset"),
        (lambda: karst.Env("wumpus", seat=1), "seat 1 is not taken"),
        (lambda: karst.Env("wumpus", best=1), "need a file"),
        (lambda: karst.Env("wumpus", record=__file__), "exists"),
        (lambda: karst.Env("wumpus", fields=[]), "at least one field"),
        (lambda: karst.Env("wumpus", render_mode="human"), "rgb_array"),
        (lambda: karst.VectorEnv("wumpus", num_envs=2).reset(seed=[1]), "1 seeds"),
        (lambda: started(karst.VectorEnv("wumpus", num_envs=2)).step([0]), r"shape \(2,\)"),
        (lambda: started(karst.VectorEnv("wumpus", num_envs=2)).step([0, -1]), "no action -1"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(karst.Error, match=words):
        mistake()


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"settings": "arrows=3"}, "settings must be a dict"),
        ({"bots": 3}, "bots must be a name or a list"),
        ({"arrows": 3}, "no keyword 'arrows'"),
        ({"threads": 2}, "only a native vector environment"),
    ],
)
def test_a_wrong_keyword_or_type_is_named(keywords, words):
    with pytest.raises(TypeError, match=words):
        karst.Env("wumpus", **keywords)


def test_there_is_no_episode_to_look_at_before_a_reset():
    env = karst.Env("wumpus", render_mode="ansi")
    for look in env.clone, env.render, env.action_masks:
        with pytest.raises(gymnasium.error.ResetNeeded):
            look()


def test_a_bad_action_number_moves_no_environment():
    envs = started(karst.VectorEnv("delve", num_envs=2))
    with pytest.raises(karst.Refused):
        envs.step([0, 12])
    assert envs.clone(0).turn == 0
    envs.step([0, 0])
    assert envs.clone(0).turn == 1


def test_an_ended_episode_needs_a_reset():
    env = started(karst.Env("wumpus"))
    assert env.step(6)[4]["outcome"] == "climbed_out"
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_any_arguments_to_any_method_give_a_result_or_an_exception():
    rng = random.Random(0)
    values = [None, -1, 0, 1, 7, 9, 2**31, 2**70, 0.5, "", "wait", "ansi", "\0", "\ud800", b"x"]
    values += [[], [0, 1], {1: 0}, {9: "x"}, (1, 1), (0, 5), (2000, 2), np.zeros((2, 2)), object()]
    karst.Session("delve", seed=1, bots="greedy", record="a.karst").close()
    makers = [
        lambda: karst.Session("delve", seed=1, seats=2, bots="greedy"),
        lambda: karst.Session("quest", seed=1),
        lambda: karst.Replay("a.karst"),
        lambda: karst.Env("pig", render_mode="rgb_array"),
        lambda: karst.VectorEnv("crawl", num_envs=2, threads=2, render_mode="ansi"),
    ]
    results = 0
    for make in makers * 8:
        thing = make()
        names = [name for name in dir(thing) if not name.startswith(("_", "close", "set_"))]
        for turn in range(300):
            if turn == 250:
                thing.close()
            with contextlib.suppress(karst.Error, TypeError, ValueError, gymnasium.error.Error):
                member = getattr(thing, rng.choice(names))
                if inspect.ismethod(member) and "wrapper" not in member.__name__:
                    member(*rng.choices(values, k=rng.randrange(3)))
                    results += 1
    assert results > 300


def test_threads_may_share_and_close_one_environment():
    envs, steps, refusals = started(karst.VectorEnv("wumpus", num_envs=64, threads=2)), [], []

    def step_until_closed():
        try:
            while len(steps) < 500:
                steps.append(envs.step(np.zeros(64, int)))
            envs.close()
            envs.step(np.zeros(64, int))
        except karst.Refused as refusal:
            refusals.append(str(refusal))

    threads = [threading.Thread(target=step_until_closed) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert refusals == ["the environment is closed"] * 4


def test_a_close_in_the_middle_of_a_call_waits_for_its_end():
    game = karst.Session("wumpus", seed=4, record="a.karst")

    class Closes:
        def __index__(self):
            game.close()
            return 6

    game.play(Closes())
    assert karst.verify("a.karst").is_finished
    with pytest.raises(karst.Refused, match="closed"):
        game.view()


def test_ctrl_c_at_any_moment_loses_no_recording():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    for attempt in range(200):
        env = started(karst.Env("wumpus", record=f"{attempt}.karst"))
        env.step(6)
        with contextlib.suppress(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.0002 + attempt * 0.000003)
            while True:
                env.reset()
                env.step(6)
        env.close()
        assert karst.verify(f"{attempt}.karst").is_finished
    signal.signal(signal.SIGALRM, previous)


def test_a_session_cannot_be_pickled_but_a_game_can():
    assert pickle.loads(pickle.dumps(karst.game("delve"))) == karst.game("delve")
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(karst.Session("delve"))


def test_a_recording_is_completed_at_exit_and_not_by_a_forked_child():
    Path("forks.py").write_text("""
import os, sys, karst
envs = karst.VectorEnv("wumpus", num_envs=3, threads=2, record="a.karst")
envs.reset(seed=0)
envs.step([6, 6, 6])
sys.exit(os.fork() and os.wait()[1])
""")
    subprocess.run([sys.executable, "forks.py"], check=True, timeout=60, env=os.environ)
    report = karst.verify("a.karst")
    assert (report.games, report.is_finished) == (3, True)


def test_a_forked_child_may_use_all_but_what_has_a_file_or_was_in_use():
    Path("forks.py").write_text("""
import os, sys, threading, karst
envs = karst.VectorEnv("wumpus", num_envs=3, threads=2)
envs.reset(seed=0)
recorded, busy = karst.Session("delve", record="a.karst"), karst.Session("delve")
is_playing, has_forked = threading.Event(), threading.Event()

class Slow:
    def __index__(self):
        is_playing.set()
        has_forked.wait()
        return 0

threading.Thread(target=busy.play, args=[Slow()]).start()
is_playing.wait()
if os.fork():
    has_forked.set()
    os.wait()
    sys.exit(recorded.play("wait"))
print(envs.step([6, 6, 6])[2].sum())
for session in recorded, busy:
    try:
        session.play(0)
    except karst.Refused as refusal:
        print(refusal)
""")
    lines = subprocess.check_output([sys.executable, "forks.py"], timeout=60, text=True)
    ended, recorded, busy = lines.splitlines()
    assert (ended, "has a file" in recorded, "another thread" in busy) == ("3", True, True)
    assert karst.verify("a.karst").turns == 1
