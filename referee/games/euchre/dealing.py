"""Between a shuffled deck and the Chance message that records it."""

from collections.abc import Iterable, Sequence

from facedown.euchre import Chance
from facedown.euchre.engine import CODE_OF_NAME, NAMES
from referee.games.state import Illegal


def deal(dealer: int, names: Sequence[str]) -> Chance:
    """Give five of the named cards to each seat in turn, and leave the rest as the kitty."""
    write = " ".join
    hands = write(names[:5]), write(names[5:10]), write(names[10:15]), write(names[15:20])
    return Chance(dealer=dealer, hands=hands, kitty=write(names[20:]))


def names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]


def dealt(chance: Chance, deck: bytes) -> tuple[list[bytes], bytes]:
    """Each seat's cards in order, and the kitty from the upcard down."""
    code = CODE_OF_NAME.__getitem__
    try:
        hands = [bytes(sorted(map(code, hand.split()))) for hand in chance.hands]
        kitty = bytes(map(code, chance.kitty.split()))
    except KeyError as error:
        raise Illegal(f"{error} is not a card") from None
    everything = b"".join(hands) + kitty
    if len(everything) != len(deck) or deck.translate(None, everything):
        raise Illegal(f"a deal must hold each of the deck's {len(deck)} cards once")
    if [*map(len, hands)] != [5, 5, 5, 5]:
        raise Illegal("each of the four seats must be dealt five cards")
    return hands, kitty
