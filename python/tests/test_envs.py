"""The environments and the datasets."""

import csv
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import karst

CASES = [
    ("wumpus", {}),
    ("wumpus", {"seats": 2, "seat": 1, "bots": "sage"}),
    ("delve", {"seats": 3, "seat": 1, "settings": {"depth": 3, "monsters": 5}}),
    ("crawl", {}),
    ("quest", {"seats": 2}),
    ("frogs", {}),
    ("pig", {"settings": {"goal": 10}}),
    ("bats", {"seats": 2}),
]


def make_vec(name, count, **keywords):
    return gymnasium.make_vec(karst.game(name).env_id, count, **keywords)


def run(envs, steps, seed=0):
    """What a reset and some random steps give. Most of the actions are legal."""
    rng = np.random.default_rng(seed)
    results = [envs.reset(seed=seed)]
    for _ in range(steps):
        mask = results[-1][-1]["action_mask"]
        results.append(envs.step((rng.random(mask.shape) + 0.2 * mask).argmax(axis=1)))
    return results


@pytest.mark.parametrize("game", karst.games(), ids=lambda game: game.name)
def test_gymnasiums_checker_passes_with_no_warning(game):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(game.env_id).unwrapped)


def test_the_four_games_are_registered():
    assert {f"karst/{name}-v1" for name in ("Wumpus", "Delve", "Crawl", "Quest")} <= set(
        gymnasium.registry
    )


@pytest.mark.parametrize(("name", "keywords"), CASES)
def test_a_vector_gives_what_single_ones_do_on_any_threads(name, keywords):
    keywords = keywords | {"max_episode_steps": 25}
    singles = make_vec(name, 5, vectorization_mode="sync", **keywords)
    expected = run(singles, 80)
    assert any(result[2].any() or result[3].any() for result in expected[1:])
    assert all(result[0] in singles.observation_space for result in expected)
    for threads in 1, 2, 5:
        envs = make_vec(name, 5, threads=threads, record=f"{threads}.karst", **keywords)
        assert isinstance(envs, karst.VectorEnv)
        assert data_equivalence(tuple(run(envs, 80)), tuple(expected), exact=True)
        envs.close()
        assert Path(f"{threads}.karst").read_bytes() == Path("1.karst").read_bytes()
    assert karst.verify("1.karst").games >= 15


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
@pytest.mark.parametrize(("limit", "truncated"), [(1, True), (2, False), (-1, False)])
def test_a_game_that_ends_on_the_last_step_allowed_is_truncated_too(mode, limit, truncated):
    envs = make_vec("wumpus", 1, vectorization_mode=mode, max_episode_steps=limit)
    envs.reset(seed=0)
    assert envs.step([6])[2:4] == (True, truncated)  # It climbs out.


@pytest.mark.parametrize(("name", "keywords"), CASES)
def test_an_episode_is_its_session_and_reads_back_as_a_dataset(name, keywords):
    env = gymnasium.make(
        karst.game(name).env_id, record="a.karst", max_episode_steps=40, **keywords
    )
    env.action_space.seed(1)
    seat, rows, digests = keywords.get("seat", 0), [], []
    for seed in 1, None, None:
        (seen, info), ends = env.reset(seed=seed), (False, False)
        while not any(ends):
            session, mask = env.unwrapped.clone(), info["action_mask"]
            assert np.array_equal(session.view(seat), seen)
            assert session.legal_actions(seat) == list(np.flatnonzero(mask))
            action = env.action_space.sample(mask)
            after, reward, *ends, info = env.step(action)
            text = session.action_text(action, seat)
            same = min(a for a in np.flatnonzero(mask) if session.action_text(a, seat) == text)
            rows.append((seen, mask, same, reward, ends[0], ends[1] and not ends[0]))
            seen = after
        digests.append(env.unwrapped.clone().digest)
    env.close()

    chunks = list(karst.dataset("a.karst", seat=seat, size=7))
    names = "observations", "action_masks", "actions", "rewards", "terminated", "truncated"
    for name, column in zip(names, zip(*rows, strict=True), strict=True):
        assert np.array_equal(np.concatenate([getattr(c, name) for c in chunks]), column), name
    for number, digest in enumerate(digests):
        replay = karst.Replay("a.karst", number)
        replay.seek(replay.last_turn)
        assert replay.digest == digest


