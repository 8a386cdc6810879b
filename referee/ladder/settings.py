"""What a ladder remembers of how it is played."""

import hashlib
import math
import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from referee.bots.run.limits import Limits
from referee.errors import Refused
from referee.games import DEFAULT_GAME, Game, load_game
from referee.games.options import read_rules, title
from referee.sizes import MIB, read_size, show_size
from referee.spelling import suggestion

DEFAULT_GAMES = 400
_MOST_GAMES = 10**8
_TIMES = (0.01, 3600)
_MEMORIES = (64 * MIB, 1 << 42)

Dealing = Literal["duplicate", "independent"]


@dataclass(frozen=True)
class Settings:
    game_name: str
    rules: bytes
    key: bytes
    """The secret that every deal derives from."""
    seeded: bool = False
    move_time: float = Limits.move_time
    memory: int = Limits.memory
    games: int = DEFAULT_GAMES
    """Per pairing."""
    trusts: bool = False
    """Whether local bots may run on a machine that has no sandbox."""
    dealing: Dealing | None = None
    """Unless it was chosen, it follows from whose bots the ladder has."""
    partner: str = ""
    """The bundled bot that partners every side, if one does."""
    game_time: float = Limits.game_time
    start_time: float = Limits.start_time

    @cached_property
    def game(self) -> Game:
        return load_game(self.game_name)

    @cached_property
    def settled_rules(self) -> Any:
        return self.game.messages.Rules.FromString(self.rules)

    @cached_property
    def seats(self) -> int:
        return self.game.restart(self.rules).state.seats

    @cached_property
    def sides(self) -> int:
        return self.game.restart(self.rules).state.sides

    @property
    def deals(self) -> int:
        return math.ceil(self.games / self.sides)

    @property
    def limits(self) -> Limits:
        return Limits(self.move_time, self.memory, self.game_time, self.start_time)

    @property
    def title(self) -> str:
        return title(self.game, self.rules)

    def games_against(self, rivals: int) -> int:
        """How many games a bot is due in a field with so many others."""
        return max(math.comb(rivals, self.sides - 1), 1) * self.deals * self.sides


@dataclass(frozen=True, kw_only=True)
class RequestedSettings:
    """The settings that a command asked for. Whatever is unset is the ladder's, or the default."""

    game: str | None = None
    rules: Sequence[str] = ()
    seed: str | None = None
    move_time: float | None = None
    game_time: float | None = None
    start_time: float | None = None
    memory: str | None = None
    games: int | None = None
    dealing: Dealing | None = None
    partner: str | None = None
    trust: bool = False
    parameters: Sequence[str] = ()
    """Each NAME=VALUE, for the first bot that is named."""
    is_contest: bool = False
    """A new ladder then has a game time unless it is asked not to."""

    def for_new_ladder(self) -> Settings:
        game = load_game(self.game or DEFAULT_GAME)
        game_time = game.game_time * self.is_contest if self.game_time is None else self.game_time
        defaults = Settings(
            game.name,
            read_rules(game, ()),
            secrets.token_bytes(32),
            game_time=game_time,
            move_time=0 if game_time else Limits.move_time,
        )
        return self._applied_to(defaults)

    def for_ladder(self, stored: Settings, folder: Path) -> Settings:
        """A ladder's games must be comparable, so whatever would change them is refused."""
        if self.game is not None and load_game(self.game).name != stored.game_name:
            difference = f"plays {stored.game_name}"
        elif (wanted := self._applied_to(stored)).rules != stored.rules:
            difference = f"plays {stored.title}, and those rules differ"
        elif wanted.key != stored.key:
            difference = "has another seed" if stored.seeded else "was made without a seed"
        elif wanted.partner != stored.partner:
            difference = f"has {stored.partner or 'no bundled bot'} as every side's partner"
        elif wanted.memory != stored.memory:
            difference = f"allows {show_size(stored.memory)} of memory"
        elif (wanted.move_time, wanted.game_time) != (stored.move_time, stored.game_time):
            difference = f"allows {stored.limits.time_text}"
        else:
            return wanted
        raise Refused(f"The ladder in {folder} {difference}. Start another with --dir.")

    def _applied_to(self, settings: Settings) -> Settings:
        given: dict[str, Any] = {
            "rules": read_rules(settings.game, self.rules) if self.rules else None,
            "key": None if self.seed is None else hashlib.sha256(os.fsencode(self.seed)).digest(),
            "seeded": settings.seeded or self.seed is not None,
            "move_time": self.move_time,
            "game_time": self.game_time,
            "start_time": self.start_time,
            "memory": None if self.memory is None else read_size(self.memory),
            "games": self.games,
            "dealing": self.dealing,
            "partner": self.partner and self.partner.casefold(),
            "trusts": settings.trusts or self.trust,
        }
        wanted = replace(settings, **{key: new for key, new in given.items() if new is not None})
        check_games(wanted.games)
        _check_limits(wanted)
        if self.partner:
            _check_partner(wanted)
        return wanted


def check_games(games: int) -> None:
    if not 1 <= games <= _MOST_GAMES:
        raise Refused(f"--games must be from 1 to {_MOST_GAMES:,}.")


def _check_limits(settings: Settings) -> None:
    for option, seconds, may_be_off in (
        ("--game-time", settings.game_time, True),
        ("--move-time", settings.move_time, bool(settings.game_time)),
        ("--start-time", settings.start_time, False),
    ):
        if not (_TIMES[0] <= seconds <= _TIMES[1] or (may_be_off and seconds == 0)):
            off = ", or 0 for no limit" * may_be_off
            raise Refused(f"{option} must be from {_TIMES[0]} to {_TIMES[1]} seconds{off}.")
    if not _MEMORIES[0] <= settings.memory <= _MEMORIES[1]:
        least, most = map(show_size, _MEMORIES)
        raise Refused(f"--memory must be from {least} to {most}, with its unit, as in 512M.")


def _check_partner(settings: Settings) -> None:
    if settings.seats == settings.sides:
        raise Refused(f"A game of {settings.title} has no partners. Leave out --partner.")
    if settings.partner not in (bundled := settings.game.bundled_bots):
        raise Refused(f"--partner must be a bundled bot. {suggestion(settings.partner, bundled)}")
