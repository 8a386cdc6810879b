"""The example of a bot that has only the .proto files and grpcio."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_bot_without_the_sdk_finishes_a_ladder(shell):
    (bot := shell.folder / "bare").mkdir()
    protos = ["facedown/v1/referee.proto", "facedown/euchre/v1/euchre.proto"]
    for proto in protos:
        shutil.copy(ROOT / "proto" / proto, bot)
    protoc = [
        sys.executable,
        "-m",
        "grpc_tools.protoc",
        "-I.",
        "--python_out=.",
        "--grpc_python_out=.",
    ]
    subprocess.run([*protoc, "referee.proto", "euchre.proto"], cwd=bot, check=True)
    shutil.copy(ROOT / "docs/examples/bare_grpc.py", bot / "bot.py")
    assert "import facedown" not in (bot / "bot.py").read_text()
    standings = shell.json("ladder", "bare", "--games", 6, "--workers", 1)
    assert [(row["games"], row["forfeits"]) for row in standings["bots"]] == [(6, 0)] * 2
