"""Python projects as their authors keep them."""

import ssl
import sys
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import trustme

from referee.arena.trial import Trial
from referee.bots.build import network
from referee.bots.build.building import BuildFailed
from referee.bots.build.python_packages import Packages
from referee.bots.build.python_project import PythonProject
from referee.bots.build.pythons import find_python
from referee.bots.run.limits import Limits
from referee.bots.run.sandbox import best_sandbox
from referee.bots.source.manifest import read_manifest
from tests.arena.matches import EUCHRE, FIRST_MOVE, ONE_HAND, play
from tests.bots.running import SANDBOXES, built, output_of, snapshot_of
from tests.conftest import need
from tests.sandboxes import need_sandbox

PROJECT = '[project]\nname = "mine"\nversion = "1"\n'
SRC = {"src/mine/__init__.py": "", "src/mine/main.py": f"def main():\n    exec({FIRST_MOVE!r})"}
STARTS_MINE = "from mine.main import main\nmain()"
NEEDS_SIX = f"import six\n{FIRST_MOVE}"
USES_THE_SDK = f"""
import facedown.euchre.bots.beginner, facedown.holdem, facedown.liars_dice, facedown.ranges
from google.protobuf import __version__
assert __version__ == "4.25.1"
raises = facedown.holdem.View(legal_ranges=[dict(least=dict(raise_to=2), most=dict(raise_to=4))])
assert facedown.ranges.amounts(raises.legal_ranges[0]) == range(2, 5)
{FIRST_MOVE}
"""
PROJECTS = {
    "src layout": {**SRC, "pyproject.toml": PROJECT, "bot.py": STARTS_MINE},
    "a script of its own": {
        **SRC,
        "pyproject.toml": PROJECT + '[project.scripts]\nmine = "mine.main:main"',
        "bot.toml": 'run = "PYTHONPATH=elsewhere mine"',
    },
    "poetry, not a package": {
        "main.py": NEEDS_SIX,
        "pyproject.toml": '\ufeff[tool.poetry]\r\npackage-mode = false\r\nreadme = "README.md"\r\n'
        '[tool.poetry.dependencies]\r\npython = "^3.11"\r\nsix = "^1.16"\r\n',
    },
    "setup.py, which cannot be installed": {
        "bot.py": NEEDS_SIX,
        "broken.c": "not C",
        "setup.py": "from setuptools import Extension, setup\n"
        'setup(name="a", install_requires=["six"], ext_modules=[Extension("a", ["broken.c"])])',
    },
    "the oldest protobuf": {"bot.py": USES_THE_SDK, "requirements.txt": "protobuf==4.25.1"},
}


@pytest.fixture
def project(tmp_path):
    """They have one origin, and so share their downloads."""
    return lambda files, **options: replace(snapshot_of(tmp_path, files, **options), origin="tests")


async def plays(program):
    trial = Trial(EUCHRE, ONE_HAND, Limits(move_time=20), program, program)
    run = await trial.play(trial.games(1)[:1], tables=1)
    return run.is_whole and not run.failure


@pytest.mark.tools
@pytest.mark.parametrize("name", PROJECTS)
async def test_it_plays(project, name):
    sandbox = SANDBOXES[[*PROJECTS].index(name) % 2]
    program, _ = await built(project(PROJECTS[name], is_strangers=True), sandbox)
    assert await plays(program)
    assert any("broken.c" in each for each in program.caveats) == ("cannot be installed" in name)


@pytest.mark.tools
async def test_below_the_oldest_protobuf_the_sdk_is_named(project):
    snapshot = project({"bot.py": "", "requirements.txt": "protobuf<4"}, is_strangers=True)
    with pytest.raises(BuildFailed, match=r"Facedown's SDK needs protobuf>=4\.25\.1"):
        await built(snapshot, best_sandbox())


@pytest.mark.tools
async def test_it_gets_the_python_that_it_asks_for(project):
    minor = sys.version_info.minor
    versions = f">=3.10,!=3.{minor}.*"
    need(find_python(versions), "a second version of Python")
    source = f"import sys\nassert sys.version_info.minor != {minor}\n{FIRST_MOVE}"
    files = {"bot.py": source, "pyproject.toml": f'{PROJECT}requires-python = "{versions}"'}
    program, _ = await built(project(files, is_strangers=True), best_sandbox())
    assert await plays(program)


@pytest.mark.parametrize(
    ("files", "versions"),
    [
        ({"bot.py": '# /// script\r\n# requires-python = ">=3.12"\r\n# ///\r\n'}, ">=3.12"),
        ({"setup.py": "setup(python_requires='>=3.9, <4')"}, ">=3.9, <4"),
        ({"setup.cfg": "[options]\npython_requires = >=3.9\n"}, ">=3.9"),
        *(
            ({"pyproject.toml": f'[tool.poetry.dependencies]\npython = "{theirs}"'}, ours)
            for theirs, ours in [
                ("^3.12", ">=3.12"),
                ("~3.12", "==3.12.*"),
                ("~3.12.1", "~=3.12.1"),
                ("~=3.12", "~=3.12"),
                ("3.12.*", "==3.12.*"),
                ("*", ""),
            ]
        ),
    ],
)
def test_the_python_that_it_asks_for_is_read(project, files, versions):
    assert PythonProject.read(project({"bot.py": "", **files}).folder, "bot.py").python == versions


