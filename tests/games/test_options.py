import re
from pathlib import Path

import pytest

from referee.errors import Refused
from referee.games import load_game
from referee.games.options import options, read_rules, show_rules

EUCHRE, DICE = load_game("euchre"), load_game("Liar's Dice")


@pytest.mark.parametrize(
    "text",
    ["Stick-The-Dealer", "stick_the_dealer=yes", "STICK THE DEALER = On", "stickTheDealer=1"],
)
def test_spellings_mean_the_same(text):
    assert read_rules(EUCHRE, [text]) == EUCHRE.rules(stick_the_dealer=True).SerializeToString()


def test_a_default_that_is_spelt_out_changes_nothing():
    assert read_rules(EUCHRE, ["target=10", "benny=no", "farmers_hand=off"]) == read_rules(
        EUCHRE, []
    )


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["stick_the_deeler"], "Did you mean stick_the_dealer?"),
        (["target=ten"], "target needs a whole number"),
        (["target=-1"], "target needs a whole number"),
        (["target"], "target needs a whole number"),
        (["target=0"], "set max_hands"),
        (["target=4000000000"], "from 0 to 1000"),
        (["deck=28"], "24 or 32"),
        (["benny=maybe"], "on or off"),
        (["benny", "benny=no"], "two values"),
        (["farmers_hand"], "off, swap, redeal"),
        (["many_farmers", "farmers_hand=redeal"], "without farmers_hand=swap"),
        (["many_farmers", "farmers_hand=swap"], "two seats can never both"),
        (["farmers_hand=swap", "farmer_rank=9"], "no seat can ever"),
        (["farmer_cards=3"], "does nothing without farmers_hand"),
    ],
)
def test_a_bad_rule_gets_its_reason(texts, reason):
    with pytest.raises(Refused, match=re.escape(reason)):
        read_rules(EUCHRE, texts)


@pytest.mark.parametrize(
    ("game", "texts"),
    [
        (EUCHRE, ["target=11", "benny"]),
        (EUCHRE, ["target=0", "max_hands=8", "farmers_hand=swap"]),
        (DICE, ["seats=3", "wild_ones=off"]),
    ],
)
def test_rules_are_shown_as_they_would_be_typed(game, texts):
    assert show_rules(game, read_rules(game, texts)) == texts


@pytest.mark.parametrize("game", [EUCHRE, DICE])
def test_every_option_has_its_meaning_from_the_proto_file(game):
    assert all(
        option.meaning.endswith(".") and "//" not in option.meaning for option in options(game)
    )


def test_only_a_games_own_folders_name_it():
    root = Path(__file__).parents[2]
    naming = {
        str(path.relative_to(root))
        for folder in ("referee", "ratings", "clients", "proto")
        for path in (root / folder).rglob("*")
        if path.is_file()
        and not {"euchre", "liars_dice", "__pycache__"} & set(path.parts)
        and re.search(rb"(?i)euchre|liar'?s.dice|kuhn", path.read_bytes())
    }
    assert naming == {"referee/games/registry.py"}
