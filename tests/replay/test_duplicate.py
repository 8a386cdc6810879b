"""A game's duplicate, beside it on the page."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from facedown import euchre
from facedown.v1.record_pb2 import FAULT_ERROR, Forfeit
from referee.replay import fold
from tests.browser import browser, page  # noqa: F401
from tests.replay.pages import EUCHRE, bidding, cut_short, moments, played, show  # noqa: F401

# ruff: noqa: F811 (a fixture is asked for by the name that imported it)


def walk(page, button="forward"):
    """The step of each board, at each press of the button, until it does nothing."""
    return page.evaluate(
        """button => {
            const step = (link) => Number(link.hash.match(/step=(\\d+)/)[1]);
            const steps = () => ["#link", ".follow"].map((at) => step(document.querySelector(at)));
            const found = [steps()];
            do {
                document.getElementById(button).click();
                found.push(steps());
            } while (String(found.at(-1)) !== String(found.at(-2)));
            return found.slice(0, -1);
        }""",
        button,
    )


def test_beside_a_hand_that_is_thrown_in_the_duplicate_shows_its_call_and_plays_on(page, show):
    thrown_in, called = bidding(8), bidding(5, "b")
    show(thrown_in, called, at="step=7")
    expect(page.locator(".caption").last).to_have_text(EUCHRE.teller.caption(moments(called)[6]))
    expect(page.locator(".board").last.locator(".bubble:not(.old)")).not_to_have_text("Pass")

    page.keyboard.press("Home")
    steps = walk(page)
    assert steps == [[min(step, 9), step] for step in range(1, len(called.steps) + 1)]
    expect(page.locator(".waits")).to_be_visible()
    assert walk(page, "back") == steps[::-1]


def test_a_forfeit_makes_neither_board_jump(page, show):
    forfeited = cut_short(bidding(8), 3)
    forfeited.forfeits.append(Forfeit(seat=[*fold.turns(forfeited)][-1].seat, fault=FAULT_ERROR))
    whole = bidding(0, "b")
    level = [[min(step, 3), step] for step in range(1, len(whole.steps) + 1)]
    show(forfeited, whole)
    assert walk(page) == level
    show(whole, forfeited)
    assert walk(page) == [pair[::-1] for pair in level]


def test_the_quicker_bidding_waits_and_the_tricks_are_played_together(page, show):
    quick, slow = bidding(0), bidding(6, "b")
    show(quick, slow)
    steps = walk(page)
    assert steps[:8] == [[min(step, 3), step] for step in range(1, 9)]
    assert steps[8:] == [[3 + card, 8 + card] for card in range(1, 21)]


@pytest.mark.parametrize(("name", "rules"), [("holdem", {"hands": 6}), ("euchre", {"target": 3})])
def test_no_step_of_either_game_is_skipped_within_a_hand(page, show, name, rules):
    games = [played(name, rotation, **rules) for rotation in "ab"]
    show(*games)
    steps = walk(page)
    assert {ours for ours, _ in steps} == {*range(1, len(games[0].steps) + 1)}
    assert {after[1] - before[1] for before, after in pairwise(steps)} == {0, 1}


def test_the_duplicate_keeps_to_the_same_cards_when_only_one_game_redeals(page, show):
    rules = {"farmers_hand": euchre.FARMERS_HAND_REDEAL, "farmer_cards": 3}
    first, second = (played(rotation=rotation, **rules) for rotation in "ab")
    ours, theirs = next(
        (ours[0], theirs[0])
        for ours in fold.hands(first)
        for theirs in fold.hands(second)
        if ours[0].step == theirs[0].step and ours[0].view.hand_number != theirs[0].view.hand_number
    )
    show(first, second, at=f"step={ours.number}")
    numbers = [f"Hand {moment.view.hand_number}" for moment in (ours, theirs)]
    expect(page.locator(".hand-number")).to_have_text(numbers)
    page.get_by_role("link", name="Duplicate 1-1b").click()
    expect(page.locator("h1")).to_have_text("Game 1-1b")
    expect(page.locator(".hand-number")).to_have_text(numbers[::-1])


def test_a_seats_view_has_no_duplicate_to_give_the_other_cards_away(page, show):
    show(bidding(8), bidding(4, "b"), at="step=9")
    boards, switch = page.locator(".board"), page.get_by_label("Duplicate")
    expect(boards).to_have_count(2)
    page.get_by_role("button", name="South").click()
    expect(boards).to_have_count(1)
    expect(switch).not_to_be_checked()
    expect(page.locator(".trick .card")).to_have_count(0)
    switch.click()
    expect(boards).to_have_count(2)
    expect(page.get_by_role("button", name="All")).to_have_attribute("aria-pressed", "true")


def test_on_a_phone_the_duplicate_stays_where_it_is(page, show):
    record = bidding(3)
    record.notes[2] = "a long note " * 15
    page.set_viewport_size({"width": 360, "height": 740})
    show(record, bidding(6, "b"))
    tops = set()
    for _ in range(8):
        tops.add(page.locator(".board").last.evaluate("board => board.offsetTop"))
        page.keyboard.press("ArrowRight")
    assert len(tops) == 1
