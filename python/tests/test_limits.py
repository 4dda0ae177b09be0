"""The package's own limits, met and then exceeded, under a cap on memory and time."""

import faulthandler
import resource
from pathlib import Path

import pytest

import karst

MIB, WALL_S = 2**20, 60
LARGEST_INT, LARGEST_SEED = 2**31 - 1, 2**64 - 1


@pytest.fixture(autouse=True)
def capped():
    """Allows 250 MiB of address space beyond what the interpreter already has."""
    before = resource.getrlimit(resource.RLIMIT_AS)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + 250 * MIB, before[1]))
    faulthandler.dump_traceback_later(WALL_S, exit=True)  # which ends a call that hangs in C too
    yield
    faulthandler.cancel_dump_traceback_later()
    resource.setrlimit(resource.RLIMIT_AS, before)


def test_the_cap_stops_a_greedy_call():
    with pytest.raises(MemoryError):
        bytearray(300 * MIB)


@pytest.mark.parametrize(("edge", "beyond"), [(0, -1), (LARGEST_SEED, LARGEST_SEED + 1)])
def test_a_seed_has_64_bits(edge, beyond):
    assert karst.Session("wumpus", seed=edge).seed == edge
    with pytest.raises(karst.Refused, match=f"a seed must be from 0 to {LARGEST_SEED}, not"):
        karst.Session("wumpus", seed=beyond)


@pytest.mark.parametrize(
    ("edge", "beyond"), [(-LARGEST_INT - 1, -LARGEST_INT - 2), (LARGEST_INT, LARGEST_INT + 1)]
)
def test_a_number_reaches_the_library_whole_or_not_at_all(edge, beyond):
    game = karst.Session("wumpus")
    with pytest.raises(karst.Refused, match=f"no action {edge}"):
        game.play(edge)
    with pytest.raises(karst.Refused, match=f"to {LARGEST_INT}, not {beyond}"):
        game.play(beyond)
    assert game.turn == 0


def test_an_episode_may_be_allowed_as_many_steps_as_an_int_holds():
    envs = karst.VectorEnv("wumpus", num_envs=1, max_episode_steps=LARGEST_INT)
    envs.reset(seed=0)
    assert not envs.step([0])[3].any()
    with pytest.raises(karst.Refused, match=f"max_episode_steps must be from 0 to {LARGEST_INT}"):
        karst.VectorEnv("wumpus", num_envs=1, max_episode_steps=LARGEST_INT + 1)


def test_too_many_environments_are_refused_before_their_arrays_are_made():
    with pytest.raises(karst.Refused, match="1 to 1,048,576 environments"):
        karst.VectorEnv("crawl", num_envs=2**20 + 1)
