"""Facedown as a newcomer installs it: from a wheel, built from the sdist, or from a git URL."""

import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.conftest import need

ROOT = Path(__file__).parents[1]


@pytest.mark.tools
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_and_writes_a_bot(tmp_path, source):
    def run(*command):
        return subprocess.run(
            command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    uv, facedown = find_uv_bin(), tmp_path / "env/bin/facedown"
    if source == "wheel":
        run(uv, "build", "--quiet", "--out-dir", "dist", ROOT)
        (package,) = tmp_path.glob("dist/*.whl")
    else:
        need((ROOT / ".git").exists(), "a git checkout")
        package = f"git+{ROOT.as_uri()}"
    run(uv, "venv", "--quiet", "--python", sys.executable, "env")
    run(
        uv,
        "pip",
        "install",
        "--quiet",
        "--python",
        "env",
        "--constraint",
        ROOT / "constraints.txt",
        package,
    )

    run(facedown, "new", "mybot")
    assert "mybot@1" in run(
        facedown, "ladder", "mybot", "beginner", "--games", "4", "--workers", "1"
    )
    assert "The dealer may not pass" in run(facedown, "rules")
    run(facedown, "replay", "1-1a", "--html", "game.html")
    assert "<script" in (tmp_path / "game.html").read_text()
