"""Sessions and recordings, against the karst program."""

import contextlib
import copy
import csv
import os
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import karst

SOURCE = Path(os.environ["KARST_SOURCE"])


def play_out(game, turns=300):
    while not game.outcome and game.turn < turns:
        game.play()
    return game


def test_a_bot_plays_the_games_that_sim_does(program):
    rows = program("sim delve --players 2 --bot veteran --games 5 --per-game -")
    for row in csv.DictReader(rows.splitlines()):
        game = play_out(karst.Session("delve", seed=int(row["seed"]), seats=2, bots="veteran"))
        assert (game.outcome, game.turn) == (row["outcome"], int(row["turns"]))
        assert game.metrics() == {name: int(row[name]) for name in game.metrics()}


@pytest.mark.parametrize("name", ["wumpus", "delve", "crawl", "quest", "frogs"])
def test_a_recording_verifies_and_replays_with_the_same_digest(program, name):
    with karst.Session(name, seed=1, bots="random", record="a.karst") as game:
        digest, turns, is_over = play_out(game).digest, game.turn, bool(game.outcome)
    assert karst.verify("a.karst") == karst.Report(1, turns, digest, is_over)
    assert program("replay a.karst")
    replay = karst.Replay("a.karst")
    assert list(replay) == list(range(1, turns + 1))
    assert replay.digest == digest


def test_a_number_its_text_and_a_bots_choice_are_the_same_move():
    game = karst.Session("crawl", seed=2, bots="explorer")
    for action in game.legal_actions():
        by_number, by_text = game.clone(), game.clone()
        by_number.play(np.int64(action))
        by_text.play(game.action_text(action))
        assert by_number.digest == by_text.digest != game.digest
    typed = game.clone()
    typed.play(game.bot_choice())
    game.play()
    assert typed.digest == game.digest


def test_only_legal_actions_can_be_played():
    game = karst.Session("delve", seed=1)
    assert game.legal_actions() == list(range(10))  # While a monster lives, nobody can go.
    pig = karst.Session("pig", seed=1)
    assert pig.legal_actions() == [0]
    with pytest.raises(karst.Refused, match="nothing to hold"):
        pig.play(1)
    assert pig.turn == 0


def test_fields_by_name_are_columns_of_the_view():
    game = karst.Session("crawl", seed=3)
    fields, view = game.fields(), game.view()
    assert len(view) == len(fields)
    assert np.all((fields.low <= view) & (view <= fields.high))
    assert game.field("hero.level") == view[fields.names.index("hero.level")] == 1
    assert game.field("terrain").shape == game.field("items").shape
    assert [fields.names[i] for i in fields["monsters.kind"][:2]] == [
        "monsters[0].kind",
        "monsters[1].kind",
    ]
    assert len(fields["pack[0]"]) == 5
    with pytest.raises(karst.Refused, match="did you mean 'terrain'"):
        game.field("terain")


def test_a_seat_sees_only_its_own_view_and_events():
    game = karst.Session("frogs", seed=1, bots="random")
    assert not game.field("hand[1]", seat=0).any()
    assert np.array_equal(game.field("hand[1]", seat=1), game.field("hand[1]", karst.STATE))
    game.play()
    assert [event.seat for event in game.events() if event.kind == "drew"] == [0, 1]
    (drew,) = (event for event in game.events(seat=1) if event.kind == "drew")
    assert (drew.seat, drew.words) == (1, f"You draw a {drew.args[0]}.")


def test_moves_go_to_their_seats_and_bots_play_the_rest():
    game = karst.Session("delve", seed=1, names=["Zoë", "李雷", "bo"], bots=[None, None, "greedy"])
    with pytest.raises(karst.Refused, match="say which"):
        game.play("wait")
    with pytest.raises(karst.Refused, match="seat 1 is due"):
        game.play({0: "wait"})
    game.play({0: "drop", 1: 8})
    assert "李雷" in " ".join(event.words for event in game.events())


def test_in_real_time_a_seat_without_a_move_is_idle():
    left_out, idle = (karst.Session("bats", seed=1, seats=2) for _ in range(2))
    left_out.play({1: "fly n"})
    idle.play({0: "", 1: "fly n"})
    assert left_out.digest == idle.digest


