import dataclasses
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from facedown import euchre, holdem
from referee.games import Teller, load_game
from referee.replay import fold
from tests.browser import browser, page  # noqa: F401
from tests.replay.pages import EUCHRE, bidding, cut_short, drawn, moments, names, played, show  # noqa: F401

# ruff: noqa: F811 (a fixture is asked for by the name that imported it)

HOUSE_RULES = {
    "target": 0,
    "max_hands": 40,
    "benny": True,
    "club_euchre": True,
    "blind_loner": True,
    "farmers_hand": euchre.FARMERS_HAND_SWAP,
    "farmer_cards": 3,
    "partners_best": True,
    "defend_alone": True,
    "no_ace_no_face": True,
}


def at_every_step(page, script):
    """What `script` finds in the first board at each step, going by the Next button."""
    return page.evaluate(
        f"""() => Array.from({{length: document.getElementById("slider").max}}, () => {{
            const found = ({script})(document.querySelector(".board"));
            document.getElementById("forward").click();
            return found;
        }})"""
    )


def test_a_seat_sees_its_captions_and_the_size_of_each_hand_under_house_rules(page, show):
    record = played(**HOUSE_RULES)
    every = moments(record)
    assert {moment.view.phase for moment in every} == set(euchre.Phase.values()[1:])
    show(record, at="seat=2")
    seen = at_every_step(
        page,
        """board => [
            board.querySelector(".caption").textContent,
            [...board.querySelectorAll(".held")].map((held) => held.childElementCount),
            /undefined|null|NaN|false|object/.test(board.textContent),
        ]""",
    )
    unseen = (euchre.PHASE_NAME_BENNY, euchre.PHASE_BLIND_LONER)
    assert seen == [
        [
            EUCHRE.teller.caption(own),
            [5 if view.phase in unseen else len(view.hand) for view in moment.views.values()],
            False,
        ]
        for moment, own in zip(every, moments(record, 2), strict=True)
    ]


def test_table_talk_agrees_with_the_caption(page, show):
    show(played(luck=b"talk", target=0, max_hands=12))
    said = at_every_step(
        page,
        """board => [".caption", ".bubble:not(.old)"].map(
            (part) => board.querySelector(part)?.textContent)""",
    )
    calls = [(told, bubble) for told, bubble in said if "“" in told]
    assert len({bubble for _, bubble in calls}) > 3
    assert all(f"“{bubble.rstrip('!')}.”" in told for told, bubble in calls)


@pytest.mark.parametrize("width", [360, 1280])
def test_how_a_hand_ended_covers_nobodys_cards(page, show, width):
    page.set_viewport_size({"width": width, "height": 800})
    alone = next(
        record
        for record in (played(luck=bytes([luck])) for luck in range(50))
        if any(moment.view.sitting_out == [2] for moment in moments(record))
    )
    ends = (hand[-1] for hand in fold.hands(alone))
    south_out = next(end.number for end in ends if end.view.sitting_out == [2])
    for record, step in [(bidding(8), 9), (alone, south_out)]:
        show(record, at=f"step={step}")
        covered = page.locator(".outcome").evaluate(
            """outcome => [...document.querySelectorAll(".held .card")].filter((card) => {
                const [one, other] = [card, outcome].map((each) => each.getBoundingClientRect());
                return one.left < other.right && other.left < one.right
                    && one.top < other.bottom && other.top < one.bottom;
            }).length"""
        )
        assert (covered, page.locator(".south .held .card").count()) == (0, 5)


def starting_from(score, **options):
    record = cut_short(played(**options), 1)
    deal = euchre.Chance.FromString(record.steps[0])
    deal.score[:] = score
    record.steps[0] = deal.SerializeToString()
    return record


def test_score_cards_uncover_a_pip_for_each_point_until_the_barn(page, show):
    for score in ([0, 1], [2, 3], [4, 5], [6, 7], [8, 9]):
        show(starting_from(score))
        uncovered = page.locator(".score-cards").evaluate_all(
            """piles => piles.map((pile) => [...pile.querySelectorAll(".pip")].filter((pip) => {
                const {x, y, width, height} = pip.getBoundingClientRect();
                const stack = document.elementsFromPoint(x + width / 2, y + height / 2);
                return stack.find((part) => pile.contains(part)) === pip;
            }).length)"""
        )
        assert uncovered == [0 if points == 9 else points for points in score]
    expect(page.locator(".tally")).to_have_text(["N–S 8", "E–W 9 in the barn"])