async def test_one_that_fails_for_want_of_its_python_is_told_so(tmp_path):
    source = "import facedown\nfacedown.run(lambda view: 1 / 0)"
    files = {"bot.py": source, "pyproject.toml": f'{PROJECT}requires-python = ">=3.999"'}
    program, _ = await built(snapshot_of(tmp_path, files), best_sandbox())
    trial = Trial(EUCHRE, ONE_HAND, Limits(move_time=20), program, program)
    run = await trial.play(trial.games(1)[:1], tables=1)
    assert "asks for Python '>=3.999', which this machine lacks" in run.failure


def test_a_program_is_never_run_for_being_named_as_a_version(shell):
    script = shell.write("python", f"#!/bin/sh\ntouch {shell.folder}/ran")
    script.chmod(0o755)
    assert [find_python(each) for each in (str(script), f"==={script}")] == [None, None]
    assert not (shell.folder / "ran").exists()


@pytest.mark.parametrize(
    "pyproject", ["[tool.ruff]", PROJECT + 'requires-python = ">=3.8"', "[build-system]"]
)
def test_a_project_that_needs_nothing_runs_in_facedowns_python(project, pyproject):
    folder = project({"bot.py": "", "pyproject.toml": pyproject}).folder
    assert Packages.of(PythonProject.read(folder, "bot.py"), read_manifest(folder)) is None


class Mirror(SimpleHTTPRequestHandler):
    def log_request(self, *arguments):
        self.server.logins.add(self.headers.get("Authorization"))


@pytest.fixture
def mirror(shell, monkeypatch):
    """A package index on loopback with one package, whose certificate is trusted.pem's."""
    shell.write("index/ours/index.html", '<a href="ours-1-py3-none-any.whl">ours</a>')
    with zipfile.ZipFile(shell.folder / "index/ours/ours-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("ours.py", "print('from the mirror')")
        wheel.writestr("ours-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: ours\nVersion: 1")
        wheel.writestr("ours-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("ours-1.dist-info/RECORD", "")
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    shell.write("trust/trusted.pem", authority.cert_pem.bytes().decode())
    shell.write("trust/key.pem", authority.private_key_pem.bytes().decode())
    for name in [*network.network_environment(with_passwords=True), "SSL_CERT_DIR"]:
        monkeypatch.delenv(name, raising=False)
    handler = partial(Mirror, directory=shell.folder / "index")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.logins, server.url = set(), f"https://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


# A bot on lines needs no SDK, and so nothing that the mirror lacks.
NEEDS_OURS = {"bot.py": "", "bot.toml": 'protocol = "lines"', "requirements.txt": "ours"}


@pytest.mark.parametrize(
    ("index", "trust", "path"),
    [
        ("PIP_INDEX_URL", "PIP_CERT", "trust/trusted.pem"),
        ("UV_INDEX", "SSL_CERT_DIR", "trust"),
        ("UV_DEFAULT_INDEX", "REQUESTS_CA_BUNDLE", "trust/trusted.pem"),
    ],
)
async def test_the_mirror_and_its_certificate_reach_uv(
    tmp_path, mirror, monkeypatch, index, trust, path
):
    monkeypatch.setenv(index, mirror.url)
    monkeypatch.setenv(trust, str(tmp_path / path))
    program, _ = await built(snapshot_of(tmp_path, NEEDS_OURS, is_strangers=True), best_sandbox())
    imports = replace(
        program, command=("/bin/sh", "-c", "python -m ours; grep -l 'PRIVATE KEY' .facedown/*.pem")
    )
    assert await output_of(imports) == "from the mirror\n"


async def test_a_mirrors_password_is_for_ones_own_builds_alone(tmp_path, mirror, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", mirror.url.replace("//", "//me:sesame@"))
    monkeypatch.setenv("UV_INDEX_OURS_PASSWORD", "sesame")
    monkeypatch.setenv("PIP_CERT", str(tmp_path / "trust/trusted.pem"))
    await built(snapshot_of(tmp_path / "own", NEEDS_OURS), best_sandbox())
    assert mirror.logins == {"Basic bWU6c2VzYW1l"}
    files = {"bot.py": "", "bot.toml": 'build = "env"'}
    _, output = await built(snapshot_of(tmp_path, files, is_strangers=True), best_sandbox())
    assert "PIP_INDEX_URL holds a password, so this build is not given it." in output
    assert "sesame" not in output


@pytest.mark.parametrize("sandbox", SANDBOXES)
async def test_one_that_writes_beside_itself_is_told_where_it_may(tmp_path, sandbox):
    need_sandbox(sandbox)
    source = "import facedown\nfacedown.run(lambda view: open('bot.log', 'w'))"
    match = await play(tmp_path, source, sandbox=sandbox)
    assert ["TMPDIR" in message for *_, message in match.forfeits] == [True, True]


def test_a_single_file_that_opens_its_neighbour_is_told_what_then_works(shell):
    shell.write("mine/agent.py", f"open('policy.json')\n{FIRST_MOVE}")
    shell.write("mine/policy.json", "{}")
    assert "pass the bot's folder" in shell.run("check", "mine/agent.py", status=1).stdout
    assert shell.json("ladder", "mine", "--games", 2, "--workers", 1)["games"] == 2
