"""How a game is put into words for people."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from google.protobuf import text_format

from facedown.ranges import amounts, legal_ranges
from referee.games.state import CHANCE

_FEW_MOVES = 3


@dataclass(frozen=True)
class Moment:
    """One step of a game, and what the watched seats knew just after it.

    It holds nothing that none of those seats may know, so whatever is told from it is safe to
    show to them.
    """

    number: int
    """The step's number, from 1."""
    mover: int
    step: Any | None
    """The Move or Chance, or None if it was not a watched seat's own."""
    views: Mapping[int, Any]
    before: Any
    """One watched seat's view just before the step."""
    note: str = ""

    @property
    def view(self) -> Any:
        """Any one of the views, to read what is public."""
        return next(iter(self.views.values()))


class Teller:
    """Tells any game from its messages. A game may subclass this to use its own words."""

    picture: Path | None = None
    """A script that draws the table on a replay's page. See docs/pictures.md."""

    def seat(self, seat: int) -> str:
        return f"Seat {seat}"

    def text(self, message: Any) -> str:
        """A move, or a view without its legal moves."""
        shown = type(message)()
        shown.CopyFrom(message)
        _clear_legal_moves(shown)
        words = text_format.MessageToString(
            shown, as_one_line=True, as_utf8=True, use_short_repeated_primitives=True
        )
        # Zero values are not written, and a move may consist of nothing else.
        return words or " ".join(f"{field.name}: 0" for field in message.DESCRIPTOR.fields[:1])

    def range_text(self, moves: Any) -> str:
        """One of a view's `legal_ranges`."""
        return f"{self.text(moves.least)} to {amounts(moves)[-1]}"

    def legal_texts(self, view: Any) -> list[str]:
        """A view's listed moves, and then its ranges."""
        return [*map(self.text, view.legal_moves), *map(self.range_text, legal_ranges(view))]

    def decision(self, view: Any, played: Any, advised: Any) -> str:
        """The kind of decision at which a bot and its mentor parted. `review` adds costs by it."""
        names = played.DESCRIPTOR.fields_by_name
        differing = [name for name in names if getattr(played, name) != getattr(advised, name)]
        if len(view.legal_moves) > _FEW_MOVES or legal_ranges(view):
            return f"choices of {' and '.join(differing)}"
        return f"{self.text(played)}, in place of {self.text(advised)}"

    def hide_guesses(self, chance: Any, message: Any) -> None:
        """Blank out, in a view or a step, whatever `chance` says was only guessed on import."""

    def caption(self, moment: Moment) -> str:
        """One line that says what happened at a step."""
        mover = "Chance" if moment.mover == CHANCE else self.seat(moment.mover)
        if moment.step is not None:
            return f"{mover}: {self.text(moment.step)}"
        news = type(moment.view)()
        news.CopyFrom(moment.view)
        for field, value in moment.before.ListFields():
            if getattr(news, field.name) == value:
                news.ClearField(field.name)
        _clear_legal_moves(news)
        return f"{mover} moves. {self.text(news)}" if news.ListFields() else f"{mover} moves."

    def story(self, moments: Sequence[Moment]) -> Iterator[str]:
        """The lines that tell one hand."""
        for moment in moments:
            yield self.line(moment.number, self.caption(moment))
            yield from self.notes([moment])

    def line(self, number: int | str, words: str) -> str:
        return f"{number:>5}  {words}"

    def notes(self, moments: Sequence[Moment]) -> Iterator[str]:
        for moment in moments:
            if moment.note:
                note = " ".join(moment.note.split())
                yield self.line(
                    "", f"  {self.seat(moment.mover)} at step {moment.number}: “{note}”"
                )


def _clear_legal_moves(message: Any) -> None:
    for name in ("legal_moves", "legal_ranges"):
        if hasattr(message, name):
            message.ClearField(name)
