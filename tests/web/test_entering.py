"""The Enter page in Chromium: signing in, uploading, and what becomes of a bot."""

import io
import os
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from referee.ladder.store.uploads import add_upload, all_uploads, conclude, deadline, set_deadline
from tests.browser import browser, page  # noqa: F401
from tests.conftest import Shell
from tests.web.contest import OTHER, PLAIN, QUICK, bearer, serving
from tests.web.forms import choose, sign_in, signed_in, upload, upload_button

# ruff: noqa: F811


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("contest"))
    with serving(shell, *QUICK, "--games", 6, "--closes", "2999-06-01T17:00Z") as contest:
        yield contest


def stored(contest, entrant):
    with contest.ladder() as ladder:
        return all_uploads(ladder.db, entrant)


def test_a_pasted_link_signs_in_unless_it_is_for_another_contest(page, contest):
    link = contest.shell.run("invite", "Ann").stdout
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    sign_in(page, contest, link.replace(contest.url, "https://other.example/"))
    expect(page.get_by_role("alert")).to_contain_text("That link is for https://other.example/")
    assert not posts
    signed_in(page, contest, f" <{link.strip()}>. ")
    expect(page.locator(".heading")).to_contain_text("Ann")


def test_a_file_that_was_edited_after_it_was_chosen_is_named_as_the_cause(page, contest, tmp_path):
    signed_in(page, contest, contest.invite("Bea"))
    (file := tmp_path / "edited.py").write_text("pass")
    os.utime(file, (1e9, 1e9))
    page.get_by_label("A zip").set_input_files(file)
    page.get_by_label("A zip").evaluate("box => box.files[0].size")
    file.write_text(PLAIN)
    upload_button(page).click()
    expect(page.get_by_role("alert")).to_contain_text("edited.py has changed or moved since")
    assert not stored(contest, "Bea")


def test_a_double_click_uploads_once_and_the_progress_is_shown(page, contest):
    signed_in(page, contest, contest.invite("Cal"))
    asked = []
    page.on("request", lambda request: "uploads/ready" in request.url and asked.append(request))
    page.get_by_role("progressbar", include_hidden=True).evaluate(
        """bar => new MutationObserver(() => bar.hidden || (window.shown ??= []).push(bar.value))
            .observe(bar, {attributes: true})"""
    )
    choose(page, "large.zip", bytes(2**22))
    upload_button(page).dblclick()
    expect(page.get_by_role("status")).to_contain_text("It is not entered")
    assert len(asked) == len(stored(contest, "Cal")) == 1
    shown = page.evaluate("window.shown")
    assert (shown[0], shown[-1]) == (0, 1)
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_bot_keeps_its_name_and_its_entrant_can_retire_it_and_come_back(page, contest):
    signed_in(page, contest, contest.invite("Dot"))
    page.get_by_label("A new name").fill("Falcon")
    upload(page, "first.py", PLAIN)
    expect(page.locator("#entry")).to_contain_text("Your bot Falcon@1 is playing.")

    page.get_by_role("button", name="Retire it").click()
    page.get_by_role("button", name="Retire my bot").click()
    expect(page.locator("#entry")).to_contain_text("Your bot Falcon@1 is retired.")

    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("bot.py", OTHER)
    page.get_by_label("A new name").fill("")
    upload(page, "Archive.zip", content.getvalue())
    expect(page.get_by_role("status")).to_contain_text("Falcon@2 is entered.")


def test_a_removed_bot_is_called_that_and_stays_out_until_the_organiser_relents(page, contest):
    signed_in(page, contest, token := contest.invite("Eli"))
    upload(page, "elis.py", PLAIN)
    expect(page.get_by_role("status")).to_contain_text("elis@1 is entered.")
    assert "Eli cannot upload until" in contest.shell.run("remove", "elis").stdout
    expect(page.locator("#entry")).to_contain_text("elis@1 was removed by the organiser.")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("status")).to_contain_text("but elis@1 was removed by the organiser")

    upload(page, "another.py", OTHER)
    expect(page.get_by_role("alert")).to_contain_text("The organiser removed elis@1.")
    assert contest.http.delete("entry", headers=bearer(token)).status_code == 400
    assert contest.send(token, "another.py", OTHER).status_code == 403
    contest.shell.run("remove", "elis", "--allow-uploads")
    assert contest.get("uploads/ready?file=a.py", token).status_code == 200
    contest.shell.run("submit", "elis")
    expect(page.locator("#entry")).to_contain_text("elis@1 is playing.")


def test_a_withdrawn_bot_is_called_that_to_its_owner_and_the_organiser(page, contest):
    signed_in(page, contest, contest.invite("Flo"))
    contest.enter("Flo", "flos", "import facedown\nfacedown.run(lambda view: 1 / 0)")
    expect(page.locator("#entry")).to_contain_text("flos@1 is withdrawn: it forfeited")
    page.goto(contest.organiser_link)
    expect(page.locator("#entrants")).to_contain_text("flos@1 is withdrawn: it forfeited")


def test_every_upload_can_be_reached(page, contest):
    signed_in(page, contest, contest.invite("Gil"))
    with contest.ladder() as ladder, ladder.writing():
        for number in range(60):
            added = add_upload(ladder.db, "Gil", f"try{number}.py", "", b"", datetime.now(UTC))
            conclude(ladder.db, added, None, [])
    page.goto(contest.organiser_link)
    expect(page.locator("#entrants")).to_be_visible()
    page.get_by_role("link", name="Older").click()
    expect(page.locator("#uploads")).to_contain_text("try0.py")
    page.locator("#uploads").evaluate("part => part.classList.add('old')")
    contest.invite("Anyone")
    expect(page.locator(".old")).to_have_count(0)
    expect(page.locator("#uploads")).to_contain_text("Page 2 of 2")


def test_the_deadline_is_on_the_first_screen_and_the_rules_and_a_guide_a_click_away(page, contest):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{contest.url}enter.html")
    expect(page.locator("#deadline")).to_contain_text("2999-06-01 17:00 UTC, which for you is")
    expect(page.locator("#deadline")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="the rules").click()
    expect(page.locator("main")).to_contain_text("A bid must raise the count")
    page.get_by_role("link", name="Write your first bot").click()
    page.get_by_text("What a view holds").click()
    expect(page.get_by_text("repeated Move legal_moves")).to_be_visible()
    kit = zipfile.ZipFile(io.BytesIO(contest.get("kits/python.zip").content))
    assert page.locator("#starter").text_content() == kit.read("mybot/bot.py").decode()


def test_nobody_retires_a_bot_after_the_deadline(contest):
    token = contest.invite("Hal")
    contest.enter("Hal", "hals", PLAIN)
    with contest.ladder() as ladder:
        closes = deadline(ladder.db)
        set_deadline(ladder.db, datetime.now(UTC) - timedelta(days=1))
        late = contest.http.delete("entry", headers=bearer(token))
        set_deadline(ladder.db, closes)
    assert late.status_code == 403
    assert contest.http.delete("entry", headers=bearer(token)).json() == {"bot": "hals@1"}
