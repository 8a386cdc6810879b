"""The checks that every game must pass. Call `check_game` from your own tests."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from facedown import ranges
from referee.games.game import Game
from referee.games.luck import Luck
from referee.games.position import Position
from referee.games.state import CHANCE, NOBODY, Illegal

_WRONG_MOVES_TRIED = 3
_DISGUISES_TRIED = 12


class Nonconforming(AssertionError):
    """A game broke one of the promises that the referee relies on."""


def check_game(
    game: Game,
    *,
    games: int = 20,
    seed: int = 0,
    draw: Callable[[Position, Luck], Any] = Position.draw,
    choose: Callable[[Sequence[Any], Random], Any] = lambda moves, random: random.choice(moves),
    **options: Any,
) -> None:
    """Play seeded games under `options`, and raise Nonconforming at the first fault.

    It checks that games end; that every listed move is accepted, and amounts across each range,
    and that others are refused without changing the state; that the steps replay to the same
    outcome, within any `Scoring`; and that views leak nothing.

    Pass `draw` or `choose` to steer chance or the seats towards rare positions.
    """
    trial = _Trial(game, options, Random(seed))
    for number in range(games):
        try:
            steps = trial.play(Luck(f"{seed} {number}".encode()), draw, choose)
            trial.look_for_leaks(steps)
        except Nonconforming as fault:
            fault.add_note(f"in game {number} of seed {seed}, with options {options}")
            raise
    if not trial.disguises:
        raise Nonconforming("`disguise` never gave other, legal steps, so no leak could be found")


@dataclass
class _Trial:
    game: Game
    options: dict[str, Any]
    random: Random
    moves_seen: dict[bytes, Any] = field(default_factory=dict)
    disguises: int = 0

    def start(self) -> Position:
        return self.game.start(**self.options)

    def play(
        self,
        luck: Luck,
        draw: Callable[[Position, Luck], Any],
        choose: Callable[[Sequence[Any], Random], Any],
    ) -> list[Any]:
        position, steps = self.start(), list[Any]()
        while position.mover != NOBODY:
            if len(steps) == self.game.most_steps:
                raise Nonconforming(f"the game has not ended after {len(steps)} steps")
            if position.mover == CHANCE:
                steps.append(draw(position, luck))
            else:
                steps.append(choose(self.check_moves(position), self.random))
            position.apply(steps[-1])
        self.check_outcome(position, steps)
        return steps

    def check_moves(self, position: Position) -> list[Any]:
        """Return the legal moves that were tried."""
        before, view = _appearance(position), position.view(position.mover)
        if not view.legal_moves:
            raise Nonconforming(f"seat {position.mover} must move and has no legal move")
        if self.game.stand_in and not ranges.is_legal(self.game.stand_in(view), view):
            raise Nonconforming(f"`stand_in` makes an illegal move in this view:\n{view}")
        self.moves_seen.update((move.SerializeToString(), move) for move in view.legal_moves)
        inside, beyond = self.try_ranges(view)
        legal = [*view.legal_moves, *inside]
        for move in legal:
            try:
                position.copy().apply(move)
            except Illegal as error:
                raise Nonconforming(f"a listed move was refused ({error}):\n{move}") from None
        if _appearance(position) != before:
            raise Nonconforming("a move applied to a copy changed the original")

        seen = [self.game.messages.Move(), *self.moves_seen.values()]
        wrong = self.random.sample(seen, min(len(seen), _WRONG_MOVES_TRIED))
        for move in [*wrong, *beyond, _tampered(self.random.choice(legal), self.random)]:
            if ranges.is_legal(move, view):
                continue
            try:
                position.apply(move)
            except Illegal:
                if _appearance(position) != before:
                    raise Nonconforming(f"a refused move changed the state:\n{move}") from None
            else:
                raise Nonconforming(f"a move that is not listed was accepted:\n{move}")
        return legal

    def try_ranges(self, view: Any) -> tuple[list[Any], list[Any]]:
        """Moves at both ends of each range and within it, and moves just beyond its ends."""
        inside, beyond = [], []
        for each in ranges.legal_ranges(view):
            try:
                amounts = ranges.amounts(each)
            except ValueError as error:
                raise Nonconforming(f"a range is malformed ({error}):\n{each}") from None
            inside += [each.least, ranges.with_amount(each, self.random.choice(amounts)), each.most]
            for amount in (amounts.start - 1, amounts.stop):
                with suppress(ValueError):  # The field cannot hold it.
                    beyond.append(ranges.with_amount(each, amount))
        return inside, beyond

    def check_outcome(self, position: Position, steps: Sequence[Any]) -> None:
        outcome, sides = position.state.outcome(), position.state.sides
        if {len(outcome.score), len(outcome.places)} != {sides} or min(outcome.places) != 1:
            raise Nonconforming(f"{outcome} does not give each of {sides} sides a place from 1")
        scoring = self.game.scoring
        if scoring and -min(outcome.score) > scoring.most_lost(self.game.rules(**self.options)):
            raise Nonconforming(f"in {outcome}, a side loses more than `most_lost`")
        again = self.start()
        try:
            for step in steps:
                again.apply(step)
        except Illegal as error:
            raise Nonconforming(f"the steps do not replay: {error}") from None
        if again.outcome() != outcome:
            raise Nonconforming(f"the steps replay to {again.outcome()}, not to {outcome}")

    def look_for_leaks(self, steps: Sequence[Any]) -> None:
        rules, seats = self.game.rules(**self.options), self.start().state.seats
        for _ in range(_DISGUISES_TRIED):
            seat = self.random.randrange(seats)
            true = steps[: self.random.randint(1, len(steps))]
            other = self.game.disguise(rules, true, seat, self.random)
            try:
                seen = list(self.seen_by(seat, other))
            except Illegal:
                continue
            self.disguises += list(other) != true
            for step, (first, second) in enumerate(
                zip(self.seen_by(seat, true), seen, strict=True)
            ):
                if first != second:
                    read = self.game.messages.View.FromString
                    raise Nonconforming(
                        f"after step {step + 1}, seat {seat} can tell apart two games that differ "
                        f"only in what it may not know:\n{read(first[0])}\nagainst\n"
                        f"{read(second[0])}"
                    )

    def seen_by(self, seat: int, steps: Sequence[Any]) -> Iterator[tuple[bytes, bool, bool]]:
        position = self.start()
        for step in steps:
            position.apply(step)
            yield position.state.view(seat), position.mover == seat, position.state.hand_ended


def _appearance(position: Position) -> object:
    state = position.state
    return state.mover, [state.view(seat) for seat in range(state.seats)], state.outcome()


def _tampered(move: Any, random: Random) -> Any:
    """`move` with one number or switch changed, to try what no view ever lists."""
    changed = type(move)()
    changed.CopyFrom(move)
    part = changed
    while fields := [field for field in part.DESCRIPTOR.fields if not field.is_repeated]:
        name = random.choice(fields).name
        value = getattr(part, name)
        if isinstance(value, int):
            setattr(
                part, name, not value if isinstance(value, bool) else value + random.randint(1, 40)
            )
        if not hasattr(value, "DESCRIPTOR"):
            break
        part = value
    return changed
