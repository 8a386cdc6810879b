import json
from random import Random

import pytest
from playwright.sync_api import expect

from facedown import euchre
from facedown.v1.record_pb2 import FAULT_ERROR, KIND_PLAY, Forfeit, Record
from facedown.v1.referee_pb2 import PlayResponse, Turns
from referee.errors import Refused
from referee.games import Illegal, load_game
from referee.replay import fold, page_views
from referee.replay.page import VIEWER, replay_page
from tests.browser import browser, page  # noqa: F401
from tests.replay.pages import EUCHRE, cut_short, drawn, moments, names, played, show  # noqa: F401

# ruff: noqa: F811 (a fixture is asked for by the name that imported it)

MARKUP = "</script><img src=x onerror=alert(1)><!--"
FACE_DOWN = "a card face down"


def first_discard(record):
    return next(each for each in moments(record) if each.before.phase == euchre.PHASE_DISCARD)


def caption(page):
    return page.locator(".caption").first


def test_keys_and_buttons_step_through_a_game(page, show):
    record = played()
    hands = fold.hands(record)
    show(record)
    for action, moment in [
        ("ArrowLeft", hands[0][0]),
        ("ArrowRight", hands[0][1]),
        ("Next step", hands[0][2]),
        ("Previous step", hands[0][1]),
        ("PageDown", hands[1][0]),
        ("Next hand", hands[2][0]),
        ("Previous hand", hands[1][0]),
        ("End", hands[-1][-1]),
        ("ArrowRight", hands[-1][-1]),
    ]:
        if " " in action:
            page.get_by_role("button", name=action).click()
        else:
            page.keyboard.press(action)
        expect(page.locator("#link")).to_have_text(f"Step {moment.number} of {len(record.steps)}")
        expect(caption(page)).to_have_text(EUCHRE.teller.caption(moment))
    expect(page.locator(".ending")).to_contain_text("wins")
    page.locator("#hands a").nth(3).click()
    expect(caption(page)).to_have_text(EUCHRE.teller.caption(hands[3][0]))


def test_play_goes_on_until_it_is_paused_or_the_game_ends(page, show):
    page.clock.install()
    show(cut_short(played(), 8))
    page.keyboard.press("Space")
    page.clock.run_for(2_500)
    page.keyboard.press("Space")
    paused_at = page.locator("#slider").input_value()
    page.clock.run_for(60_000)
    assert "1" != paused_at == page.locator("#slider").input_value()
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(60_000)
    expect(page.locator(".ending")).to_contain_text("unfinished")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_a_seat_is_shown_only_its_own_cards_discard_and_notes(page, show):
    record = played()
    discard = first_discard(record)
    dealer, other = discard.mover, (discard.mover + 1) % 4
    record.notes[discard.number - 1] = "to be void"
    show(record, at=f"step={discard.number}")
    assert drawn(page, ".held") == names(c for view in discard.views.values() for c in view.hand)

    for seat, told, notes in [(other, "a card", 0), (dealer, euchre.text(discard.step.card), 1)]:
        page.get_by_role("button", name=EUCHRE.teller.seat(seat)).click()
        expect(caption(page)).to_contain_text(f"discards {told}.")
        assert drawn(page, ".held") == sorted([FACE_DOWN] * 15 + names(discard.views[seat].hand))
        expect(page.get_by_text("to be void")).to_have_count(notes)
        expect(page.get_by_text("Put away")).to_have_count(notes)