def test_the_program_gives_a_recorded_episode_the_same_digest(program):
    env = gymnasium.make("karst/Wumpus-v1", record="a.karst")
    env.reset(seed=9)
    while not env.step(3)[2]:  # It shoots until its arrows run out.
        pass
    episode = env.unwrapped.clone()
    env.close()
    assert program("verify a.karst --game 0 --json")["digest"] == episode.digest
    assert program("replay a.karst --game 0").count("> shoot") == episode.turn


def test_episodes_have_the_seeds_of_sim(program):
    rows = csv.DictReader(program("sim wumpus --seed 6 --games 3 --per-game -").splitlines())
    env = karst.Env("wumpus")
    for seed, row in zip((6, None, None), rows, strict=True):
        env.reset(seed=seed)
        assert env.clone().seed == int(row["seed"])


def test_the_reward_is_one_for_a_won_hunt():
    steps = run(make_vec("wumpus", 64), 50)[1:]
    assert sum(rewards.sum() for _, rewards, *_ in steps) > 20
    assert all(np.array_equal(rewards, info["outcome"] == "won") for _, rewards, *_, info in steps)


def test_a_refused_action_plays_nothing_or_in_real_time_an_idle_turn():
    for name, turns in ("crawl", 0), ("quest", 1):
        env = karst.Env(name)
        _, info = env.reset(seed=1)
        *_, info = env.step(info["action_mask"].argmin())
        assert (info["refused"], env.clone().turn) == (True, turns)


def test_only_the_best_and_worst_episodes_are_kept():
    def hauls(path):
        steps = next(karst.dataset(path, size=100_000))
        totals = np.bincount(steps.games.astype(int), steps.rewards)
        return list(totals[steps.games[steps.terminated]])

    for path, keywords in ("all.karst", {}), ("few.karst", {"best": 3, "worst": 2}):
        envs = make_vec("delve", 32, record=path, seats=2, bots="veteran", **keywords)
        run(envs, 200)
        envs.close()
    ranked = sorted(hauls("all.karst"), reverse=True)
    assert ranked[2] > ranked[-1]
    assert hauls("few.karst") == ranked[:3] + ranked[-2:]


def test_a_long_run_is_written_as_it_goes():
    envs = make_vec("wumpus", 1024, record="a.karst")
    ended = sum(result[2].sum() for result in run(envs, 200)[1:])
    assert 0 < karst.verify("a.karst").games <= ended
    envs.close()
    assert ended <= karst.verify("a.karst").games <= ended + 1024


def test_chosen_fields_come_in_the_smallest_type():
    names = ["terrain", "monsters.kind", "hero.level"]
    whole, part = karst.Env("crawl"), karst.Env("crawl", fields=names)
    columns = np.hstack([whole.fields[name] for name in names])
    seen, _ = part.reset(seed=1)
    assert seen.dtype == np.int8
    assert np.array_equal(seen, whole.reset(seed=1)[0][columns])


def test_an_environment_draws_its_episode():
    envs = make_vec("wumpus", 2, render_mode="ansi")
    seen = run(envs, 3)[-1][0]
    for index, frame in enumerate(envs.render()):
        assert f"turn {envs.clone(index).turn}" in frame
        assert f"Room {seen[index, envs.fields['room']]}" in frame or envs.clone(index).outcome


def test_a_dataset_has_every_step_of_a_batch(program):
    result = program("sim wumpus --bot sage --games 500 --record a.karst --json")
    chunks = list(karst.dataset(["a.karst", "a.karst"], fields=["room"], size=1000))
    assert sum(map(len, chunks)) == 2 * result["turns"]
    assert sum(chunk.rewards.sum() for chunk in chunks) == 2 * result["outcomes"]["won"]["count"]
    assert sum(chunk.terminated.sum() for chunk in chunks) == 1000
    assert -1 in chunks[0].actions  # a long shot
    replay = karst.Replay("a.karst", chunks[1].games[5])
    replay.seek(chunks[1].turns[5])
    assert replay.field("room") == chunks[1].observations[5, 0]


def test_a_dataset_gives_the_steps_before_a_game_with_other_fields(program):
    program("sim delve --games 3 --sweep monsters=1,2 --record a.karst")
    steps = karst.dataset("a.karst")
    assert set(next(steps).games) == {0, 1, 2}
    with pytest.raises(karst.Refused, match="game 3: its fields"):
        next(steps)
