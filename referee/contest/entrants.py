"""The people who may upload bots. A ladder keeps only the hashes of their tokens."""

import hashlib
import secrets
import unicodedata
from dataclasses import dataclass

from referee.errors import Refused
from referee.ladder.roster import Bot, Source
from referee.ladder.store.ladder import Ladder
from referee.spelling import plain, suggestion

ORGANISER = "organiser"
"""The entrant for whom `facedown serve` prints a link."""
UPLOADED_BY = "entrant "
"""An upload's origin is this and its entrant's name."""

_LONGEST_NAME = 48


@dataclass(frozen=True)
class Entrant:
    name: str
    organises: bool
    revoked: bool = False

    def may_inspect(self, bot: Bot) -> bool:
        """Whether they may see its source, output, tracebacks and notes."""
        return self.organises or owner(bot) == self.name


def owner(bot: Bot) -> str | None:
    """The entrant who uploaded it, if one did."""
    return bot.origin.removeprefix(UPLOADED_BY) if bot.source is Source.UPLOAD else None


def entrants(ladder: Ladder) -> list[Entrant]:
    rows = ladder.db.execute("SELECT name, organises, token_hash FROM entrants ORDER BY name")
    return [Entrant(name, bool(organises), hashed is None) for name, organises, hashed in rows]


def invite(ladder: Ladder, name: str, *, organises: bool = False) -> tuple[Entrant, str]:
    """The entrant and a new token, which replaces any that they had."""
    name, token = _tidy(name), secrets.token_hex(20)
    if not (plain(name) and name.isprintable() and len(name) <= _LONGEST_NAME):
        raise Refused(
            f"An entrant's name needs 1 to {_LONGEST_NAME} printable characters, with a letter "
            "or digit among them."
        )
    with ladder.writing():
        known = named(ladder, name)
        entrant = Entrant(known.name if known else name, organises)
        ladder.db.execute(
            "INSERT OR REPLACE INTO entrants VALUES (?, ?, ?)",
            (entrant.name, _hash(token), organises),
        )
    return entrant, token


def revoke(ladder: Ladder, name: str) -> Entrant:
    """End an entrant's token. Their bot plays on until it is removed."""
    with ladder.writing():
        entrant = named(ladder, name)
        if entrant is None:
            names = [each.name for each in entrants(ladder)]
            raise Refused(f"There is no entrant called {name!r}. {suggestion(name, names)}")
        ladder.db.execute("UPDATE entrants SET token_hash = NULL WHERE name = ?", (entrant.name,))
    return Entrant(entrant.name, entrant.organises, revoked=True)


def bearer(ladder: Ladder, token: str) -> Entrant | None:
    row = ladder.db.execute(
        "SELECT name, organises FROM entrants WHERE token_hash = ?", (_hash(token),)
    ).fetchone()
    return Entrant(row[0], bool(row[1])) if row else None


def named(ladder: Ladder, name: str) -> Entrant | None:
    wanted = _tidy(name).casefold()
    return next((each for each in entrants(ladder) if each.name.casefold() == wanted), None)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _hash(token: str) -> bytes:
    """A token is 160 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(token.strip().encode(errors="replace")).digest()
