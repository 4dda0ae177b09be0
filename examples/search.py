"""Searches Delve with clone(): tries each legal action, lets a bot play on, and takes the best.

A clone has the same dice to come as its original, so this finds what was possible in a game, and is
no fair player of it.
"""

import karst

SEEDS = range(20)


def haul_after(game: karst.Session, action: int | None) -> int:
    """What the bot comes home with, from here or after one action of ours."""
    future = game.clone()
    future.play(action)
    while not future.outcome:
        future.play()
    return future.scores()["haul"]


alone = searched = 0
for seed in SEEDS:
    game = karst.Session("delve", seed=seed, settings={"depth": 3}, bots="greedy")
    alone += haul_after(game, None)
    while not game.outcome:
        # The bot's own move comes first, and so wins a tie.
        game.play(max([None, *game.legal_actions()], key=lambda action: haul_after(game, action)))
    searched += game.scores()["haul"]

print(f"mean haul of greedy: {alone / len(SEEDS):.1f}")
print(f"mean haul with search: {searched / len(SEEDS):.1f}")
