"""A contest as an entrant meets it, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from referee.ladder.logs import keep_output
from tests.browser import browser, page  # noqa: F401
from tests.conftest import Shell
from tests.web.contest import BROKEN, PLAIN, QUICK, serving, until
from tests.web.forms import sign_in, signed_in, upload

# ruff: noqa: F811

PAGES = ["index.html", "head-to-head.html", "bots/random.html", "games.html", "enter.html"]
PAGES += ["rules.html", "guide.html"]
TWO_BUGS = """
import facedown
print("<b>one</b>", "two", sep="\\n", flush=True)
def choose(view, turn):
    if len(view.bids) % 2:
        return {}[turn.seed]
    return 1 / 0
facedown.run(choose)
"""


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    with serving(Shell(tmp_path_factory.mktemp("contest")), *QUICK) as contest:
        contest.played("random", 4)
        yield contest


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


def test_signing_in_and_out(page, contest):
    sign_in(page, contest, "not mine")
    expect(page.get_by_role("alert")).to_contain_text("wrong or has been revoked")

    page.goto(contest.organiser_link)
    expect(page.get_by_role("heading", name="Entrants")).to_be_visible()
    assert contest.organiser not in page.url + page.content() + page.evaluate("document.cookie")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Your link")).to_be_visible()


def test_after_signing_out_nothing_private_is_kept_and_the_cookie_is_dead(page, contest):
    token = contest.invite("Di")
    contest.enter("Di", "dis", f"print('a secret plan')\n{PLAIN}")
    contest.played("dis")
    signed_in(page, contest, token)
    (cookie,) = page.context.cookies()
    page.goto(f"{contest.url}bots/dis.html")
    expect(page.locator("#private")).to_contain_text("a secret plan")
    page.get_by_role("link", name="Enter", exact=True).click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Your link")).to_be_visible()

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
        page.route(contest.url, lambda route: route.fulfill(status=502), times=1)
        page.evaluate("document.querySelector('#standings').classList.add('old')")
        contest.invite("Someone")
    expect(page.locator(".old")).to_have_count(0)


def test_a_bots_open_page_gains_its_games_and_follows_it_to_its_next_version(page, contest):
    chatty = f"print(*range(300), sep='\\n', flush=True)\n{PLAIN}"
    contest.enter("Cy", "cys", chatty)
    signed_in(page, contest, contest.invite("Cy"))
    page.goto(f"{contest.url}bots/cys.html")
    games, output = page.locator("#latest"), page.locator("#output")
    expect(output).to_contain_text("299")
    output.evaluate("log => log.scrollBy(0, -500)")
    top = output.evaluate("log => [log.scrollTop, log.scrollHeight]")

    keep_output(contest.shell.folder / "ladder", "cys@1", b"more\n" * 50)
    contest.enter("Dee", "newcomer", PLAIN)
    expect(games).to_contain_text("newcomer@1")
    assert output.evaluate("log => [log.scrollTop, log.scrollHeight]") == top
    output.evaluate("log => log.scrollBy(0, 10000)")
    contest.invite("Dee")
    expect(output).to_contain_text("more")

    contest.enter("Cy", "cys", f"print('the second speaks')\n{PLAIN}")
    expect(output).to_contain_text("the second speaks")
    expect(page.get_by_role("link", name="Source")).to_have_attribute("href", re.compile("2.zip"))
    expect(games).to_contain_text("cys@2")
    expect(games).not_to_contain_text("cys@1")


def test_the_log_is_a_page_with_every_cause_of_a_forfeit(page, contest):
    contest.enter("Eve", "eves", TWO_BUGS)
    signed_in(page, contest, token := contest.invite("Eve"))
    until(lambda: len(contest.get("logs/eves@1.json", token).json()["times"]) == 2)
    page.goto(f"{contest.url}bots/eves.html")
    expect(page.locator(".failure")).to_have_count(2)
    page.get_by_role("link", name="Whole log").click()
    for words in ("KeyError", "ZeroDivisionError", f"facedown ask eves@1 {contest.url}games/"):
        expect(page.locator("main")).to_contain_text(words)
    expect(page.locator("main")).to_contain_text('File "bot.py"')
    assert page.locator("main pre").last.inner_text().startswith("<b>one</b>\ntwo\n")


def test_a_replay_leads_back_to_the_list_that_it_was_opened_from(page, contest):
    for path in ("games.html?bot=random&rival=odds", "bots/random.html"):
        page.goto(contest.url + path)
        page.locator(".games a").first.click()
        page.locator("#hands a").last.click()
        page.get_by_role("link", name="← Ladder").click()
        expect(page).to_have_url(contest.url + path)


def test_a_page_past_the_last_says_so_and_leads_to_the_last(page, contest):
    page.goto(f"{contest.url}games.html?bot=odds&rival=random&page=13")
    expect(page.locator("main")).to_contain_text("The list ends at page 1.")
    expect(page.locator("main")).not_to_contain_text("Page 13")
    page.get_by_role("link", name="Newer").click()
    expect(page.locator(".games tbody tr")).to_have_count(4)


@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_a_phone_and_loads_nothing_from_elsewhere(page, contest, path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.goto(contest.url + path).ok
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert all(url.startswith(contest.url) for url in asked)
