"""A game's typed result, from its record."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from facedown.v1.record_pb2 import KIND_PLAY, Record
from ratings import DealResult, Finish, GameResult

Result = Literal["won", "lost", "drawn"]

# Few finishes differ, and one object for each is far quicker to send to the coordinator.
_finish = lru_cache(maxsize=4096)(Finish)


def deal_result(bots: tuple[str, ...], records: Sequence[Record]) -> DealResult:
    """`bots` are the pairing's."""
    return tuple([_game_result(bots, record) for record in records])


def result(game: GameResult, bot: int) -> Result:
    """Only a sole first place is a win."""
    ours = game[bot]
    if ours.place > 1:
        return "lost"
    return "drawn" if any(each.place == 1 and each.side != ours.side for each in game) else "won"


def has_forfeit(game: GameResult) -> bool:
    return any(finish.forfeited for finish in game)


def has_finished(game: GameResult, bot: int) -> bool:
    """Whether the bot played the game to its end."""
    ours = game[bot]
    return not ours.forfeited and (ours.played_place is not None or not has_forfeit(game))


@lru_cache(maxsize=4096)
def without_scores(deal: DealResult) -> DealResult:
    return tuple(tuple(finish._replace(score=0) for finish in game) for game in deal)


def _game_result(bots: tuple[str, ...], record: Record) -> GameResult:
    places, score, played = record.places[:], record.score[:], record.played_places[:]
    out = [forfeit.seat % len(places) for forfeit in record.forfeits]
    # A bot that plays itself in a single game is one bot of the pairing, and its forfeit counts.
    first = record.forfeits[0].seat if out and record.kind == KIND_PLAY else 0
    return tuple(
        [
            _finish(side, places[side], score[side], side in out, played[side] if played else None)
            for side in _sides(bots, tuple(record.seats), len(places), first)
        ]
    )


@lru_cache(maxsize=4096)
def _sides(bots: tuple[str, ...], seats: tuple[str, ...], sides: int, first: int) -> list[int]:
    """Each bot's side is that of its first seat, from `first`, that no copy of it has taken."""
    free = [*range(first, len(seats)), *range(first)]
    return [free.pop([seats[seat] for seat in free].index(bot)) % sides for bot in bots]
