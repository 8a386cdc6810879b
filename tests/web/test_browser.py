"""A contest as an entrant meets it, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.conftest import Shell
from tests.web.contest import BROKEN, PLAIN, QUICK, serving

# ruff: noqa: F811

expect.set_options(timeout=120_000)
PAGES = ["index.html", "head-to-head.html", "bots/random.html", "games.html", "enter.html"]


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    with serving(Shell(tmp_path_factory.mktemp("contest")), *QUICK) as contest:
        contest.played("random", 4)
        yield contest


def sign_in(page, contest, token):
    page.goto(f"{contest.url}enter.html")
    page.get_by_label("Your token").fill(token)
    page.keyboard.press("Enter")


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/x-python", "buffer": text.encode()}
    page.get_by_label("A Python file").set_input_files(file)
    page.get_by_role("button", name="Upload", exact=True).click()


def tab_to(page, target):
    for _ in range(60):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail("Tab never reached it")


def test_an_upload_is_checked_enters_the_standings_and_can_be_replayed(page, contest):
    page.goto(contest.url)
    page.evaluate("window.neverReloaded = true")
    entering = page.context.new_page()
    sign_in(entering, contest, contest.invite("Ada"))
    upload(entering, "lovelace.py", PLAIN)
    expect(entering.locator("#findings")).to_contain_text("plays legally")
    expect(entering.get_by_role("status")).to_contain_text("lovelace@1 is entered.")
    expect(entering.locator("#uploads")).to_contain_text("lovelace@1")

    page.bring_to_front()
    row = page.get_by_role("row").filter(has_text="lovelace@1")
    expect(row).to_contain_text("Ada")
    expect(row.get_by_role("img")).to_be_visible()
    assert page.evaluate("window.neverReloaded")

    row.get_by_role("link").click()
    page.locator(".games a").first.click()
    expect(page).to_have_url(re.compile(r"/games/\d+-\d+[ab]\.html"))
    expect(page.locator("body")).to_contain_text("lovelace@1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("body")).to_contain_text("Step 2 of")


def test_a_broken_upload_shows_why_and_changes_nothing(page, contest):
    def state():
        with contest.ladder() as ladder:
            return ladder.db.run("SELECT * FROM bots"), {*ladder.folder.glob("bots/*")}

    before = state()
    sign_in(page, contest, contest.invite("Bob"))
    upload(page, "broken.py", BROKEN)
    expect(page.get_by_role("status")).to_contain_text("It is not entered")
    expect(page.locator("#findings")).to_contain_text("RuntimeError: <b>no dice</b>")
    assert state() == before

    page.reload()
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#findings")).to_contain_text("RuntimeError: <b>no dice</b>")

    upload(page, "notes.txt", PLAIN)
    expect(page.get_by_role("alert")).to_contain_text("one Python file, or a zip")


def test_signing_in_and_out(page, contest):
    sign_in(page, contest, "not mine")
    expect(page.get_by_role("alert")).to_contain_text("wrong or has been revoked")

    page.goto(contest.organiser_link)
    expect(page.get_by_role("heading", name="Entrants")).to_be_visible()
    assert contest.organiser not in page.url + page.content() + page.evaluate("document.cookie")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Your token")).to_be_visible()


def test_after_signing_out_nothing_private_is_kept_and_the_cookie_is_dead(page, contest):
    token = contest.invite("Di")
    contest.upload(token, "dis.py", f"print('a secret plan')\n{PLAIN}")
    contest.played("dis")
    sign_in(page, contest, token)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    (cookie,) = page.context.cookies()
    page.goto(f"{contest.url}bots/dis.html")
    expect(page.locator("#private")).to_contain_text("a secret plan")
    page.get_by_role("link", name="Enter").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Your token")).to_be_visible()

    page.route("**/events", lambda route: route.abort())  # A live update would hide the fault.
    page.go_back()
    expect(page).to_have_url(re.compile("bots/dis.html"))
    assert "a secret plan" not in page.content()
    kept = {"Cookie": f"{cookie['name']}={cookie['value']}"}
    assert contest.http.get("logs/dis@1.json", headers=kept).status_code == 401


def test_the_pages_work_by_keyboard(page, contest):
    def press(target):
        tab_to(page, target)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    page.goto(contest.url)
    press(page.get_by_role("link", name="Head to head"))
    press(page.get_by_role("link", name="random@1"))
    press(page.get_by_role("link", name="Games", exact=True))
    tab_to(page, page.get_by_label("Bot", exact=True))
    page.keyboard.type("random")
    press(page.get_by_role("button", name="Filter"))
    assert "bot=random" in page.url
    press(page.locator(".games a").first)
    expect(page.locator("body")).to_contain_text("random@1")


def test_a_live_update_keeps_the_focus(page, contest):
    page.goto(contest.url)
    link = page.get_by_role("link", name="random@1")
    link.focus()
    page.evaluate("document.querySelector('#standings').classList.add('old')")
    contest.invite("Anyone")
    expect(page.locator(".old")).to_have_count(0)
    expect(link).to_be_focused()


def test_an_update_that_failed_is_tried_again(page, contest):
    page.goto(contest.url)
    with page.expect_response(lambda response: response.status == 502):
        page.route(re.compile(r"\?refresh"), lambda route: route.fulfill(status=502), times=1)
        page.evaluate("document.querySelector('#standings').classList.add('old')")
        contest.invite("Someone")
    expect(page.locator(".old")).to_have_count(0)


def test_a_bots_open_page_follows_it_to_its_next_version(page, contest):
    token = contest.invite("Cy")
    contest.upload(token, "cys.py", PLAIN)
    sign_in(page, contest, token)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    page.goto(f"{contest.url}bots/cys.html")
    contest.upload(token, "cys.py", f"print('the second speaks')\n{PLAIN}")
    expect(page.locator("#private")).to_contain_text("the second speaks")
    expect(page.get_by_role("link", name="Source")).to_have_attribute("href", re.compile("2.zip"))


@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_a_phone_and_loads_nothing_from_elsewhere(page, contest, path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.goto(contest.url + path).ok
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert all(url.startswith(contest.url) for url in asked)
