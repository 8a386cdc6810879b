"""Who may upload when, with the time of arrival given."""

from datetime import UTC, datetime, timedelta

import pytest

from referee.bots.run.sandbox import Sandbox, best_sandbox
from referee.contest import entrants, uploads
from referee.contest.deadline import deadline, set_deadline
from referee.errors import Refused
from referee.ladder.settings import RequestedSettings
from referee.ladder.store.ladder import Ladder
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
    set_deadline(ladder, NOON)
    assert send(ladder).arrived == "2030-06-01T12:00:00Z"
    with pytest.raises(uploads.Closed):
        send(ladder, 0.001)


def test_a_deadline_in_any_year_is_read_back(ladder):
    set_deadline(ladder, NOON.replace(year=230))
    assert deadline(ladder) == NOON.replace(year=230)


def test_a_kept_upload_waits_until_a_later_one_is_entered(ladder):
    uploads.conclude(ladder, kept := send(ladder), None, [], keep=True)
    uploads.conclude(ladder, send(ladder), None, [])
    assert [upload.id for upload in uploads.waiting(ladder)] == [kept.id]
    uploads.conclude(ladder, send(ladder), "ada@1", [])
    assert uploads.waiting(ladder) == []


def test_only_two_uploads_may_wait(ladder):
    first, _ = send(ladder), send(ladder)
    with pytest.raises(uploads.TooMany, match="still to be checked"):
        send(ladder)
    uploads.conclude(ladder, first, None, [])
    send(ladder)
    assert len(uploads.waiting(ladder)) == 2


def test_a_run_of_uploads_is_forgotten_after_ten_minutes(ladder):
    for seconds in range(uploads.MOST_IN_A_ROW):
        uploads.conclude(ladder, send(ladder, seconds), None, [])
    with pytest.raises(uploads.TooMany, match="in 1 min"):
        send(ladder, 599)
    send(ladder, 600)


@pytest.mark.parametrize(
    ("given", "kept"),
    [("../../a.py", "a.py"), (r"C:\bots\Mon Été.ZIP", "Mon-Été.zip"), ("<b>.py", "b.py")],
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
