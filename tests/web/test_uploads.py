"""Who may upload when, with the time of arrival given."""

from datetime import UTC, datetime, timedelta

import pytest

from referee.bots.run.sandbox import Sandbox, best_sandbox
from referee.contest import entrants, uploads
from referee.errors import Refused
from referee.ladder.settings import RequestedSettings
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import conclude, deadline, set_deadline, waiting_uploads
from tests.conftest import need

NOON = datetime(2030, 6, 1, 12, tzinfo=UTC)


@pytest.fixture
def ladder(tmp_path):
    need(best_sandbox() is not Sandbox.NONE, "a sandbox")
    with Ladder.create(tmp_path, RequestedSettings().for_new_ladder()) as ladder:
        yield ladder


def send(ladder, seconds=0, file="bot.py"):
    return uploads.receive(ladder, "Ada", file, "", b"", NOON + timedelta(seconds=seconds))


def test_the_deadline_is_on_arrival(ladder):
    set_deadline(ladder.db, NOON)
    assert send(ladder).arrived == "2030-06-01T12:00:00Z"
    with pytest.raises(uploads.Closed):
        send(ladder, 0.001)


def test_a_deadline_in_any_year_is_read_back(ladder):
    set_deadline(ladder.db, NOON.replace(year=230))
    assert deadline(ladder.db) == NOON.replace(year=230)


def test_a_kept_upload_waits_until_a_later_one_is_entered(ladder):
    conclude(ladder.db, kept := send(ladder), None, [], keep=True)
    conclude(ladder.db, send(ladder), None, [])
    assert [upload.id for upload in waiting_uploads(ladder.db)] == [kept.id]
    conclude(ladder.db, send(ladder), "ada@1", [])
    assert waiting_uploads(ladder.db) == []


def test_only_two_uploads_may_wait(ladder):
    first, _ = send(ladder), send(ladder)
    with pytest.raises(uploads.TooMany, match="still to be checked"):
        send(ladder)
    conclude(ladder.db, first, None, [])
    send(ladder)
    assert len(waiting_uploads(ladder.db)) == 2


def test_a_run_of_uploads_is_forgotten_after_ten_minutes(ladder):
    for seconds in range(uploads.MOST_IN_A_ROW):
        conclude(ladder.db, send(ladder, seconds), None, [])
    with pytest.raises(uploads.TooMany, match="in 1 min"):
        send(ladder, 599)
    send(ladder, 600)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        *(("../../a.py", "a.py"), (r"C:\bots\Mon Été.ZIP", "Mon-Été.zip"), ("<b>.py", "b.py")),
        *(("a (2).TAR.GZ", "a.tar.gz"), ("script", "script"), ("..", "bot"), ("!.py", "bot.py")),
        ("é" * 300 + ".zip", "é" * 40 + ".zip"),
    ],
)
def test_a_file_keeps_only_a_safe_name(ladder, given, kept):
    assert send(ladder, file=given).file == kept


@pytest.mark.parametrize("name", ["", " ", "!!", "a\x1b[2J", "a" * 49])
def test_an_entrant_needs_a_name_that_can_be_shown(ladder, name):
    with pytest.raises(Refused, match="printable"):
        entrants.invite(ladder, name)


def test_revoking_a_stranger_suggests_a_name(ladder):
    entrants.invite(ladder, "Ada  Lovelace ")
    with pytest.raises(Refused, match="Did you mean Ada Lovelace"):
        entrants.revoke(ladder, "Ada Lovelac")


def test_a_ladder_of_duplicates_takes_no_uploads(ladder):
    ladder.adjust(RequestedSettings(dealing="duplicate"))
    with pytest.raises(uploads.Closed, match="deals duplicates"):
        send(ladder)
    ladder.adjust(RequestedSettings(dealing="independent"))
    send(ladder)


def test_a_cookie_is_no_token_and_ends_with_its_session_or_its_token(ladder):
    ada, token = entrants.invite(ladder, "Ada")
    first, second = entrants.sign_in(ladder, token), entrants.sign_in(ladder, token)
    assert (entrants.bearer(ladder, first), entrants.signed_in(ladder, token)) == (None, None)
    entrants.sign_out(ladder, first)
    assert (entrants.signed_in(ladder, first), entrants.signed_in(ladder, second)) == (None, ada)
    entrants.invite(ladder, "Ada")
    assert entrants.signed_in(ladder, second) is None
