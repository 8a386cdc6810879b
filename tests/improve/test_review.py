import pytest

from tests.arena.matches import FIRST_MOVE, sdk_bot
from tests.improve.variants import variant

QUICK = ("--workers", 1, "--seed", 1)


def test_a_planted_flaw_comes_first_and_its_examples_open_beside_the_mentors_move(shell):
    shell.write("flawed.py", variant(change="discards"))
    review = shell.json("review", "flawed.py", "--games", 60, *QUICK)
    first = review["kinds"][0]
    assert (review["mentor"], review["games"], first["kind"]) == ("expert", 60, "discards")
    assert first["low"] > 0 and 100 < first["cost"] < 280  # `compare` puts it at 190 Elo.
    example = first["examples"][0]
    told = shell.run(
        "replay", example["game"], "--step", example["step"], "--mentor", "expert"
    ).stdout
    assert f"at step {example['step']}: “expert would answer: {example['advised']}”" in told
    assert told.count("Hand ") == 1
    hand = shell.json("replay", example["game"], "--step", example["step"], "--mentor", "random")
    assert {hand["seats"][step["seat"]] for step in hand["hands"][0] if step["note"]} == {"flawed"}

    stored = shell.json("games")["total"]
    text = shell.run("review", "flawed", "--mentor", "beginner", "--games", 10).stdout
    assert "discards" in text and "calls" not in text and "--mentor beginner" in text
    assert shell.json("games")["total"] == stored == 60


@pytest.mark.parametrize(
    ("game", "rule", "kind"),
    [("liars-dice", "seats=3", "challenging"), ("holdem", "hands=30", "staying in")],
)
def test_other_games_have_words_of_their_own(shell, game, rule, kind):
    shell.write("first.py", FIRST_MOVE)
    review = shell.json("review", "first.py", "--game", game, "--rule", rule, "--games", 24, *QUICK)
    assert review["kinds"][0]["kind"].startswith(kind) and review["kinds"][0]["cost"] > 0


def test_a_mentor_that_agrees_or_faults_is_said_to(shell):
    dice = ("--game", "liars-dice", "--games", 2, *QUICK)
    assert "never differed" in shell.run("review", "odds", *dice).stdout
    shell.write("broken.py", sdk_bot("1 / 0", when="True"))
    review = shell.json("review", "odds", "--mentor", "broken.py", *dice)
    assert review["faults"] == {"the mentor": review["turns"]}
    text = shell.run("review", "broken.py", *dice).stdout
    assert "It forfeited 2 of them" in text and "never differed" not in text


def test_its_new_games_have_cards_that_no_comparison_had(shell):
    shell.write("first.py", FIRST_MOVE)
    dice = ("--game", "liars-dice", "--deals", "independent", *QUICK)
    shell.run("compare", "first.py", "odds", "--games", 4, *dice)
    kinds = shell.json("review", "first.py", "--games", 8, *dice)["kinds"]
    rolls = [str(game["steps"][0]) for game in shell.games()]
    assert len(set(rolls)) == len(rolls) == 8
    assert all(kind["low"] < kind["cost"] < kind["high"] for kind in kinds)
