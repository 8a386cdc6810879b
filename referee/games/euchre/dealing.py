"""Between a shuffled deck and the Chance message that records it.

The two games of a duplicate need each deal at about the same time, so recent ones are remembered.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from facedown.euchre import Chance
from facedown.euchre.engine import CODE_OF_NAME, NAMES
from referee.games.luck import Luck
from referee.games.state import Illegal

_REMEMBERED = 4096


def deal(dealer: int, names: Sequence[str]) -> Chance:
    """Give five of the named cards to each seat in turn, and leave the rest as the kitty."""
    write = " ".join
    hands = write(names[:5]), write(names[5:10]), write(names[10:15]), write(names[15:20])
    return Chance(dealer=dealer, hands=hands, kitty=write(names[20:]))


@lru_cache(maxsize=_REMEMBERED)
def shuffle_and_deal(key: bytes, deck: bytes, dealer: int, moves: int, redeals: int) -> bytes:
    """The cards depend on how often the deal has moved, and on the redeals since."""
    names = Luck(key).shuffled(_names(deck), f"hand {moves}, redeal {redeals}")
    return deal(dealer, names).SerializeToString()


@cache
def _names(deck: bytes) -> list[str]:
    return [NAMES[card] for card in deck]


@lru_cache(maxsize=_REMEMBERED)
def dealt(step: bytes, deck: bytes) -> tuple[int, tuple[bytes, ...], bytes, Chance | None]:
    """The dealer, each seat's cards in order, and the kitty from the upcard down.

    Last comes the whole message, if it joins a game part way.
    """
    chance, code = Chance.FromString(step), CODE_OF_NAME.__getitem__
    try:
        hands = tuple([bytes(sorted(map(code, hand.split()))) for hand in chance.hands[:]])
        kitty = bytes(map(code, chance.kitty.split()))
    except KeyError as error:
        raise Illegal(f"{error} is not a card") from None
    everything = b"".join(hands) + kitty
    if len(everything) != len(deck) or deck.translate(None, everything):
        raise Illegal(f"a deal must hold each of the deck's {len(deck)} cards once")
    if [*map(len, hands)] != [5, 5, 5, 5]:
        raise Illegal("each of the four seats must be dealt five cards")
    return chance.dealer, hands, kitty, chance if chance.score or chance.single_hand else None
