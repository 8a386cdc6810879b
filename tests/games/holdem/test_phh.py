import json

import pytest
from pokerkit import HandHistory

from referee.errors import Refused
from referee.games import Illegal
from referee.games.holdem.phh import PHH
from referee.replay import fold
from referee.replay.games import load
from referee.replay.story import story
from referee.replay.verify import check_record, verify_file
from tests.games.holdem.pokerkit_oracle import TABLES
from tests.games.holdem.table import GAME
from tests.records import random_record

DEAL = "d dh p1 AsKd, d dh p2 ????, d dh p3 7h7c"
TO_THE_RIVER = (
    "p3 cbr 6, p1 cc, p2 f, d db Kc9d2h, p1 cc, p3 cc, d db 9s, p1 cc, p3 cc, d db 4s, "
    "p1 cbr 10, p3 cc"
)


def written(actions=f"{DEAL}, {TO_THE_RIVER}, p1 sm AsKd, p3 sm", **changes):
    """A hand in which p1 wins 18. A field that is None is left out."""
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [200, 200, 200],
        "actions": actions.split(", ") if isinstance(actions, str) else actions,
        **changes,
    }
    lines = [f"{name} = {json.dumps(value)}" for name, value in fields.items() if value is not None]
    return "\n".join(lines).replace("Infinity", "inf") + "\n"


def read(text):
    (fields,) = PHH.split(text).values()
    record = PHH.read(fields)
    check_record(record)
    return record


def told(record):
    return "\n".join(story(record))


@pytest.mark.parametrize(("limit", "seats"), TABLES)
def test_our_games_open_in_pokerkit_and_here_with_the_same_winnings(limit, seats):
    record = random_record(GAME, seats, limit=limit, seats=seats, hands=10, stack=1500)
    text = PHH.write(record)
    endings = [moments[-1].view for moments in fold.hands(record)]
    ours = map(PHH.read, PHH.split(text).values())
    for view, theirs, again in zip(endings, HandHistory.loads_all(text), ours, strict=True):
        steps = list(theirs.state_actions)
        payoffs = [view.payoffs[seat - 1] for seat in theirs.seats]
        assert steps[-1][0].payoffs == again.score == payoffs
        assert steps[-1][0].stacks == theirs.finishing_stacks
        assert theirs.players == [record.seats[seat - 1] for seat in theirs.seats]
        # PokerKit makes up any turn that a file leaves out.
        turns = [type(each).__name__ for each in steps[-1][0].operations]
        made = ("Folding", "CheckingOrCalling", "CompletionBettingOrRaisingTo")
        assert sum(map(turns.count, made)) == len(view.history) == again.decisions


def test_a_note_is_commentary_whatever_it_holds():
    record = random_record(GAME, 1, hands=1)
    record.notes[1] = 'a "bluff"]\n[2] # é \\ \x7f\x1b'
    (theirs,) = HandHistory.loads_all(PHH.write(record))
    assert len(theirs.players) == 2
    assert read(PHH.write(record)).notes == {1: 'a "bluff"] [2] # é \\ \\x7f\\x1b'}


def test_unknown_cards_are_shown_as_such():
    record = read(written(players=["Ann", "", "Cy"], finishing_stacks=[218, 198, 184]))
    assert (record.seats, record.score) == (["Ann", "p2", "Cy"], [18, -2, -16])
    assert "Seat 1  ?? ??" in told(record)


@pytest.mark.parametrize(
    ("showdown", "score", "words"),
    [
        ("p1 sm 3c3d, p3 sm", [18, -2, -16], "Seat 2 mucks."),
        ("p1 sm ????, p3 sm 3c3d", [-16, -2, 18], "Seat 0 mucks."),
        ("p1 sm, p3 sm ??Ah", [-16, -2, 18], "Seat 2 shows A♥ ??."),
    ],
)
def test_a_hand_that_is_not_shown_does_not_win(showdown, score, words):
    record = read(written(f"d dh p1 ????, d dh p2 ????, d dh p3 ????, {TO_THE_RIVER}, {showdown}"))
    assert record.score == score
    assert words in told(record)


def test_a_hand_may_stop_anywhere():
    record = read(written(f"{DEAL}, p3 cbr 6, p1 cc, p2 f", finishing_stacks=[194, 198, 194]))
    assert not record.places
    assert "Flop: ?? ?? ??." in told(record)


def test_cents_become_chips_and_unknown_stacks_are_deep_enough():
    stakes = {"blinds_or_straddles": [0.25, 0.5, 0], "min_bet": 0.5}
    endless = [float("inf")] * 3
    for stacks, end in (([50.0] * 3, [49.75, 49.5, 50.75]), (endless, endless)):
        text = written(
            f"{DEAL}, p3 cbr 1.35, p1 f, p2 f",
            **stakes,
            starting_stacks=stacks,
            finishing_stacks=end,
        )
        assert read(text).score == [-25, -50, 75]


