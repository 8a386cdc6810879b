"""Inviting one entrant, or a class."""

import csv

import pytest

from referee.contest import entrants
from referee.contest.class_list import MOST_NAMES, read_names
from referee.errors import Refused
from referee.ladder.settings import RequestedSettings
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import set_site_url

URL = "https://example.org/contest/"


@pytest.fixture
def ladder(shell):
    with Ladder.create(shell.folder / "ladder", RequestedSettings().for_new_ladder()) as ladder:
        set_site_url(ladder.db, URL)
        yield ladder


def holder(ladder, link):
    return entrants.bearer(ladder, link.removeprefix(f"{URL}enter.html#"))


def test_a_class_gets_links_and_a_second_run_ends_none_of_them(shell, ladder):
    shell.write("class.txt", "Zoë Ng\n=Team\n")
    rows = list(csv.DictReader(shell.run("invite", "--from", "class.txt").stdout.splitlines()))
    assert [row["name"] for row in rows] == ["Zoë Ng", "'=Team"]
    shell.write("class.txt", "ZOË NG\nLate Comer\n")
    (late,) = shell.json("invite", "--from", "class.txt")["entrants"]
    assert [holder(ladder, each["link"]).name for each in (*rows, late)] == [
        *("Zoë Ng", "=Team", "Late Comer")
    ]
    assert "--from FILE" in shell.refusal("invite", "class.txt")


def test_an_invitation_ends_nobodys_role(shell, ladder):
    _, token = entrants.invite(ladder, entrants.ORGANISER, organises=True)
    assert "is your own" in shell.refusal("invite", "Organiser")
    assert entrants.bearer(ladder, token).organises

    shell.run("invite", "Bea", "--organiser")
    assert holder(ladder, shell.run("invite", "bea").stdout).organises
    shell.run("invite", "Bea", "--revoke")
    assert not holder(ladder, shell.run("invite", "Bea").stdout).organises


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ng\nAl Roy",
        "\ufeff Zoe\u0308  Ng \r\n\r\nAl\u00a0Roy,\r\n,\r\n",
        '"Zoë Ng"\r"Al Roy"\r',
        'NAME\n"Zoë\nNg"\nAl Roy\n',
        "Class 4b\n\nEmail;Full name\nz@example.org;Zoë Ng\n;\na@example.org;Al Roy\n",
        "Last name\tFirst Name\tId\nNg\tZoë\t1\nRoy\tAl\t2\n",
    ],
)
def test_names_are_read_as_people_save_them(tmp_path, text):
    (tmp_path / "names").write_bytes(text.encode())
    assert read_names(tmp_path / "names") == ["Zoë Ng", "Al Roy"]


@pytest.mark.parametrize("text", ["Ng, Zoë", 'Name\n"Ng, Zoë"', "Name\nNg, Zoë"])
def test_a_name_may_have_a_comma(tmp_path, text):
    (tmp_path / "names").write_bytes(text.encode())
    assert read_names(tmp_path / "names") == ["Ng, Zoë"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Al\nBo\n al", "Lines 1 and 3"),
        (b"Al\nBo,bo@example.org", "Line 2 .* several columns"),
        (b"Name,Id\nAl,1\n,2", "Line 3 .* printable"),
        (b"Al\nOrganiser", "Line 2 .* your own"),
        ("Zoë".encode("utf-16"), "not UTF-8"),
        (b"Name,Id\n", "has 0 names"),
        pytest.param(b"".join(b"n%d\n" % n for n in range(MOST_NAMES + 1)), "2,001", id="many"),
        pytest.param(b"a" * 2**21, "over 1 MiB", id="large"),
    ],
)
def test_a_list_that_would_need_a_guess_is_refused(tmp_path, content, cause):
    (tmp_path / "names").write_bytes(content)
    with pytest.raises(Refused, match=cause):
        read_names(tmp_path / "names")
