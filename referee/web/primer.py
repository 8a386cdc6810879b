"""What the site tells a newcomer of a game. All of it comes from the game's own files."""

import re
import tempfile
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from referee.bots.source.starter import write_starter
from referee.games import Game
from referee.games.options import Option, options


class Primer(NamedTuple):
    paragraphs: list[str]
    """The standard rules: the comment that opens its .proto file."""
    options: list[Option]
    messages: dict[str, str]
    """That file's messages and enums, by name."""
    starter: str
    """The Python kit's bot."""


@cache
def primer(game: Game) -> Primer:
    proto = game.proto.read_text(encoding="utf-8-sig")
    comment = takewhile(lambda line: line.startswith("//"), proto.lstrip().splitlines())
    paragraphs = "\n".join(line.lstrip("/ ") for line in comment).split("\n\n")
    blocks = re.findall(
        r"^((?://.*\n)*(?:message|enum) (\w+) \{(?:.*\}$|(?s:.*?)^\}))", proto, re.M
    )
    with tempfile.TemporaryDirectory() as scratch:
        starter = write_starter(Path(scratch), "python", game).read_text(encoding="utf-8")
    messages = {name: text for text, name in blocks}
    return Primer([*filter(None, paragraphs)], options(game), messages, starter)


def option_value(rules: Any, option: Option) -> str:
    """As `--rule` would spell it."""
    value = getattr(rules, option.name)
    if enum := rules.DESCRIPTOR.fields_by_name[option.name].enum_type:
        return option.choices[int(enum.values_by_number[value].index)]
    return ("off", "on")[value] if isinstance(value, bool) else str(value)