def test_a_link_returns_to_the_step_and_the_seat(page, show):
    record = played()
    show(record, played(rotation="b"), at="step=40")
    for key in ("d", "ArrowRight", "v", "v"):
        page.keyboard.press(key)
    page.wait_for_url("**#step=41&seat=1&beside=none")
    link = page.locator("#link").evaluate("link => link.href")
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator(".board")).to_have_count(1)
    expect(caption(page)).to_have_text(EUCHRE.teller.caption(moments(record, 1)[40]))
    expect(page.get_by_role("button", name="East")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("at", ["step=-3&seat=9&game=7", "step=x&beside=0", "%"])
def test_a_spoilt_link_opens_the_first_step(page, show, at):
    show(played(), at=at)
    expect(page.locator("#link")).to_contain_text("Step 1 of")


def test_the_arrow_keys_step_after_a_speed_is_picked(page, show):
    show(played())
    pace = page.get_by_label("Speed")
    pace.focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(pace).to_have_value("500")
    expect(page.locator("#link")).to_contain_text("Step 2 of")


def test_the_focus_outlasts_a_change_of_game_or_view(page, show):
    show(played(), played(rotation="b"), at="step=3")
    page.get_by_role("link", name="Duplicate 1-1b").press("Enter")
    expect(page.get_by_role("link", name="Duplicate 1-1a")).to_be_focused()
    page.keyboard.press("v")
    expect(page.locator("#boards")).to_be_focused()
    page.locator("#hands a").nth(2).press("v")
    expect(page.get_by_role("button", name="East")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#hands a").nth(2)).to_be_focused()


def test_the_link_to_a_step_is_copied(page, show):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    show(played(), at="step=7")
    page.locator("#link").click()
    expect(page.get_by_role("status")).to_contain_text("is copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(".html#step=7")


def test_a_result_of_three_seats_says_who_came_second(page, show):
    record = played("liars-dice", seats=3)
    show(record, at=f"step={len(record.steps)}")
    first, second, third = (record.seats[record.places[:].index(place)] for place in (1, 2, 3))
    result = f"{first} wins {max(record.score)}–0–0; then {second}; then {third}."
    expect(page.locator(".ending")).to_contain_text(result)


def test_a_game_with_no_steps_shows_its_result(page, show):
    show(cut_short(played(), 0), played(rotation="b"))
    for key in ("ArrowRight", "PageDown", "Space", "v"):
        page.keyboard.press(key)
    expect(page.locator(".ending").first).to_contain_text("unfinished")


def test_a_forfeit_ends_the_game_and_its_message_is_for_that_seat(page, show):
    record = cut_short(played(), 2)
    seat = list(fold.turns(record))[-1].seat
    record.forfeits.append(Forfeit(seat=seat, fault=FAULT_ERROR, message="KeyError: Jh"))
    show(record)
    expect(page.locator(".ending")).to_have_count(0)
    page.keyboard.press("End")
    expect(page.locator(".ending pre")).to_have_text("KeyError: Jh")
    page.get_by_role("button", name=EUCHRE.teller.seat((seat + 2) % 4)).click()
    expect(page.locator(".ending")).to_contain_text("forfeits (error)")
    expect(page.locator(".ending pre")).to_have_count(0)


def test_names_notes_and_messages_stay_text(page, show):
    record, text = cut_short(played(), 2), f"{MARKUP}\x1b[31m\u202e=1+1"
    record.id, record.seats[0], record.notes[1] = text, text, text
    record.forfeits.append(Forfeit(seat=0, fault=FAULT_ERROR, message=text))
    show(record, at="step=2", home=f'/"{MARKUP}')
    for place in ("h1", "h2", ".north .plate", ".note", ".ending p", ".ending pre"):
        expect(page.locator(place)).to_contain_text(rf"{MARKUP}\x1b[31m\u202e=1+1")
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator(".home")).to_have_attribute("href", f'/"{MARKUP}')


def test_the_page_asks_for_nothing_and_runs_only_its_own_scripts(browser, tmp_path):
    record, path, requests = played(), tmp_path / "page.html", []
    intruder = "<script>document.title = 'ran'</script></body>"
    path.write_text(replay_page(record, [record]).replace("</body>", intruder), encoding="utf-8")
    with browser.new_page() as tab:
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(path.as_uri())
        tab.wait_for_selector(".board")
        assert tab.title() == "Game 1-1a · Facedown"
    assert requests == [path.as_uri()]


@pytest.mark.parametrize(("name", "length"), [("euchre", 31), ("liars-dice", 5)])
def test_a_page_for_one_seat_is_the_same_whatever_the_seat_did_not_know(name, length):
    game, random = load_game(name), Random(1)
    record, pages, histories = cut_short(played(name), length), set(), set()
    steps = [moment.step for moment in moments(record)]
    for number in range(30):
        other = Record.FromString(record.SerializeToString())
        disguised = game.disguise(game.rules(), steps, 0, random)
        other.steps[:] = [step.SerializeToString() for step in disguised]
        try:
            others_turns = [each.number for each in moments(other) if each.mover > 0]
        except Illegal:
            continue
        other.notes.update({turn - 1: f"note {number}" for turn in others_turns})
        other.forfeits.append(Forfeit(seat=1, fault=FAULT_ERROR, message=f"message {number}"))
        deal = [other, played(name, "b", luck=bytes([number]))]
        pages.add(replay_page(other, deal, 0))
        histories.add(tuple(other.steps))
    assert len(histories) > 1 == len(pages)


def test_a_page_for_one_seat_offers_no_other(page, show):
    record = played()
    show(record, played(rotation="b"), seat=3, at="seat=1")
    page.keyboard.press("v")
    expect(page.locator("#seats, #duplicate")).to_have_count(0)
    assert drawn(page, ".held") == sorted([FACE_DOWN] * 15 + names(moments(record, 3)[0].view.hand))
    with pytest.raises(Refused, match="no seat 4"):
        replay_page(record, [record], 4)


@pytest.mark.parametrize("name", ["euchre", "liars-dice"])
def test_nothing_spills_sideways_on_a_phone(page, show, name):
    record = played(name)
    record.id = record.seats[0] = record.notes[1] = "w" * 200
    page.set_viewport_size({"width": 360, "height": 740})
    show(record, played(name, "b"), at="step=2")
    for part in ("html", "main"):
        assert page.locator(part).evaluate("part => part.scrollWidth") == 360


def test_the_script_reads_every_kind_of_field(page):
    def read(message):
        page.goto("about:blank")
        page.add_script_tag(path=VIEWER / "unpacking.js")
        return page.evaluate(
            "async ([schema, text]) => decode(JSON.parse(schema), (await unpack(text))[0])",
            [json.dumps(page_views.schema(message.DESCRIPTOR)), page_views.packed([message])],
        )

    record = Record(id="é♠", kind=KIND_PLAY, score=[-300, 2], notes={0: "a"}, steps=[b"\xff"])
    found = read(record)
    assert [found[name] for name in ("id", "kind", "score", "notes", "steps", "deal", "game")] == [
        *("é♠", "play", [-300, 2], {"0": "a"}, [[255]], 0, "")
    ]
    assert read(PlayResponse(closed_tables=[1]))["turns"] is None
    turns = {"turn_ids": [2**40], "table_ids": [], "views": [], "seeds": [2**50], "move_time": 0.25}
    assert read(PlayResponse(turns=Turns(**turns)))["turns"] == {**turns, "time_left": []}