def test_a_clone_goes_its_own_way_and_outlives_its_original():
    game = karst.Session("wumpus", seed=5, bots="sage")
    game.play()
    clone, digest = copy.deepcopy(game), game.digest
    ended = play_out(clone.clone()).digest
    assert clone.digest == game.digest == digest
    assert play_out(game).digest == ended
    game.close()
    assert play_out(clone).digest == ended


def test_settings_of_every_type_come_back():
    given = {"cave": "random", "arrows": 3, "wumpus_moves": Fraction(1, 4), "startle": True}
    assert karst.Session("wumpus", settings=given).settings.items() >= given.items()
    assert karst.Session("delve", settings={"loot": 0.25}).settings["loot"] == Fraction(1, 4)
    assert karst.Session("delve", live=True).settings["depth"] == 9
    mill = karst.Session("crawl", settings={"level": SOURCE / "examples/mill.level"})
    assert mill.field("is_own_level") == 1


def test_seeking_branching_and_resuming():
    with karst.Session("crawl", seed=4, bots="explorer", record="a.karst") as game:
        digests = [game.digest] + [play_out(game, turn).digest for turn in range(1, 41)]
    replay = karst.Replay("a.karst")
    assert replay.last_turn == 40
    for turn in 40, 0, 17, 9:
        replay.seek(turn)
        assert replay.digest == digests[turn]
    with replay.branch("b.karst") as branch:
        branch.play("wait")
    with karst.resume("b.karst") as resumed:
        resumed.play("wait")
        assert (resumed.turn, resumed.digest) == (11, karst.verify("b.karst").digest)


def test_a_damaged_recording_is_an_exception():
    play_out(karst.Session("delve", seed=1, bots="greedy", record="a.karst")).close()
    data = bytearray(Path("a.karst").read_bytes())
    data[-40] ^= 1
    Path("a.karst").write_bytes(data)
    with pytest.raises(karst.Damaged, match="byte"):
        karst.verify("a.karst")
    with pytest.raises(karst.Damaged):
        list(karst.Replay("a.karst"))


@pytest.mark.parametrize("name", ["wumpus", "delve", "crawl", "quest", "pig"])
def test_a_replay_is_drawn_as_the_game_was(name):
    with karst.Session(name, seed=7, bots=karst.game(name).bots[0], record="a.karst") as game:
        first = game.render("rgb_array")
        text, pixels = play_out(game, 20).render(), game.render("rgb_array")
    assert (pixels.shape, len(text.splitlines())) == ((288, 480, 3), 24)
    assert not np.array_equal(first, pixels)
    replay = karst.Replay("a.karst")
    replay.seek(replay.last_turn)
    assert replay.render() == text
    assert np.array_equal(replay.render("rgb_array"), pixels)
    replay.seek(0)
    assert np.array_equal(replay.render("rgb_array"), first)


def test_a_name_cannot_control_the_terminal():
    text = karst.Session("delve", seed=1, names=["\x1b[2Jana"]).render()
    assert "ana" in text
    assert "\x1b" not in re.sub(r"\x1b\[[\d;]*m", "", text)


def test_loading_a_plug_in_again_changes_nothing():
    before = karst.games()
    (frogs,) = karst.load(Path(os.environ["KARST_BUILD"]) / "frogs.so")
    assert karst.games() == before
    assert (frogs.env_id, frogs.bots) == ("karst/Frogs-v1", ("hungry", "random"))


def test_fields_can_be_listed_and_asked_for_a_name():
    fields = karst.Session("wumpus").fields()
    assert list(fields)[:3] == ["seat", "room", "exits[0]"]
    assert ("exits" in fields, "exit" in fields) == (True, False)


@pytest.mark.parametrize("game", karst.games(), ids=lambda game: game.name)
def test_the_legal_actions_are_those_that_are_not_refused(game):
    session = karst.Session(game, seed=2, bots="random")
    while session.due and session.turn < 30:
        seat, allowed = session.due[0], []
        for action in range(session.action_count):
            with contextlib.suppress(karst.Refused):
                session.action_text(action, seat)
                allowed.append(action)
        assert session.legal_actions(seat) == allowed
        session.play()
