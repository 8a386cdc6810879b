"""What a ladder remembers of how it is played."""

import hashlib
import math
import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from referee.bots.run.limits import Limits
from referee.errors import Refused
from referee.games import DEFAULT_GAME, Game, load_game
from referee.games.options import read_rules, title
from referee.sizes import MIB, read_size, show_size

DEFAULT_GAMES = 400
_MOST_GAMES = 10**8
_MOVE_TIMES = (0.01, 3600)
_MEMORIES = (64 * MIB, 1 << 42)


@dataclass(frozen=True)
class Settings:
    game_name: str
    rules: bytes
    key: bytes
    """The secret that every deal derives from."""
    seeded: bool
    move_time: float
    memory: int
    games: int
    """Per pairing."""
    trusts: bool = False
    """Whether local bots may run on a machine that has no sandbox."""

    @cached_property
    def game(self) -> Game:
        return load_game(self.game_name)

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
        return Limits(self.move_time, self.memory)

    @property
    def title(self) -> str:
        return title(self.game, self.rules)


@dataclass(frozen=True)
class RequestedSettings:
    """The settings that a command asked for. Whatever is unset is the ladder's, or the default."""

    game: str | None = None
    rules: Sequence[str] = ()
    seed: str | None = None
    move_time: float | None = None
    memory: str | None = None
    games: int | None = None
    trust: bool = False

    def for_new_ladder(self) -> Settings:
        game = load_game(self.game or DEFAULT_GAME)
        defaults = Settings(
            game.name,
            read_rules(game, ()),
            secrets.token_bytes(32),
            False,
            Limits.move_time,
            Limits.memory,
            DEFAULT_GAMES,
        )
        return self._applied_to(defaults)

    def for_ladder(self, stored: Settings, folder: Path) -> Settings:
        """A ladder's games must be comparable, so only their number and its trust can change."""
        if self.game is not None and load_game(self.game).name != stored.game_name:
            difference = f"plays {stored.game_name}"
        elif (wanted := self._applied_to(stored)).rules != stored.rules:
            difference = f"plays {stored.title}, and those rules differ"
        elif wanted.key != stored.key:
            difference = "has another seed" if stored.seeded else "was made without a seed"
        elif wanted.limits != stored.limits:
            difference = (
                f"allows {stored.move_time:g} s a move and {show_size(stored.memory)} of memory"
            )
        else:
            return wanted
        raise Refused(f"The ladder in {folder} {difference}. Start another with --dir.")

    def _applied_to(self, settings: Settings) -> Settings:
        memory = settings.memory if self.memory is None else read_size(self.memory)
        wanted = replace(
            settings,
            rules=read_rules(settings.game, self.rules) if self.rules else settings.rules,
            move_time=settings.move_time if self.move_time is None else self.move_time,
            memory=memory,
            games=settings.games if self.games is None else self.games,
            trusts=settings.trusts or self.trust,
        )
        if self.seed is not None:
            wanted = replace(
                wanted, key=hashlib.sha256(os.fsencode(self.seed)).digest(), seeded=True
            )
        check_games(wanted.games)
        if not _MOVE_TIMES[0] <= wanted.move_time <= _MOVE_TIMES[1]:
            raise Refused("--move-time must be from {} to {} seconds.".format(*_MOVE_TIMES))
        if not _MEMORIES[0] <= memory <= _MEMORIES[1]:
            raise Refused(
                "--memory must be from {} to {}, with its unit, as in 512M.".format(
                    *map(show_size, _MEMORIES)
                )
            )
        return wanted


def check_games(games: int) -> None:
    if not 1 <= games <= _MOST_GAMES:
        raise Refused(f"--games must be from 1 to {_MOST_GAMES:,}.")
