import json
import sqlite3
from collections import Counter

import pytest

from referee.ladder.store.ladder import Ladder
from referee.ladder.withdrawal import withdrawn
from tests.arena.matches import FIRST_MOVE, sdk_bot
from tests.conftest import Shell

QUICK = ("--workers", 1, "--rule", "target=3", "--games", 6)
DICE = ("--workers", 1, "--game", "liars-dice")  # Two seats, so half as many processes.
SEEDED = "import facedown\nfacedown.run(lambda view, turn: turn.random.choice(view.legal_moves){})"


def rows(standings):
    return {f"{bot['name']}@{bot['version']}": bot for bot in standings["bots"]}


def test_the_bundled_bots_end_in_order_with_their_intervals_apart(shell):
    standings = shell.json("ladder", "--seed", "bundled")
    best, middle, worst = standings["bots"]
    assert [bot["name"] for bot in standings["bots"]] == ["beginner", "simple", "random"]
    assert best["elo"] == 1500 > middle["high"] > middle["low"] > worst["high"]
    assert (standings["games"], shell.json("verify")["ok"]) == (1200, True)
    assert (shell.folder / "ladder/ladder.sqlite").stat().st_size < 1000 * (
        1200 + 500
    )  # 500 for empty pages


def test_a_bots_life_in_a_ladder(shell):
    shell.write("mybot.py", FIRST_MOVE)
    assert shell.json("ladder", "mybot.py", "odds", *DICE, "--games", 6)["games"] == 6
    again = shell.run("ladder", "mybot.py", "odds", "--json")
    assert (json.loads(again.stdout)["games"], "Played" in again.stderr) == (6, False)

    shell.write("mybot.py", FIRST_MOVE.replace("[0]", "[-1]"))
    assert rows(shell.json("ladder", "mybot.py")).keys() == {"mybot@2", "odds@1"}
    assert rows(shell.json("standings", "--all"))["mybot@1"]["games"] == 6

    shell.run("ladder", "random")
    pairings = Counter(
        frozenset(zip(game["seats"], game["versions"], strict=True)) for game in shell.games()
    )
    assert list(pairings.values()) == [6] * 4

    shell.run("remove", "random")
    standings = shell.json("ladder", "--games", 7)
    assert (rows(standings).keys(), standings["games"]) == ({"mybot@2", "odds@1"}, 26)


def test_two_copies_of_a_deterministic_bot_split_every_duplicate(shell):
    for name in ("one", "two"):
        shell.write(f"{name}.py", SEEDED.format(""))
    standings = shell.json(
        "ladder", "one.py", "two.py", "--games", 60, "--workers", 1, "--deals", "duplicate"
    )
    assert [(bot["wins"], bot["elo"]) for bot in standings["bots"]] == [(30, 1500)] * 2
    games = shell.games()
    assert all(
        first["steps"] == second["steps"]
        for first, second in zip(games[::2], games[1::2], strict=True)
    )
    assert len({json.dumps(game["steps"][0]) for game in games}) == 30


def test_a_seed_gives_the_same_games_whatever_the_workers_and_tables(shell):
    def games(folder, seed, workers, tables):
        shell.write(f"{folder}-bot/mybot.py", SEEDED.format(tables))
        options = (
            "--seed",
            seed,
            "--workers",
            workers,
            "--games",
            16,
            "--game",
            "liars-dice",
            "--dir",
            folder,
        )
        shell.run("ladder", f"{folder}-bot/mybot.py", "odds", *options)
        return shell.games("--dir", folder)

    first = games("a", "seed", 1, "")
    assert games("b", "seed", 2, ", tables=1") == first != games("c", "other", 1, "")


