"""A game as one page that needs no network.

Everything that the page says of play comes from Moments, so a page written for one seat holds
nothing that the seat did not know.
"""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from facedown.v1.record_pb2 import Record
from referee.escaping import for_terminal
from referee.games import load_game
from referee.games.options import title
from referee.replay import fold
from referee.replay.page_views import packed, schema
from referee.replay.story import check_seat, forfeit_message
from referee.replay.summary import result_text, side_names

VIEWER = Path(__file__).with_name("viewer")
_SCRIPTS = ("unpacking", "board", "level", "viewer")


class Inline(NamedTuple):
    """A script or a style sheet of ours, and the hash by which the page's policy allows it."""

    text: str
    hash: str


def replay_page(
    record: Record,
    deal: Sequence[Record],
    seat: int | None = None,
    *,
    home: str | None = None,
    step: int | None = None,
) -> str:
    """The page for `record`, beside any duplicates in its `deal`, or alone as `seat` knew it.

    `home` is the address of a link back, and `step` is where it opens.
    """
    check_seat(record, seat)
    game = load_game(record.game)
    is_alone = seat is not None or record.independent
    duplicates = [] if is_alone else [other for other in deal if other.id != record.id]
    watched = range(len(record.seats)) if seat is None else [seat]
    seat_names = [game.teller.seat(each) for each in range(len(record.seats))]
    lucks: dict[bytes, int] = {}
    picture = game.teller.picture or VIEWER / "fields.js"
    beside = picture.parent.glob
    return _template().render(
        id=for_terminal(record.id),
        rules=title(game, record.rules),
        home=home,
        seat=seat,
        seat_names=seat_names,
        has_duplicate=bool(duplicates),
        replay={
            "seat": seat,
            "step": step,
            "seatNames": seat_names,
            "watched": list(watched),
            "schema": schema(game.messages.View.DESCRIPTOR),
            "games": [_game(each, seat, lucks) for each in (record, *duplicates)],
        },
        style=_inline(VIEWER / "base.css", VIEWER / "viewer.css", *beside(f"{picture.stem}.css")),
        elements=_inline(VIEWER / "elements.js"),
        picture=_inline(*sorted(beside(f"{picture.stem}.*.js")), picture),
        viewer=_inline(*(VIEWER / f"{name}.js" for name in _SCRIPTS)),
    )


def _game(record: Record, seat: int | None, lucks: dict[bytes, int]) -> dict[str, Any]:
    """One game for the script. Hands that open with the same step get the same `luck`."""
    caption = load_game(record.game).teller.caption
    hands = fold.hands(record, seat)
    moments = [moment for hand in hands for moment in hand]
    captions = [caption(moment) for moment in moments]
    own_captions = {
        each: {
            moment.number: for_terminal(words)
            for hand in fold.known_to(each, record, hands)
            for moment in hand
            if (words := caption(moment)) != captions[moment.number - 1]
        }
        for each in range(len(record.seats) if seat is None else 0)
    }
    return {
        "id": for_terminal(record.id),
        "bots": [for_terminal(bot) for bot in record.seats],
        "sides": [for_terminal(side) for side in side_names(record)],
        "hands": [
            {
                "first": hand[0].number,
                "last": hand[-1].number,
                "luck": lucks.setdefault(record.steps[hand[0].number - 1], len(lucks)),
            }
            for hand in hands
        ],
        "movers": [moment.mover for moment in moments],
        "captions": [for_terminal(words) for words in captions],
        "ownCaptions": own_captions,
        "notes": {moment.number: for_terminal(moment.note) for moment in moments if moment.note},
        "views": packed(view for moment in moments for view in moment.views.values()),
        "result": for_terminal(result_text(record)),
        "forfeits": [
            {
                "seat": forfeit.seat,
                "step": forfeit.step + 1 if forfeit.HasField("step") else None,
                "message": for_terminal(forfeit_message(forfeit, seat)),
            }
            for forfeit in record.forfeits
        ],
    }


@cache
def _inline(*paths: Path) -> Inline:
    text = "\n".join(path.read_text(encoding="utf-8-sig") for path in paths)
    return Inline(text, f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'")


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return jinja.from_string((VIEWER / "page.html").read_text(encoding="utf-8"))
