"""A real `facedown serve`, and bots to upload to it."""

import json
import signal
import socket
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import Popen

import httpx
import psutil

from referee.bots.run.sandbox import Sandbox, best_sandbox
from referee.bots.source.fetching import fetch
from referee.contest import entrants
from referee.ladder import roster
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
from referee.ladder.store.ladder import Ladder
from tests.conftest import Shell, need

PLAIN = "import facedown\nfacedown.run(lambda view: view.legal_moves[0])\n"
OTHER = "import facedown\nfacedown.run(lambda view: view.legal_moves[-1])\n"
BROKEN = "raise RuntimeError('<b>no dice</b>')\n"
QUICK = ("--game", "liars-dice", "--games", 4, "--workers", 1, "--move-time", 10)


def until(condition, seconds=180):
    """The first true value of `condition`."""
    limit = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.1)
    return value


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def enter(folder, entrant, name, text, requested=RequestedSettings()):
    """Enter a bot as an entrant's upload, without the check that it might not pass."""
    with open_staging(folder, requested) as staging, tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, f"{name}.py")).write_text(text)
        candidate = staging.uploaded(fetch(str(file), staging.scratch), entrant)
        roster.save(staging.ladder(), [candidate], enter=True)


@dataclass
class Contest:
    shell: Shell
    process: Popen
    url: str
    organiser_link: str
    http: httpx.Client

    @property
    def organiser(self):
        return self.organiser_link.partition("#")[2]

    @property
    def port(self):
        return httpx.URL(self.url).port

    @property
    def site(self):
        """The process that serves the pages."""
        family = psutil.Process(self.process.pid).children()
        return next(
            process for process in family if "referee.web.site:run_site" in process.cmdline()
        )

    def ladder(self):
        return Ladder.open(self.shell.folder / "ladder")

    def invite(self, name):
        with self.ladder() as ladder:
            return entrants.invite(ladder, name)[1]

    def link(self, token):
        return f"{self.url}enter.html#{token}"

    def enter(self, entrant, name, text):
        enter(self.shell.folder / "ladder", entrant, name, text)

    def get(self, path, token=None):
        return self.http.get(path, headers=bearer(token) if token else {})

    def send(self, token, file, content, **query):
        query = {"file": file, **query}
        return self.http.post("uploads", params=query, content=content, headers=bearer(token))

    def start_upload(self, token, framing):
        """A connection on which an upload's headers have gone, and none of its body."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        head = ["POST /uploads?file=a.zip HTTP/1.1", "Host: localhost", framing]
        connection.sendall("\r\n".join([*head, f"Authorization: Bearer {token}", "\r\n"]).encode())
        return connection

    def follow(self, token, upload):
        """The events of a check, once it has ended."""
        lines = self.get(f"uploads/{upload}", token).raise_for_status().text.splitlines()
        return [json.loads(line[5:]) for line in lines if line.startswith("data:")]

    def upload(self, token, file, content, **query):
        sent = self.send(token, file, content, **query).raise_for_status()
        return self.follow(token, sent.json()["id"])

    def standings(self):
        return {bot["name"]: bot for bot in self.get("standings.json").json()["bots"]}

    def played(self, name, games=1):
        return until(lambda: self.standings().get(name, {}).get("games", 0) >= games)


@contextmanager
def serving(shell, *arguments, port=0, verify=True):
    need(best_sandbox() is not Sandbox.NONE, "a sandbox")
    errors = shell.folder / "serve.log"
    with (
        errors.open("a") as log,
        shell.start("serve", "--port", port, "--json", *arguments, stderr=log) as process,
    ):
        try:
            opening = json.loads(process.stdout.readline() or "null")
            assert opening, errors.read_text()
            url = opening["url"]
            fresh = httpx.Limits(max_keepalive_connections=0)  # An idle one may close under us.
            with httpx.Client(
                base_url=url, timeout=300, trust_env=False, verify=verify, limits=fresh
            ) as http:
                yield Contest(shell, process, url, opening["organiser_link"], http)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(60)
            finally:
                process.kill()
    assert process.returncode in (130, -signal.SIGKILL)
    assert "Error in ASGI" not in errors.read_text(), errors.read_text()
