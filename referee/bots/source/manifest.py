"""A bot's `bot.toml`, or what stands for it in a Python bot that has none."""

import re
import shlex
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from referee.errors import Refused
from referee.spelling import suggestion

MANIFEST = "bot.toml"
SCRIPT = "bot.py"
_KEYS = ("run", "build", "name")
_LONGEST_NAME = 64
_LARGEST_MANIFEST = 64 * 1024


@dataclass(frozen=True)
class Manifest:
    """Shell commands, run in the bot's folder. With no `run`, Python runs the bot.py."""

    run: str = ""
    build: str = ""
    name: str = ""


def find(folder: Path, name: str) -> Path | None:
    """The file called `name`, in any letter case."""
    files = (path for path in folder.iterdir() if path.name.lower() == name and path.is_file())
    return max(files, default=None)


def read_manifest(folder: Path) -> Manifest:
    path = find(folder, MANIFEST)
    manifest = _parse(path) if path else Manifest()
    if manifest.run or find(folder, SCRIPT):
        return manifest
    if path:
        raise Refused(f'{MANIFEST} must say how to start the bot, as in: run = "./mybot"')
    raise Refused(
        f"There is no {SCRIPT} or {MANIFEST} in it. `facedown new` writes a bot to start from."
    )


def _parse(path: Path) -> Manifest:
    if path.stat().st_size > _LARGEST_MANIFEST:
        raise Refused(f"{MANIFEST} is over 64 KiB. Move long commands into a script.")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise Refused(f"{MANIFEST} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"{MANIFEST} is not valid TOML: {error}.") from None
    values = {}
    for key, value in table.items():
        if key.lower() not in _KEYS:
            raise Refused(f"{MANIFEST} has an unknown key, {key!r}. {suggestion(key, _KEYS)}")
        if isinstance(value, list) and all(isinstance(word, str) for word in value):
            value = shlex.join(value)
        if not isinstance(value, str) or "\0" in value:
            raise Refused(f"In {MANIFEST}, {key} must be text in quotes.")
        values[key.lower()] = value.strip()
    return Manifest(**values)


def bot_name(text: str) -> str:
    """`text` as a name, which is safe in a file name, a command, a URL and a table."""
    name = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFC", text)).strip("-.")
    if not 0 < len(name) <= _LONGEST_NAME or len(name.encode()) > 3 * _LONGEST_NAME:
        raise Refused(
            f"A bot's name needs 1 to {_LONGEST_NAME} letters or digits, which {text[:80]!r} does "
            "not give. Choose one with NAME=PATH."
        )
    return name
