"""The manual's code and the examples do what is said of them."""

import os
import re
import runpy
from pathlib import Path

import karst

SOURCE = Path(os.environ["KARST_SOURCE"])


def test_the_manuals_code_runs_from_top_to_bottom(capsys):
    blocks = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/python.md").read_text(), re.DOTALL)
    exec("\n".join(blocks), {})
    output = capsys.readouterr().out
    assert "3 hunts verified" in output
    assert "sage.karst (" in output


def test_the_manual_has_each_games_spaces():
    manual = (SOURCE / "docs/python.md").read_text()
    for name in "wumpus", "delve", "crawl", "quest":
        env = karst.Env(name)
        seen, score = env.observation_space, next(iter(karst.Session(name).scores()))
        row = f"{name.title()} | {seen.shape[0]:,} `{seen.dtype}` | {env.action_space.n}"
        assert f"| {row} | `{score}`" in manual


def test_the_learner_wins_over_70_percent():
    learned = runpy.run_path(SOURCE / "examples/learn.py")
    assert learned["curve"][0] < learned["nose"] < 70 < sum(learned["curve"][-10:]) / 10
    assert all(name in Path("learn.svg").read_text() for name in ("learner", "nose", "sage"))


def test_search_beats_the_bot_that_it_is_built_on():
    found = runpy.run_path(SOURCE / "examples/search.py")
    assert found["searched"] > 2 * found["alone"] > 0
