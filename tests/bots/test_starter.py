"""`facedown new`. What it writes is built and played in tests/clients/test_kits.py."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from referee.bots.source.starter import STRATEGY_FILES, write_starter
from referee.games import load_game
from tests.conftest import Shell


def content(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.tools
@pytest.mark.parametrize("route", [[], ["--wheel"]], ids=["through the sdist", "directly"])
def test_a_wheel_writes_the_same_projects_as_a_checkout(route, tmp_path):
    root = Path(__file__).parents[2]
    subprocess.run([find_uv_bin(), "build", "-q", "--out-dir", tmp_path, *route, root], check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    installed = Shell(tmp_path, {"PYTHONPATH": str(tmp_path / "site")})
    for language in STRATEGY_FILES:
        installed.run("new", f"wheel/{language}", "--lang", language)
        assert write_starter(tmp_path / "own" / language, language, load_game("euchre")).is_file()
    assert content(tmp_path / "wheel") == content(tmp_path / "own")


def test_a_folder_with_work_in_it_is_left_alone(shell):
    mine = shell.write("mybot/bot.py", "mine")
    assert "already exists" in shell.refusal("new", "mybot")
    assert "already exists" in shell.refusal("new", mine)
    assert "Cannot write" in shell.refusal("new", mine / "below")
    assert content(shell.folder) == {Path("mybot/bot.py"): b"mine"}


def test_a_fresh_repository_counts_as_empty(shell):
    shell.write("mybot/.git/HEAD", "")
    assert shell.json("new", "mybot", "--lang", "C++")["edit"] == "mybot/bot.cc"


def test_an_unknown_language_gets_a_suggestion(shell):
    assert "Did you mean rust?" in shell.refusal("new", "mybot", "--lang", "rusty")
    assert not (shell.folder / "mybot").exists()


def test_a_missing_toolchain_is_named(shell):
    shell.run("new", "mybot", "--lang", "rust")
    if shutil.which("cargo", path="/usr/local/bin:/usr/bin:/bin"):
        manifest = shell.folder / "mybot/bot.toml"
        manifest.write_text(manifest.read_text().replace("cargo ", "cargo-absent "))
    shell.environment["PATH"] = f"{Path(sys.executable).parent}:/usr/bin:/bin"
    with shell.start("check", "mybot") as process:
        assert "mybot needs cargo" in "".join(process.communicate())
    assert process.returncode != 0
