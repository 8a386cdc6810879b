"""What uploads are called, and who may make them after a removal. Their checks are left out."""

import io
import zipfile
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
import trio

from referee.bots.run.sandbox import Sandbox, best_sandbox
from referee.contest import entries, uploads
from referee.errors import Refused
from referee.ladder import roster
from referee.ladder.settings import RequestedSettings
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import conclude
from referee.ladder.watcher import Watcher
from tests.conftest import need
from tests.web.contest import PLAIN, enter


@pytest.fixture
def ladder(tmp_path):
    need(best_sandbox() is not Sandbox.NONE, "a sandbox")
    with Ladder.create(tmp_path, RequestedSettings().for_new_ladder()) as ladder:
        yield ladder


@pytest.fixture
def upload(ladder, monkeypatch):
    hours = count()

    def upload(entrant, file, name="", manifest="", meanwhile=lambda: None):
        async def passes(*arguments):
            meanwhile()
            return True

        monkeypatch.setattr(uploads, "passes", passes)
        arrived = datetime.now(UTC) + timedelta(hours=next(hours))
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            archive.writestr("bot.py", f"# {arrived}")
            archive.writestr("bot.toml", f'name = "{manifest}"')
        received = uploads.receive(ladder, entrant, file, name, content.getvalue(), arrived)
        bot = trio.run(uploads.check_upload, ladder.folder, received, Watcher())
        conclude(ladder.db, received, bot.label, [])
        return bot.label

    return upload


def test_a_bot_keeps_its_name_whatever_its_file_is_called(upload):
    assert upload("Ada", "mybot.zip", "Falcon") == "Falcon@1"
    files = ["mybot.zip", "mybot (2).zip", "Archive.zip", "random.zip"]
    assert [upload("Ada", file) for file in files] == [f"Falcon@{n}" for n in (2, 3, 4, 5)]
    assert [upload("Ada", "a.zip", name) for name in ("Hawk", "", "falcon", "")] == [
        *("Hawk@1", "Hawk@2", "Falcon@6", "Falcon@7")
    ]


def test_a_manifest_renames_a_bot_only_when_its_name_changes(upload):
    assert upload("Ada", "a.zip", "Falcon", manifest="draft") == "Falcon@1"
    assert upload("Ada", "a.zip", manifest="draft") == "Falcon@2"
    assert upload("Ada", "a.zip", manifest="Hawk") == "Hawk@1"
    with pytest.raises(Refused, match="Hawk is taken"):
        upload("Bob", "a.zip", manifest="Hawk")


def test_a_first_file_whose_name_is_taken_or_says_nothing_takes_its_entrants(upload):
    assert upload("Ada", "Cy (1).zip") == "Cy@1"
    assert upload("Bob B", "Archive.zip") == "Bob-B@1"
    assert upload("Cy", "cy.zip") == "Cy-2@1"
    assert upload("Di", "beginner.zip") == "Di@1"


def test_a_name_that_is_taken_during_the_check_costs_nobody_their_upload(ladder, upload):
    def rival():
        enter(ladder.folder, "Bob", "mybot", PLAIN)

    assert upload("Ada", "mybot.zip", meanwhile=rival) == "Ada@1"


def test_an_upload_in_its_check_does_not_undo_a_removal(ladder, upload):
    upload("Ada", "adas.zip")
    with pytest.raises(uploads.Closed, match="removed adas@1"):
        upload("Ada", "adas.zip", meanwhile=lambda: entries.remove(ladder, "adas"))
    assert roster.active(ladder) == []


def test_retiring_first_does_not_escape_a_removal_and_entering_the_bot_ends_it(ladder, upload):
    upload("Ada", "adas.zip")
    entries.retire_own(ladder, "Ada")
    entries.remove(ladder, "adas")
    with pytest.raises(uploads.Closed):
        upload("Ada", "adas.zip", "disguised")
    enter(ladder.folder, "Ada", "adas", PLAIN)
    entries.retire_own(ladder, "Ada")
    assert upload("Ada", "other.zip") == "adas@3"