@pytest.mark.parametrize(
    ("stacks", "agrees"),
    [
        ([199, 201, 200], True),
        ([199, 200, 201], True),
        ([199, 200.5, 200.5], True),
        ([199, 202, 199], False),
        ([200, 200, 200], False),
        ([199, 200, 200], False),
    ],
)
def test_the_winners_may_share_an_odd_chip_in_any_way(stacks, agrees):
    text = written(
        "d dh p1 2s3d, d dh p2 2h3c, d dh p3 2d3h, p3 cbr 200, p1 f, p2 cc, p2 sm -, p3 sm -, "
        "d db AsKsQs, d db Js, d db Ts",
        finishing_stacks=stacks,
    )
    if agrees:
        assert read(text).score == [-1, 1, 0]
    else:
        with pytest.raises(Illegal, match=r"its actions give \[199, 201, 200\]"):
            read(text)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"variant": "PO"}, "pot-limit Omaha"),
        ({"antes": [0, 2, 0]}, "antes"),
        ({"starting_stacks": [200, 150, 200]}, "unequal stacks"),
        ({"blinds_or_straddles": [1, 2, 4]}, "a straddle"),
        ({"min_bet": 1}, "min_bet is 1"),
        ({"variant": "FT", "small_bet": 2, "big_bet": 6}, "big_bet is 6"),
        ({"min_bet": None}, "lacks the field min_bet"),
        ({"antes": [0, 0]}, "a number for each player"),
        ({"starting_stacks": ["200"] * 3}, "'200', which is not a number"),
        ({"starting_stacks": [200] * 10}, "10 players"),
        ({"starting_stacks": [1e300] * 3}, "an amount over"),
        ({"players": ["Ann"]}, "3 names"),
        ({"actions": [1]}, "list of strings"),
        ({"actions": "p3 sd"}, "'p3 sd' is not an action"),
        ({"actions": f"{DEAL}, {TO_THE_RIVER}, p1 sm, p3 sm -"}, "mucks or hides a hand"),
        ({"actions": f"{DEAL}, p3 cbr 200, p1 cc, p2 f"}, "the whole board"),
    ],
)
def test_what_cannot_be_carried_over_is_refused_by_name(changes, reason):
    with pytest.raises(ValueError, match=reason):
        read(written(**changes))


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("p1 cc", "'p1 cc' is illegal: it is p3's turn"),
        ("p3 cbr 3", "between 4 and 200"),
        ("p4 f", "no such player"),
        ("p3 f, p1 f, p2 cc", "the betting is over"),
        ("p3 cc, d db Kc9d2h", "has not reached those cards"),
        ("p3 cc, p1 cc, p2 cc, p1 cc", "the board is to be dealt"),
        ("p3 cc, p1 cc, p2 cc, d db As9d2h", "As is dealt twice"),
        (f"{TO_THE_RIVER}, p1 sm AsKh", "not the two cards that the player was dealt"),
    ],
)
def test_a_hand_that_breaks_the_rules_is_told_where(actions, reason):
    with pytest.raises(Illegal, match=reason):
        read(written(f"{DEAL}, {actions}"))


def test_each_hand_of_a_file_is_a_game_whatever_becomes_of_the_others(tmp_path):
    path, wrong = tmp_path / "night.phhs", written(finishing_stacks=[217, 198, 184])
    text = f"[a]\n{written()}[b]\n{wrong}[c]\n{written()}"
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    found = verify_file(path)
    (problem,) = found.problems
    assert (found.games, problem.startswith("Game b of")) == (3, True)
    for asked, expected in ((None, "a"), ("c", "c")):
        record, deal = load(path, tmp_path, asked)
        assert (record.id, deal) == (expected, [record])
    with pytest.raises(Refused, match="holds no game d"):
        load(path, tmp_path, "d")


def test_a_ladder_is_exported_verified_and_asked_about(shell):
    rules = ("--game", "holdem", "--rule", "hands=20", "--workers", 1)
    shell.run("ladder", *rules, "--games", 2)
    shell.run("export", "--format", "phh", "--out", "hands")
    assert shell.json("verify", "hands/1-1a.phhs") == {"ok": True, "games": 20, "problems": []}
    shell.write("mine.phh", written())
    # Even the seat whose cards are unknown is dealt some to be asked about.
    assert shell.json("ask", "equity", "mine.phh")["turns"] == 9
    shell.write("antes.phh", written(antes=[1, 1, 1]))
    assert "it has antes" in shell.refusal("replay", "antes.phh")
