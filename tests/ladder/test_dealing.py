"""Who is dealt the same cards twice, and who partners whom."""

import json
import shutil
from collections import defaultdict

import pytest

from referee.ladder.bot import Bot, Source, Status
from referee.ladder.dealing import duplicated
from referee.ladder.settings import RequestedSettings
from tests.arena.matches import FIRST_MOVE

DICE = ("--game", "liars-dice", "--games", 8, "--workers", 1)


def duplicates(games):
    """By pairing, whether its deals' games opened with the same luck. They must all agree."""
    openings, found = defaultdict(set), defaultdict(set)
    for game in games:
        openings[game["id"][:-1]].add(json.dumps(game["steps"][0]))
    for game in games:
        is_same = len(openings[game["id"][:-1]]) == 1
        assert is_same != game.get("independent", False)
        found[tuple(sorted(set(game["seats"])))].add(is_same)
    assert all(len(kinds) == 1 for kinds in found.values())
    return {bots: kinds.pop() for bots, kinds in found.items()}


@pytest.mark.parametrize(
    ("chosen", "sources", "allowed"),
    [
        (None, ["path"], True),
        (None, ["path", "path"], False),
        (None, ["archive"], False),
        (None, ["url"], False),
        (None, ["upload"], False),
        ("independent", ["path"], False),
        ("duplicate", ["path", "archive", "url"], True),
        ("duplicate", ["upload"], False),
    ],
)
def test_bundled_bots_always_get_duplicates_and_others_only_if_nobody_could_be_cheated(
    chosen, sources, allowed
):
    bots = [
        Bot(f"bot{n}", 1, "", Source(source), "", "", False, "", Status.ACTIVE)
        for n, source in enumerate(["bundled", *sources])
    ]
    expected = {bot.label for bot in bots} if allowed else {"bot0@1"}
    assert duplicated(RequestedSettings(dealing=chosen).for_new_ladder(), bots) == expected


def test_a_second_name_ends_the_duplicates_until_they_are_asked_for(shell):
    for name in ("one", "two"):
        shell.write(f"{name}.py", FIRST_MOVE)
    assert "Deals are duplicates" in shell.run("ladder", "one.py", "odds", "random", *DICE).stderr
    assert set(duplicates(shell.games()).values()) == {True}
    assert shell.json("games", "--bot", "random", "--swept")["total"] > 0

    assert "Deals are independent" in shell.run("ladder", "two.py", "--games", 16).stderr
    later = duplicates([game for game in shell.games() if game["deal"] > 4])
    assert [bots for bots, is_same in later.items() if is_same] == [("odds", "random")]
    assert len(later) == 6
    assert shell.json("games", "--bot", "two", "--swept")["total"] == 0
    for bot, has_duplicate in (("odds", True), ("two", False)):
        (game,) = shell.json("games", "--bot", "random", "--rival", bot, "--limit", 1)["games"]
        shell.run("replay", game["id"], "--html", "game.html")
        assert ('id="duplicate"' in (shell.folder / "game.html").read_text()) == has_duplicate

    assert shell.json("ladder", "--games", 18, "--deals", "duplicate")["deals"] == "duplicate"
    assert set(duplicates([game for game in shell.games() if game["deal"] > 8]).values()) == {True}
    assert shell.json("verify")["ok"]


def test_a_comparison_has_duplicates_unless_a_bot_is_a_strangers(shell):
    shell.write("mine.py", FIRST_MOVE)
    folder = shell.write("other/bot.py", FIRST_MOVE).parent
    shutil.make_archive(shell.folder / "zipped", "zip", folder)
    for rival in ("other", "zipped.zip"):
        shell.run("compare", "mine.py", rival, *DICE)
    assert duplicates(shell.games()) == {("mine", "other"): True, ("mine", "zipped"): False}


def test_with_a_partner_each_bot_holds_one_seat(shell):
    shell.write("mybot.py", FIRST_MOVE)
    quick = ("--games", 4, "--workers", 1, "--rule", "max_hands=1")
    assert "Did you mean simple?" in shell.refusal("ladder", "--partner", "simpel")
    assert "has no partners" in shell.refusal("ladder", "--partner", "odds", *DICE)
    standings = shell.json("ladder", "mybot.py", "random", "--partner", "Simple", *quick)
    assert {(bot["name"], bot["games"]) for bot in standings["bots"]} == {
        ("mybot", 4),
        ("random", 4),
    }
    assert {tuple(game["seats"]) for game in shell.games()} == {
        ("mybot", "random", "simple", "simple"),
        ("random", "mybot", "simple", "simple"),
    }
    assert shell.json("verify")["ok"]
    assert "simple as every side's partner" in shell.refusal("ladder", "--partner", "random")
