"""How a deal came out, written short enough to tally.

Each game is a word, with a character for each of the pairing's bots in their sorted order: the
bot's place, or F if it forfeited. "12 21" is a split duplicate, and "12 1F" went to the first bot.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Literal

from facedown.v1.record_pb2 import Record
from ratings import Meeting

FORFEIT = "F"
Result = Literal["won", "lost", "drawn"]


def places(bots: Sequence[str], records: Sequence[Record]) -> str:
    words = []
    for record in records:
        seats, by_side = record.seats[:], record.places[:]
        word = [str(by_side[seats.index(bot) % len(by_side)]) for bot in bots]
        if record.HasField("forfeit"):
            word[bots.index(seats[record.forfeit.seat])] = FORFEIT
        words.append("".join(word))
    return " ".join(words)


def result(word: str, bot: int) -> Result:
    """Only a sole first place is a win."""
    return "lost" if word[bot] != "1" else "won" if word.count("1") == 1 else "drawn"


@lru_cache(maxsize=4096)
def meetings(places: str) -> tuple[Meeting, ...]:
    """Each pair's score over the deal. A forfeit compares only its bot with the others."""
    words = places.split()
    met = []
    for first, second in combinations(range(len(words[0])), 2):
        pairs = [(word[first], word[second]) for word in words]
        compared = [
            pair
            for pair, word in zip(pairs, words, strict=True)
            if FORFEIT in pair or FORFEIT not in word
        ]
        # Digits sort before F, as better places do.
        score = sum(0.5 if ours == theirs else ours < theirs for ours, theirs in compared)
        if compared:
            met.append(Meeting(first, second, score, len(compared)))
    return tuple(met)
