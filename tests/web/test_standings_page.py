"""The standings in Chromium, for ratings that are awkward to show."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from referee.ladder.bot import Status
from referee.ladder.settings import RequestedSettings
from referee.ladder.standings import HeadToHead, Standing, Standings
from referee.web.rendering import render, static_files
from tests.browser import browser, page  # noqa: F401

# ruff: noqa: F811


def bot(name, against=None, **rating):
    return Standing(
        name, 1, Status.ACTIVE, "", 8, 4, 0, {}, None, None, {}, against or {}, **rating
    )


@pytest.fixture
def show(page, tmp_path):
    def show(bots, width, ranked_by="places", reference=None):
        standings = Standings("a game", 8, ranked_by, "chips", "independent", reference, bots)
        facts = {"settings": RequestedSettings().for_new_ladder(), "live": False}
        html = render(
            "standings.html", standings=standings, owners=dict.fromkeys(labels(bots)), **facts
        )
        (tmp_path / "static").mkdir()
        for name, content in static_files().items():
            (tmp_path / "static" / name).write_bytes(content)
        (tmp_path / "index.html").write_text(html, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 700})
        page.goto((tmp_path / "index.html").as_uri())

    return show


def labels(bots):
    return [each.label for each in bots]


@pytest.mark.parametrize(
    ("points", "cause"),
    [(8, "The reference bot, top@1, has won every game"), (7, "The bot has lost")],
)
def test_a_bound_is_explained_and_a_phone_shows_the_intervals(page, show, points, cause):
    bots = [
        bot("top", {"low@1": HeadToHead(points, 8)}, elo=1500, low=1500, high=1500),
        bot("mid", elo=1200, low=1111, high=1290),
        bot("low", elo=800, low=100, high=969, bound="at most"),
    ]
    show(bots, 320, reference="top@1")
    expect(page.locator("main")).to_contain_text(
        f"≤ gives the most that a rating is likely to be. {cause}"
    )
    expect(page.locator("main")).not_to_contain_text("≥")
    for words in ("≤ 969", "969 or less", "1111 to 1290"):
        expect(page.get_by_text(words).locator("visible=true")).to_have_count(1)


@pytest.mark.parametrize("scale", [0.013, 330, 7400, 260_000])
def test_the_labels_of_a_score_axis_stay_apart(page, show, scale):
    means = {"a-bot-with-a-long-name": scale, "caller": 0.1 * scale, "random": -1.1 * scale}
    bots = [
        bot(name, score=at, low=at - scale / 9, high=at + scale / 9) for name, at in means.items()
    ]
    show(bots, 970, "score")
    boxes = [label.bounding_box() for label in page.locator(".ticks span:visible").all()]
    assert len(boxes) >= 2
    assert min(right["x"] - left["x"] - left["width"] for left, right in pairwise(boxes)) >= 6
    for narrower in (970, 740, 320):
        page.set_viewport_size({"width": narrower, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == narrower