def test_another_target_is_scored_with_a_number(page, show):
    show(starting_from([9, 2], target=11))
    expect(page.locator(".tally")).to_have_text(["N–S 9 of 11", "E–W 2 of 11"])
    expect(page.locator(".score-cards")).to_have_count(0)


def test_a_guessed_card_is_drawn_as_unknown(page, show):
    record = cut_short(played(), 1)
    deal = euchre.Chance.FromString(record.steps[0])
    deal.guessed = deal.hands[0][:5]
    record.steps[0] = deal.SerializeToString()
    show(record)
    known = names(euchre.cards(deal.hands[0][5:]))
    assert drawn(page, ".north .held") == sorted(["an unknown card"] * 2 + known)


@pytest.mark.parametrize("seats", [2, 6])
def test_dice_are_covered_until_the_challenge(page, show, seats):
    record = played("liars-dice", seats=seats)
    show(record, at="seat=1")
    seen = at_every_step(
        page, """board => [...board.querySelectorAll(".cup .die")].map((die) => die.ariaLabel)"""
    )
    assert seen == [
        [
            str(face) if moment.view.shown or seat == 1 else "a hidden die"
            for seat, view in moment.views.items()
            for face in view.dice
        ]
        for moment in moments(record)
    ]


def told_by(teller, monkeypatch):
    game = dataclasses.replace(load_game("liars-dice"), teller=teller)
    monkeypatch.setattr("referee.replay.page.load_game", lambda name: game)
    return played("liars-dice")


def test_a_game_with_no_picture_lists_its_views(page, show, monkeypatch):
    record = told_by(Teller(), monkeypatch)
    show(record)
    dice = page.locator("dt:text-is('dice') + dd")
    rolled = moments(record)[0].step.cups
    expect(dice).to_have_text(list(rolled))
    page.get_by_role("button", name="Seat 1").click()
    expect(dice).to_have_text([rolled[1]])


def test_the_picture_in_the_manual_is_drawn(page, show, monkeypatch, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/pictures.md").read_text(encoding="utf-8")
    teller = Teller()
    teller.picture = tmp_path / "picture.js"
    teller.picture.write_text(
        re.search("```js\n(.*?)```", manual, re.S)[1], "utf-8-sig", newline="\r\n"
    )
    (tmp_path / "picture.css").write_text(re.search("```css\n(.*?)```", manual, re.S)[1])
    show(told_by(teller, monkeypatch))
    expect(page.locator(".kuhn .plate.to-move")).to_contain_text("Seat 0")
    expect(page.locator(".kuhn")).to_have_css("display", "grid")


@pytest.mark.parametrize("seats", [2, 9])
def test_a_poker_seat_sees_its_own_cards_the_board_and_the_showdown(page, show, seats):
    record = played("holdem", seats=seats, hands=5)
    show(record, at="seat=1")
    seen = at_every_step(
        page,
        """board => [
            [...board.querySelectorAll(".card:not(:has(.backing))")].map((card) => card.ariaLabel),
            board.querySelector(".pot").textContent,
            board.querySelector("polyline").points.length - 1,
            /undefined|null|NaN|false|object/.test(board.textContent),
        ]""",
    )
    expected = []
    for view in (moment.view for moment in moments(record, 1)):
        others = [card for shown in view.shown if shown.seat != 1 for card in shown.cards]
        cards = sorted(
            f"{holdem.Rank.Name(card.rank)[5:]} of {holdem.Suit.Name(card.suit)[5:]}".lower()
            for card in (*view.hole_cards, *view.board, *others)
        )
        expected.append([cards, f"Pot {view.pot:,}", view.hand_number - (not view.winners), False])
    assert any(moment.view.shown for moment in moments(record))
    assert [[sorted(cards), *rest] for cards, *rest in seen] == expected
