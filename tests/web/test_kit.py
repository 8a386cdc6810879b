"""A kit from a contest's site leads to that contest."""

import io
import os
import pty
import re
import stat
import zipfile

import pytest

from tests.conftest import Shell
from tests.web.contest import QUICK, bearer, serving


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("contest"))
    with serving(shell, *QUICK, "--rule", "wild_ones=off", "--memory", "700M") as contest:
        yield contest


@pytest.fixture
def kit(contest, tmp_path):
    """A shell in the unzipped kit, with its zip beside the folder."""
    (tmp_path / "mybot.zip").write_bytes(contest.get("kits/python.zip").content)
    with zipfile.ZipFile(tmp_path / "mybot.zip") as archive:
        archive.extractall(tmp_path)
    return Shell(tmp_path / "mybot")


def test_its_readme_checks_under_the_contests_terms_and_enters_the_contest(contest, kit):
    readme = (kit.folder / "README.md").read_text()
    check, submit = (line.split() for line in re.findall(r"^    facedown (.*?) +#", readme, re.M))
    assert contest.url in readme
    checked = kit.run(*check)
    assert "liars-dice (wild_ones=off)" in checked.stderr
    assert "2 s for each seat in a game, and 10 s a move" in checked.stdout
    assert "of the 700 MiB allowed" in checked.stdout

    keyboard, terminal = pty.openpty()
    with kit.start(*submit, stdin=terminal, start_new_session=True) as process:
        try:
            process.stderr.read(len("Paste"))
            os.write(keyboard, f"{contest.link(token := contest.invite('Ada'))}\n".encode())
            out, err = process.communicate(timeout=300)
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
    assert out.endswith("mybot@1 is entered.\n"), err
    assert contest.get("enter.json", token).json()["uploads"][0]["bot"] == "mybot@1"
    assert not (kit.folder / "ladder").exists()


@pytest.mark.parametrize("bot", [".", "bot.py", "name=.", "../mybot.zip"])
def test_a_token_goes_only_to_the_site_that_its_link_names(contest, kit, bot):
    token = contest.invite("Bob")
    for given in ("", token, f"https://other.example/enter.html#{token}"):
        assert "Give your whole link" in kit.refusal("submit", bot, "--token", given)
    assert contest.get("enter.json", token).json()["uploads"] == []


def test_a_link_is_not_sent_to_another_address(contest, kit):
    link, elsewhere = contest.link(contest.invite("Bob")), "http://127.0.0.1:1"
    assert "is not sent to" in kit.refusal("submit", ".", "--token", link, "--to", elsewhere)


def test_a_ladder_that_is_named_comes_before_the_kits_contest(kit):
    kit.write("bot.py", "raise SystemExit")
    assert "It is not entered" in kit.run("submit", ".", "--dir", "ladder", status=1).stdout


@pytest.mark.parametrize(
    "edit",
    [("url", "address"), ("http://127.0.0.1", "http://a.example"), ("[", ""), ("2.0", '"2"')],
)
def test_a_spoilt_contest_file_is_refused(kit, edit):
    file = kit.folder / "contest.toml"
    file.write_text(file.read_text().replace(*edit), "utf-8-sig", newline="\r\n")
    assert "contest.toml cannot be used" in kit.refusal("check", ".")


def test_its_zip_can_be_uploaded_as_it_is_and_nobody_need_watch(contest):
    token = contest.invite("Cy")
    kit = contest.get("kits/python.zip", token).content
    with zipfile.ZipFile(io.BytesIO(kit)) as archive:
        assert not any(token.encode() in archive.read(name) for name in archive.namelist())
    upload = contest.send(token, "mybot.zip", kit, name="cys").json()["id"]
    with contest.http.stream("GET", f"uploads/{upload}", headers=bearer(token)) as events:
        assert "Received" in next(events.iter_lines())
    contest.played("cys")
    rust = zipfile.ZipFile(io.BytesIO(contest.get("kits/rust.zip").content))
    assert not [entry for entry in rust.infolist() if stat.S_ISLNK(entry.external_attr >> 16)]
