"""Filling in the Enter page, in Chromium."""

from playwright.sync_api import expect

expect.set_options(timeout=120_000)


def sign_in(page, contest, token):
    page.goto(f"{contest.url}enter.html")
    page.get_by_label("Your link").fill(token)
    page.get_by_role("button", name="Sign in").press("Enter")


def signed_in(page, contest, token):
    sign_in(page, contest, token)
    expect(page.get_by_role("button", name="Sign out")).to_be_enabled()


def choose(page, name, content):
    content = content.encode() if isinstance(content, str) else content
    page.get_by_label("A zip").set_input_files({"name": name, "mimeType": "", "buffer": content})


def upload_button(page):
    return page.get_by_role("button", name="Upload", exact=True)


def upload(page, name, content):
    choose(page, name, content)
    upload_button(page).click()
