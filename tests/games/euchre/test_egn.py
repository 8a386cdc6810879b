import json
from pathlib import Path
from random import Random

import jsonschema
import pytest

from referee.games import Illegal
from referee.games.euchre.egn import EGN
from referee.replay import fold
from referee.replay.files import read_games
from referee.replay.story import story
from referee.replay.verify import check_record, verify_file
from tests.games.euchre.table import EUCHRE
from tests.records import random_record

SAMPLES = Path(__file__).parents[4] / "shared" / "egn"
samples = pytest.mark.skipif(not SAMPLES.exists(), reason="needs the sample games in ../shared/egn")


def written(seed=0, **options):
    return json.loads(EGN.write(random_record(EUCHRE, seed, **options)))


def read(game):
    return EGN.read(json.dumps(game))


def without_hands(game):
    for deal in game["deals"]:
        del deal["initialState"]["playerCards"]
        deal["phases"][0].pop("discard", None)
    return game


@samples
def test_games_that_people_played_have_their_scores_after_every_hand():
    for name, scores in json.loads((SAMPLES / "expected.json").read_text()).items():
        (record,) = read_games(SAMPLES / name)
        assert [list(hand[-1].view.score) for hand in fold.hands(record)] == scores


@samples
@pytest.mark.parametrize(
    "save", [lambda t: "\ufeff" + t, lambda t: t.replace("\n", "\r\n"), str.upper, str.lower]
)
def test_a_file_as_people_save_it(tmp_path, save):
    text = save((SAMPLES / "league-game.egn").read_text())
    text = text.replace("TRUE", "true").replace("FALSE", "false")
    (path := tmp_path / "Ligue d'été.EGN").write_text(text, encoding="utf-8", newline="")
    found = verify_file(path)
    assert (found.problems, found.score) == ([], [10, 3])


@samples
def test_an_unfinished_game_replays_as_far_as_it_goes_with_unknown_cards_unknown():
    (record,) = read_games(SAMPLES / "unfinished.egn")
    text = "\n".join(story(record))
    assert "East  ♣A ?? ?? ?? ??" in text
    assert "unfinished at 0–0" in text


@samples
def test_an_upcard_played_by_another_seat_is_refused(shell):
    assert "hand 1" in (line := shell.refusal("replay", SAMPLES / "impossible-upcard.egn"))
    assert "West (seat 3) plays ♠Q (Qs), which is the upcard" in line


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"stick_the_dealer": True, "canadian_loner": True, "deck": 32, "target": 5},
        {
            "defend_alone": True,
            "lead_left_of_loner": True,
            "euchred_loner_points": 4,
            "discard_upcard": True,
        },
        {"target": 0, "max_hands": 4},
    ],
)
def test_a_written_game_reads_back_move_for_move_and_cut_anywhere_without_its_hands(options):
    for seed in range(15):
        record = random_record(EUCHRE, seed, **options)
        game = json.loads(EGN.write(record))
        if SAMPLES.exists():
            jsonschema.validate(game, json.loads((SAMPLES / "schema.json").read_text()))
        again = read(game)
        assert [turn.move for turn in fold.turns(again)] == [
            turn.move for turn in fold.turns(record)
        ]
        assert read(without_hands(game)).score == record.score

        cut = random_record(
            EUCHRE, seed, stop=Random(seed).randrange(1, len(record.steps)), **options
        )
        check_record(guessed := read(without_hands(json.loads(EGN.write(cut)))))
        assert guessed.score == cut.score


def test_only_the_cards_that_the_file_does_not_place_are_guesses():
    record = random_record(EUCHRE, 3)
    guessed = read(without_hands(json.loads(EGN.write(record))))
    for true, told in zip(fold.hands(record), fold.hands(guessed), strict=True):
        for real, shown in zip(true[0].step.hands, told[0].step.hands, strict=True):
            assert set(shown.split()) - {"??"} <= set(real.split())


def one_hand(tricks, **bidding):
    phases = [
        {"type": "EUCHRE_BIDDING", "calls": ["Order"], **bidding},
        {"type": "TRICK_PLAY", "tricks": [t.split() for t in tricks]},
    ]
    return {
        "fileType": "Euchre Game Notation",
        "version": "1.4",
        "metadata": {"players": list("NESW"), "initialScore": [0, 0]},
        "deals": [{"initialState": {"dealer": 3, "upCard": "9h"}, "phases": phases}],
    }


@pytest.mark.parametrize(
    ("tricks", "reason"),
    [
        (
            ["Ac Kc Qc Tc", "As Kc"],
            r"hand 1 .*East \(seat 1\) plays ♣K \(Kc\), which has been played",
        ),
        (
            ["Ac Ks Qc Tc", "Jc Kc"],
            r"hand 1 .*East \(seat 1\) plays ♠K \(Ks\), but ♠K does not follow clubs",
        ),
        (["Ac Kc Qc", "As"], "trick 1 has 3 cards"),
    ],
)
def test_a_game_that_breaks_the_rules_is_refused_by_hand_seat_and_card(tricks, reason):
    with pytest.raises(Illegal, match=reason):
        read(one_hand(tricks))


def test_other_ways_to_write_a_card():
    assert read(one_hand(["R L Ah Nh", "10s"])).steps == read(one_hand(["Jh Jd Ah 9h", "Ts"])).steps


@pytest.mark.parametrize(
    "rule",
    [
        {"go_under": True},
        {"min_rank": 8},
        {"loner_march_score": 5},
        {"num_players": 3},
        {"std": "no"},
        {"kitty_peek": True},
    ],
)
def test_a_rule_that_is_not_played_is_refused_by_name(rule):
    game = one_hand([])
    game["metadata"]["ruleset"] = rule
    with pytest.raises(ValueError, match=next(iter(rule))):
        read(game)


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (one_hand(["At"]), "'At'"),
        (one_hand([], calls=["Pass"] * 4 + ["n"]), "no trump"),
        (one_hand([], cardExchanges=[{}]), "cardExchanges"),
        ({**one_hand([]), "deals": ["AbC"]}, "condensed"),
        ({**one_hand([]), "deals": 3}, "wrong kind"),
    ],
)
def test_notation_that_is_not_read_is_refused_by_name(game, name):
    with pytest.raises(ValueError, match=name):
        read(game)


@pytest.mark.parametrize("options", [{"blind_loner": True}, {"benny": True}, {"max_hands": 3}])
def test_a_rule_that_the_notation_lacks_is_refused_by_name(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        written(**options)
