"""A starter kit that leads to its contest. Its contest.toml has the address, rules and limits.

Anyone may have written that file, so it holds no token and decides where none is sent.
"""

import json
import re
import tomllib
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee.bots.source.starter import write_starter
from referee.errors import Refused
from referee.games.options import show_rules
from referee.ladder.settings import RequestedSettings, Settings
from referee.sizes import KIB, MIB
from referee.web.address import read_url

CONTEST_FILE = "contest.toml"
_LARGEST_FILE = 64 * KIB
_NUMBER = (int, float)
_KINDS: dict[str, Any] = {
    "url": str,
    "game": str,
    "rules": list,
    "memory": str,
    "game_time": _NUMBER,
    "move_time": _NUMBER,
    "start_time": _NUMBER,
}
_COMMANDS = {
    "check": "build it and try it out, under the contest's rules and limits",
    "submit": "upload it to the contest",
}
_ABOUT = """
## The contest

This kit is for the contest at {url}, as `{file}` says.
`submit` asks for the link that the organiser sent you, unless FACEDOWN_ENTRANT_TOKEN holds it. Keep
that link out of this folder. You can also zip the folder and upload it at {url}enter.html.

The rules are at {url}rules.html, and a guide at {url}guide.html.
"""


@dataclass(frozen=True)
class Contest:
    url: str
    settings: RequestedSettings

    def with_options(self, given: RequestedSettings) -> RequestedSettings:
        """Its settings, but for those that a command was given."""
        unset = vars(RequestedSettings())
        changes = {key: value for key, value in vars(given).items() if value != unset[key]}
        return replace(self.settings, **changes)


def write_kit(folder: Path, language: str, settings: Settings, url: str) -> None:
    write_starter(folder, language, settings.game)
    for link in filter(Path.is_symlink, [*folder.iterdir()]):
        link.unlink()  # Windows would unzip it as a text file, which breaks the build.
    facts = {
        "url": url,
        "game": settings.game_name,
        "rules": show_rules(settings.game, settings.rules),
        "game_time": settings.game_time,
        "move_time": settings.move_time,
        "start_time": settings.start_time,
        "memory": f"{settings.memory // MIB}M",
    }
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in facts.items()]
    heading = "# The contest that `facedown check` and `facedown submit` take this bot to be for.\n"
    (folder / CONTEST_FILE).write_text("".join([heading, *lines]), encoding="utf-8")
    readme = (folder / "README.md").read_text(encoding="utf-8")
    for command, words in _COMMANDS.items():
        readme = re.sub(rf"(facedown {command} \. +# ).*", rf"\g<1>{words}", readme)
    about = _ABOUT.format(url=url, file=CONTEST_FILE)
    (folder / "README.md").write_text(readme + about, encoding="utf-8")


def contest_of(bot: str) -> Contest | None:
    """The contest of a kit's folder, of a file in it, or of a zip of it."""
    path = Path(bot if Path(bot).exists() else bot.partition("=")[2] or bot)
    if not path.exists():
        return None
    if zipfile.is_zipfile(path) and (zipped := _in_zip(path)):
        return _read(f"{CONTEST_FILE} in {path}", zipped)
    file = (path if path.is_dir() else path.parent) / CONTEST_FILE
    if not file.is_file():
        return None
    with file.open("rb") as opened:
        return _read(str(file), opened.read(_LARGEST_FILE))


def _in_zip(path: Path) -> bytes | None:
    try:
        with zipfile.ZipFile(path) as zipped:
            for name in zipped.namelist():
                if re.split(r"[/\\]", name, maxsplit=1)[-1] == CONTEST_FILE:
                    with zipped.open(name) as opened:
                        return opened.read(_LARGEST_FILE)
    except Exception:  # Unpacking it comes next, and says what is wrong with it.
        pass
    return None


def _read(where: str, content: bytes) -> Contest:
    try:
        table = tomllib.loads(content.decode("utf-8-sig"))
        for key, kind in _KINDS.items():
            if not isinstance(table.get(key), kind) or table[key] == "":
                raise ValueError(f"its {key} is missing, or is of the wrong kind")
        facts = {key: table[key] for key in _KINDS}
        facts["rules"] = [*map(str, facts["rules"])]
        url = read_url(facts.pop("url"))._replace(fragment="").geturl()
    except (ValueError, Refused) as error:
        raise Refused(
            f"{where} cannot be used: {str(error).rstrip('.')}. Take it again from the contest's "
            "kit, or delete it."
        ) from None
    return Contest(url, RequestedSettings(**facts))
