"""A bot's `bot.toml`, or what stands for it in a bot that has none."""

import re
import shlex
import tomllib
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee.bots.source.entry import SCRIPT, find, find_entry, interpreter, is_python
from referee.errors import Refused
from referee.spelling import suggestion

MANIFEST = "bot.toml"
GRPC, LINES = "grpc", "lines"
_KEYS_FOR_LINES = ("tables", "observes")
_KEYS = ("run", "build", "name", "protocol", *_KEYS_FOR_LINES)
_LONGEST_NAME = 64
_LARGEST_MANIFEST = 64 * 1024
_MOST_TABLES = 4096


@dataclass(frozen=True)
class Manifest:
    """`run` and `build` are shell commands, run in the bot's folder."""

    run: str = ""
    build: str = ""
    name: str = ""
    protocol: str = GRPC
    tables: int = _MOST_TABLES
    observes: bool = False
    script: str = ""
    """The file that Python runs, if there is no `run`."""


def read_manifest(folder: Path) -> Manifest:
    path = find(folder, MANIFEST)
    values = _parse(path) if path else {}
    manifest = Manifest(**values)
    if not manifest.run:
        entry = find_entry(folder)
        if entry and is_python(entry):
            manifest = replace(manifest, script=entry.name)
        elif entry:
            run = shlex.join([*interpreter(entry), f"./{entry.name}"])
            manifest = replace(manifest, run=run, protocol=values.get("protocol", LINES))
        elif path:
            raise Refused(f'{MANIFEST} must say how to start the bot, as in: run = "./mybot"')
        else:
            raise Refused(
                f"There is no {SCRIPT}, main.py or {MANIFEST} in it. Add a {MANIFEST} that says "
                'how to start the bot, as in: run = "./mybot"'
            )
    for key in _KEYS_FOR_LINES:
        if key in values and manifest.protocol != LINES:
            raise Refused(
                f'In {MANIFEST}, {key} goes with protocol = "{LINES}". Any other bot asks for it '
                "in its code."
            )
    return manifest


def _parse(path: Path) -> dict[str, Any]:
    if path.stat().st_size > _LARGEST_MANIFEST:
        raise Refused(f"{MANIFEST} is over 64 KiB. Move long commands into a script.")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise Refused(f"{MANIFEST} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"{MANIFEST} is not valid TOML: {error}.") from None
    return {key.lower(): _value(key, value) for key, value in table.items()}


def _value(key: str, value: object) -> object:
    if key.lower() not in _KEYS:
        raise Refused(f"{MANIFEST} has an unknown key, {key!r}. {suggestion(key, _KEYS)}")
    match key.lower(), value:
        case "tables", int(count) if count is not True and 1 <= count <= _MOST_TABLES:
            return count
        case "tables", _:
            wanted = f"a number from 1 to {_MOST_TABLES}"
        case "observes", bool():
            return value
        case "observes", _:
            wanted = "true or false"
        case "protocol", str(text) if text.strip().lower() in (GRPC, LINES):
            return text.strip().lower()
        case "protocol", _:
            wanted = f'"{LINES}" or "{GRPC}"'
        case _, list(words) if all(isinstance(word, str) for word in words):
            return _value(key, shlex.join(words))
        case _, str(text) if "\0" not in text:
            return text.strip()
        case _:
            wanted = "text in quotes"
    raise Refused(f"In {MANIFEST}, {key} must be {wanted}.")


def bot_name(text: str) -> str:
    """`text` as a name, which is safe in a file name, a command, a URL and a table."""
    name = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFC", text)).strip("-.")
    if not 0 < len(name) <= _LONGEST_NAME or len(name.encode()) > 3 * _LONGEST_NAME:
        raise Refused(
            f"A bot's name needs 1 to {_LONGEST_NAME} letters or digits, which {text[:80]!r} does "
            "not give. Choose one with NAME=PATH."
        )
    return name
