"""Seeded games, and their pages in a browser."""

from random import Random

import pytest

from facedown import euchre
from facedown.v1.record_pb2 import Record
from referee.games import CHANCE, NOBODY, Luck, load_game
from referee.replay import fold
from referee.replay.page import replay_page

EUCHRE = load_game("euchre")


def played(name="euchre", rotation="a", luck=b"deal", **options):
    """A game between seats that lean towards their first legal move, which is to pass."""
    game, random = load_game(name), Random(rotation)
    position = game.start(**options)
    record = Record(
        id=f"1-1{rotation}",
        game=name,
        rules=game.rules(**options).SerializeToString(),
        seats=[f"bot{seat % position.state.sides}@1" for seat in range(position.state.seats)],
    )
    while position.mover != NOBODY:
        if position.mover == CHANCE:
            step = position.draw(Luck(luck))
        else:
            moves = position.legal_moves[:6]
            step = random.choice(moves + moves[:1] * 4)
        record.steps.append(step.SerializeToString())
        position.apply(step)
    record.score[:], record.places[:] = position.outcome()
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
