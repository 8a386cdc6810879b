"""Seeded games, and their pages in a browser."""

import pytest

from facedown import euchre
from referee.games import load_game
from referee.replay import fold
from referee.replay.page import replay_page
from tests.records import random_record

EUCHRE = load_game("euchre")


def played(name="euchre", rotation="a", luck=b"deal", **options):
    """One of a deal's games, which share their luck."""
    record = random_record(load_game(name), rotation, luck=luck, **options)
    record.id = f"1-1{rotation}"
    return record


def bidding(passes, rotation="a"):
    """One hand of Euchre, in which a seat calls after so many passes. Eight throw it in."""
    record, position = cut_short(played(rotation=rotation), 1), EUCHRE.start()
    position.state.apply(record.steps[0])
    while not position.state.hand_ended:
        move = position.legal_moves[len(record.steps) == passes + 1]
        position.apply(move)
        record.steps.append(move.SerializeToString())
    return record


def cut_short(record, steps):
    del record.steps[steps:], record.places[:]
    return record


def moments(record, seat=None):
    return [moment for hand in fold.hands(record, seat) for moment in hand]


def names(cards):
    return sorted(
        f"{euchre.Rank.Name(card.rank)[5:]} of {euchre.Suit.Name(card.suit)[5:]}".lower()
        for card in cards
    )


def drawn(page, selector):
    cards = page.locator(".board").first.locator(f"{selector} .card").all()
    return sorted(card.get_attribute("aria-label") for card in cards)


@pytest.fixture
def show(page, tmp_path):
    def show(record, *duplicates, at="", **options):
        path = tmp_path / "a replay é.html"
        path.write_text(replay_page(record, [record, *duplicates], **options), encoding="utf-8")
        page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{at}")
        page.wait_for_selector(".board")

    return show
