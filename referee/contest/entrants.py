"""The people who may upload bots. A ladder keeps only the hashes of their tokens."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable

from referee.errors import Refused
from referee.ladder.store import entrants as stored
from referee.ladder.store.entrants import Entrant, all_entrants
from referee.ladder.store.ladder import Ladder
from referee.spelling import plain, suggestion

ORGANISER = "organiser"
"""The entrant for whom `facedown serve` prints a link."""

_LONGEST_NAME = 48


def entrant_name(text: str, *, organises: bool = False) -> str:
    name = _tidy(text)
    if not (plain(name) and name.isprintable() and len(name) <= _LONGEST_NAME):
        raise Refused(
            f"An entrant's name needs 1 to {_LONGEST_NAME} printable characters, with a letter "
            "or digit among them."
        )
    if name.casefold() == ORGANISER and not organises:
        raise Refused(f"The name {name} is your own, as organiser. Give the entrant another.")
    return name


def invite(ladder: Ladder, name: str, *, organises: bool = False) -> tuple[Entrant, str]:
    """The entrant and a new token, which replaces any that they had. An organiser stays one."""
    name, token = entrant_name(name, organises=organises), _secret()
    with ladder.writing():
        known = named(ladder, name) or Entrant(name, organises)
        entrant = Entrant(known.name, organises or (known.organises and not known.revoked))
        stored.put_entrant(ladder.db, entrant, _hash(token))
    return entrant, token


def invite_new(ladder: Ladder, names: Iterable[str]) -> dict[str, str]:
    """A token for each who is not yet an entrant, all or none. The others keep theirs."""
    tokens = {}
    with ladder.writing():
        known = {entrant.name.casefold() for entrant in all_entrants(ladder.db)}
        for name in map(entrant_name, names):
            if name.casefold() not in known:
                known.add(name.casefold())
                tokens[name] = _secret()
                stored.put_entrant(ladder.db, Entrant(name, False), _hash(tokens[name]))
    return tokens


def revoke(ladder: Ladder, name: str) -> Entrant:
    """End an entrant's token, and with it any role. Their bot plays on until it is removed."""
    with ladder.writing():
        entrant = named(ladder, name)
        if entrant is None:
            names = [each.name for each in all_entrants(ladder.db)]
            raise Refused(f"There is no entrant called {name!r}. {suggestion(name, names)}")
        stored.put_entrant(ladder.db, entrant, None)
    return Entrant(entrant.name, entrant.organises, revoked=True)


def bearer(ladder: Ladder, token: str) -> Entrant | None:
    return stored.with_token(ladder.db, _hash(token))


def sign_in(ladder: Ladder, token: str) -> str:
    """A cookie that stands for `token` until either is ended. So a browser never keeps a token."""
    stored.add_session(ladder.db, _hash(cookie := _secret()), _hash(token))
    return cookie


def signed_in(ladder: Ladder, cookie: str) -> Entrant | None:
    return stored.with_cookie(ladder.db, _hash(cookie))


def sign_out(ladder: Ladder, cookie: str) -> None:
    stored.end_session(ladder.db, _hash(cookie))


def named(ladder: Ladder, name: str) -> Entrant | None:
    wanted = _tidy(name).casefold()
    return next((each for each in all_entrants(ladder.db) if each.name.casefold() == wanted), None)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _secret() -> str:
    return secrets.token_hex(20)


def _hash(token: str) -> bytes:
    """A token or a cookie is 160 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(token.strip().encode(errors="replace")).digest()
