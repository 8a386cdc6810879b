"""A game's options as text: read from `--rule`, and explained from the .proto file's comments."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from referee.errors import Refused
from referee.games.game import Game
from referee.spelling import plain, suggestion

_SWITCH = {
    **dict.fromkeys(("on", "yes", "true", "y", "1"), True),
    **dict.fromkeys(("off", "no", "false", "n", "0"), False),
}
_COMMENTED_FIELD = re.compile(r"((?:^[ \t]*//.*\n)+)[\w. \t]+ (\w+)\s*=", re.MULTILINE)


@dataclass(frozen=True)
class Option:
    name: str
    default: str
    choices: tuple[str, ...]
    meaning: str


def options(game: Game) -> list[Option]:
    source = game.proto.read_text(encoding="utf-8-sig")
    body = "".join(re.findall(r"^message Rules \{.*?^\}", source, re.MULTILINE | re.DOTALL))
    meanings = {
        name: " ".join(comment.replace("//", " ").split())
        for comment, name in _COMMENTED_FIELD.findall(body)
    }
    defaults = game.rules()
    return [
        Option(
            field.name, _show(defaults, field), tuple(_choices(field)), meanings.get(field.name, "")
        )
        for field in defaults.DESCRIPTOR.fields
    ]


def read_rules(game: Game, texts: Iterable[str]) -> bytes:
    """The serialized Rules that `NAME[=VALUE]` texts ask for."""
    fields = {plain(field.name): field for field in game.messages.Rules.DESCRIPTOR.fields}
    chosen: dict[str, Any] = {}
    for text in texts:
        name, _, written = text.partition("=")
        field = fields.get(plain(name))
        if field is None:
            names = [field.name for field in fields.values()]
            raise Refused(f"{game.name} has no option {name!r}. {suggestion(name, names)}")
        value = _read(game, field, written.strip() if "=" in text else None)
        if chosen.setdefault(field.name, value) != value:
            raise Refused(f"{field.name} is given two values. Keep one.")
    try:
        return game.rules(**chosen).SerializeToString(deterministic=True)  # type: ignore[no-any-return]
    except ValueError as error:
        raise Refused(f"Those rules cannot be played: {error}.") from None


def title(game: Game, rules: bytes) -> str:
    """The game's name, and the options that are not its defaults."""
    texts = show_rules(game, rules)
    return f"{game.name} ({', '.join(texts)})" if texts else game.name


def show_rules(game: Game, rules: bytes) -> list[str]:
    """The shortest `--rule` texts that give `rules`."""
    chosen = game.messages.Rules.FromString(rules)
    defaults = game.rules()
    texts = {
        field.name: f"{field.name}={_show(chosen, field)}".removesuffix("=on")
        for field in chosen.DESCRIPTOR.fields
        if _show(chosen, field) != _show(defaults, field)
    }
    for name in reversed(list(texts)):  # One option's default may follow from another.
        others = [text for other, text in texts.items() if other != name]
        with suppress(Refused):
            if read_rules(game, others) == rules:
                del texts[name]
    return list(texts.values())


def _choices(field: FieldDescriptor) -> dict[str, int]:
    """An enum's values without the enum's name. Leaving it unspecified is "off"."""
    values = field.enum_type.values if field.enum_type else []
    prefix = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", field.enum_type.name) if field.enum_type else ""
    names = [value.name.lower().removeprefix(f"{prefix.lower()}_") for value in values]
    return {
        "off" if name == "unspecified" else name: value.number
        for name, value in zip(names, values, strict=True)
    }


def _show(rules: Any, field: FieldDescriptor) -> str:
    value = getattr(rules, field.name)
    if isinstance(value, bool):
        return "on" if value else "off"
    return next((name for name, number in _choices(field).items() if number == value), str(value))


def _read(game: Game, field: FieldDescriptor, text: str | None) -> Any:
    if field.type == field.TYPE_BOOL:
        if text is None or text.casefold() in _SWITCH:
            return text is None or _SWITCH[text.casefold()]
        raise Refused(f"{field.name} is on or off, not {text!r}.")
    if choices := _choices(field):
        spelt = {plain(name): number for name, number in choices.items()}
        word = "off" if _SWITCH.get(plain(text or "")) is False else plain(text or "")
        if word in spelt:
            return spelt[word]
        raise Refused(
            f"{field.name} needs one of {', '.join(choices)}, as in {field.name}={[*choices][-1]}."
        )
    kind = type(field.default_value)
    try:
        if text is None:
            raise ValueError
        value = kind(text)
        game.messages.Rules(**{field.name: value})
    except ValueError:
        wanted = {int: "a whole number in range", float: "a number"}.get(kind, "a value")
        given = "" if text is None else f", not {text!r}"
        raise Refused(
            f"{field.name} needs {wanted}{given}. `facedown rules` lists the options."
        ) from None
    return value