def test_a_bot_that_always_forfeits_is_withdrawn_and_left_out_of_the_ratings(shell):
    shell.write("broken.py", sdk_bot("raise ValueError('\\x1b[2J oops')", when="True"))
    shell.write("silent.py", "print('no hello')")
    result = shell.run(
        "ladder",
        "broken.py",
        "silent.py",
        "simple",
        "random",
        "--workers",
        1,
        "--games",
        2000,
        "--rule",
        "target=1",
        "--json",
    )
    bots = rows(json.loads(result.stdout))
    assert (bots["broken@1"]["elo"], bots["silent@1"]["elo"]) == (None, None)
    assert 10 <= bots["broken@1"]["forfeits"] < 4000
    assert "finished none" in bots["broken@1"]["withdrawn"]
    assert "no hello" in bots["silent@1"]["withdrawn"]
    assert bots["simple@1"]["elo"] + bots["random@1"]["elo"] == pytest.approx(3000)
    assert result.stderr.count("Traceback") == 1
    assert "\x1b" not in result.stderr + shell.run("logs", "broken").stdout
    assert rows(shell.json("standings"))["silent@1"]["withdrawn"] is None
    events = [
        json.loads(line)
        for line in (shell.folder / "ladder/logs/referee.jsonl").read_text().splitlines()
    ]
    assert sum(event["event"] == "forfeit" for event in events) == bots["broken@1"]["forfeits"]


def test_a_ladder_that_could_play_nothing_fails_until_its_bot_has_time_to_start(shell):
    shell.write("heavy.py", f"import time\ntime.sleep(0.4)\n{FIRST_MOVE}")
    ladder = ("ladder", "heavy.py", "--game", "liars-dice", "--games", 2, "--workers", 1)
    assert (
        "did not connect within 0.1 s" in shell.run(*ladder, "--start-time", 0.1, status=1).stderr
    )
    assert shell.json(*ladder, "--start-time", 60)["games"] == 2


def test_two_broken_bots_do_not_keep_each_other_in(shell):
    bots = [shell.write(f"{name}.py", sdk_bot("1 / 0", when="True")) for name in ("one", "two")]
    standings = shell.json("ladder", *bots, "odds", *DICE, "--games", 20)
    assert [bot["name"] for bot in standings["bots"] if bot["withdrawn"]] == ["one", "two"]


def test_forfeits_that_came_in_before_earlier_deals_withdraw_nobody(shell):
    shell.write("broken.py", sdk_bot("1 / 0", when="True"))
    shell.run("ladder", "broken.py", *DICE, "--games", 12)
    with Ladder.open(shell.folder / "ladder") as ladder:
        assert list(withdrawn(ladder)) == ["broken@1"]
        ladder.db.run("UPDATE deals SET number = 99 WHERE number = 2")
        assert withdrawn(ladder) == {}


def test_a_build_that_removes_its_own_folder_is_that_bots_failure(shell):
    shell.write("vandal/bot.toml", "build = 'rm -rf \"$PWD\" || true'\nrun = './bot'")
    assert "left a folder that cannot be read" in shell.refusal("ladder", "vandal", "--trust")
    standings = shell.json("ladder", "vandal", "odds", "random", *DICE, "--games", 6)
    assert standings["games"] == 6
    assert "failed to start" in rows(standings)["vandal@1"]["withdrawn"]


def test_a_bot_that_prints_100_megabytes_plays_on_and_the_end_is_kept(shell):
    flood = "for _ in range(25_000): print('x' * 999)\nprint('the end')\n"
    shell.write("loud.py", flood + FIRST_MOVE)
    assert rows(shell.json("ladder", "loud.py", *DICE, "--games", 6))["loud@1"]["forfeits"] == 0
    log = shell.run("logs", "loud").stdout
    assert (len(log) < 1 << 20, log.endswith("the end\n")) == (True, True)


