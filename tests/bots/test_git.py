"""Bots from repositories. Every server here is the test's own, on loopback."""

import subprocess
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from referee.bots.source.fetching import fetch
from referee.bots.source.git import split_revision
from referee.errors import Refused


def git(folder, *words, **options):
    author = ("-c", "user.name=a", "-c", "user.email=a@example.org")
    return subprocess.check_output(["git", "-C", folder, *author, *words], **options)


def commit(folder, files, submodules={}):  # noqa: B006
    """`submodules` has each one's URL and commit, by its path."""
    folder.mkdir(exist_ok=True)
    git(folder, "init", "--quiet", "--initial-branch=main")
    for name, text in files.items():
        (folder / name).write_text(text)
    for path, (url, _) in submodules.items():
        for key, value in (("path", path), ("url", url)):
            git(folder, "config", "--file=.gitmodules", f"submodule.{path}.{key}", value)
    git(folder, "add", ".")
    for path, (_, pinned) in submodules.items():
        git(folder, "update-index", "--add", "--cacheinfo", f"160000,{pinned},{path}")
    git(folder, "commit", "--quiet", "--message=A bot")
    return git(folder, "rev-parse", "HEAD", text=True).strip()


class Repositories(BaseHTTPRequestHandler):
    """Serves those in a folder. One called private needs a password, and any will do."""

    def __init__(self, folder, *arguments):
        self.folder = folder
        super().__init__(*arguments)

    def do_GET(self):
        self.answer("advertisement", "--advertise-refs")

    def do_POST(self):
        self.answer("result")

    def answer(self, kind, *options):
        name = self.path.split("/")[1]
        self.server.asked.append(name)
        if name == "private" and "Authorization" not in self.headers:
            self.send_response(401)
            self.send_header("WWW-Authenticate", "Basic")
            self.end_headers()
            return
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = git(self.folder, "upload-pack", "--stateless-rpc", *options, name, input=request)
        self.send_response(200)
        self.send_header("Content-Type", f"application/x-git-upload-pack-{kind}")
        self.end_headers()
        self.wfile.write(b"001e# service=git-upload-pack\n0000" * bool(options) + reply)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(tmp_path, request):
    def start():
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Repositories, tmp_path))
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        request.addfinalizer(server.server_close)
        request.addfinalizer(server.shutdown)
        return server

    return start


@pytest.mark.parametrize(
    ("source", "revision"),
    [
        ("https://host/a/b.git@feature/x", "feature/x"),
        ("git+ssh://git@host/a/b#v1", "v1"),
        ("git@host:a/b.git@v1", "v1"),
        ("git@host:a/b.git", ""),
        ("https://user:password@host/a/b", ""),
        ("https://host/@user/b", ""),
    ],
)
def test_a_revision_is_told_from_a_user(source, revision):
    assert split_revision(source) == (
        source[: -len(revision) - 1] if revision else source,
        revision,
    )


def test_a_branch_a_tag_and_a_commit_are_versions_of_one_bot(tmp_path):
    first = commit(folder := tmp_path / "mine.git", {"bot.py": "first"})
    git(folder, "tag", "v1")
    git(folder, "branch", "try/this")
    commit(folder, {"bot.py": "second"})
    url = folder.as_uri()
    for ending in ("", "@v1", "#try/this", f"@{first}", f"@{first[:8]}"):
        bot = fetch(url + ending, tmp_path)
        assert (bot.name, bot.snapshot.origin) == ("mine", url)
        assert (bot.snapshot.folder / "bot.py").read_text() == ("first" if ending else "second")
    for ending in ("@v2", "@--orphan=a"):
        with pytest.raises(Refused, match="branch, tag or commit"):
            fetch(url + ending, tmp_path)


def test_submodules_come_at_their_commits_from_the_disk_or_the_same_host(tmp_path, serve):
    inner = commit(tmp_path / "inner", {"a": "pinned"})
    commit(tmp_path / "inner", {"a": "later"})
    outer = commit(tmp_path / "outer", {}, {"deep": ("../inner", inner)})
    commit(tmp_path / "bot", {"bot.py": ""}, {"lib é": ("../outer", outer)})
    for root in (tmp_path.as_uri(), serve().url):
        folder = fetch(f"{root}/bot", tmp_path).snapshot.folder
        assert (folder / "lib é/deep/a").read_text() == "pinned"


def test_a_remote_ones_submodule_gets_nothing_of_the_organisers(tmp_path, serve, monkeypatch):
    theirs, intranet = serve(), serve()
    secret = commit(tmp_path / "private", {"bot.py": "secret"})
    (tmp_path / ".netrc").write_text("machine 127.0.0.1 login me password mine")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert fetch(f"{theirs.url}/private", tmp_path).name == "private"

    for url, words in [
        (str(tmp_path / "private"), "may not name a path on this machine"),
        ((tmp_path / "private").as_uri(), "may not name a path on this machine"),
        (f"{intranet.url}/private", "neither a public address nor the repository's own"),
        ("../private", "could not clone it"),
    ]:
        commit(tmp_path / "bot", {"bot.py": ""}, {"lib": (url, secret)})
        with pytest.raises(Refused, match=f"submodule 'lib' .*{words}"):
            fetch(theirs.url.replace("//", "//me:mine@") + "/bot", tmp_path)
    assert intranet.asked == []