def test_every_house_rule_at_once(shell):
    options = next(game for game in shell.json("rules")["games"] if game["name"] == "euchre")[
        "options"
    ]
    rules = [
        option["name"] for option in options if option["default"] == "off" and not option["choices"]
    ]
    rules += [
        "farmers_hand=swap",
        "deck=32",
        "target=11",
        "farmer_cards=3",
        "euchred_loner_points=4",
    ]
    standings = shell.json(
        "ladder", "--games", 30, "--workers", 1, *(f"--rule={rule}" for rule in rules)
    )
    assert [(bot["games"], bot["forfeits"]) for bot in standings["bots"]] == [(60, 0)] * 3
    assert shell.json("verify")["ok"]


def test_three_sides_play_every_combination_in_every_rotation(shell):
    dice = ("--game", "liars-dice", "--rule", "seats=3", "--games", 14, "--workers", 1, "--seed", 1)
    assert shell.json("ladder", *dice, "--dir", "filled")["games"] == 15
    assert {tuple(sorted(game["seats"])) for game in shell.games("--dir", "filled")} == {
        ("odds", "odds", "random")
    }
    shell.write("first.py", FIRST_MOVE)
    shell.write("seeded.py", SEEDED.format(""))
    standings = shell.json("ladder", "first.py", "seeded.py", "odds", "random", *dice)
    assert (standings["games"], standings["bots"][0]["name"]) == (4 * 15, "odds")
    games = shell.games()
    assert all(sorted(game["places"]) == [1, 2, 3] and not game["forfeit"] for game in games)
    assert len({tuple(game["seats"]) for game in games}) > 4 * 3


def test_a_schedule_that_is_too_large_is_refused_with_its_count(shell):
    bots = [shell.write(f"bot{number}.py", FIRST_MOVE) for number in range(24)]
    assert "134,596 pairings" in shell.refusal(
        "ladder", *bots, "--game", "liars-dice", "--rule", "seats=6"
    )


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("un dossier à moi"))
    shell.run("ladder", "simple", *QUICK)
    return shell


@pytest.mark.parametrize(
    "option",
    [
        "--game=liars-dice",
        "--rule=benny",
        "--seed=1",
        "--move-time=2",
        "--memory=2G",
        "--game-time=5",
    ],
)
def test_other_settings_are_refused_naming_dir(played, option):
    assert "--dir" in played.refusal("ladder", option)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ladder", "beginer"], "Did you mean beginner?"),
        (["ladder", "--games", "0"], "--games must be"),
        (["ladder", "--games", "many"], "--games"),
        (["ladder", "--move-time", "nan"], "--move-time must be"),
        (["ladder", "--game-time", "-1"], "--game-time must be"),
        (["ladder", "--move-time", "0"], "--move-time must be"),
        (["ladder", "--start-time", "0"], "--start-time must be"),
        (["ladder", "--workers", "0"], "--workers must be"),
        (["ladder", "--game", "bridge", "--dir", "new"], "No game called 'bridge'"),
        (["ladder", "--dir", "."], "is not a ladder"),
        (["standings", "--dir", "nowhere"], "no ladder in nowhere"),
        (["logs", "simple@7"], "newest is simple@1"),
        (["replay", "9-9a"], "no game '9-9a'"),
        (["stadings"], "No such command"),
    ],
)
def test_a_mistake_gets_one_line(played, arguments, words):
    assert words in played.refusal(*arguments)


def test_a_ladder_from_a_later_version_is_refused_and_left_alone(played, shell):
    (shell.folder / "ladder").mkdir()
    with (
        sqlite3.connect(played.folder / "ladder/ladder.sqlite") as old,
        sqlite3.connect(shell.folder / "ladder/ladder.sqlite") as new,
    ):
        old.backup(new)
        new.execute("PRAGMA user_version = 99")
    assert "format 99" in shell.refusal("ladder")


def test_piped_standings_are_plain_and_explain(played):
    text = played.run("standings").stdout
    for words in (
        "reference",
        "Head to head",
        "Time a move",
        "euchred",
        "points per hand as maker",
    ):
        assert words in text
    assert not set(text) & set("\x1b━●")
    assert played.run("standings", "--csv").stdout.startswith("name,version,status,elo,low,high")
