"""Working out who was dealt what from the cards that they went on to play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from facedown.euchre import Chance, Rules, engine, text
from facedown.euchre.engine import CARDS, NAMES, SEATS, TRICKS
from facedown.euchre.texts import SEAT_NAMES
from referee.games.euchre import dealing
from referee.games.euchre.egn.account import Account
from referee.games.state import Illegal

_HAND = 5


class Played(NamedTuple):
    seat: int
    card: int
    led: int


def seat_name(seat: int) -> str:
    return f"{SEAT_NAMES[seat]} (seat {seat})"


def card_name(card: int) -> str:
    return f"{text(CARDS[card])} ({NAMES[card]})"


def plays(account: Account, rules: Rules) -> Iterator[Played]:
    """The notation lists a trick's cards. Who played each follows from who took the last."""
    if not account.tricks:
        return
    leader = engine.first_leader(rules, account.dealer, account.maker, account.sitting_out)
    if account.leader not in (None, leader):
        raise Illegal(
            f"its initialLead is seat {account.leader}, and it is for {seat_name(leader)} to lead"
        )
    for number, trick in enumerate(account.tricks, start=1):
        order = engine.rounds(account.sitting_out)[leader]
        is_cut_short = len(trick) < len(order) and number < len(account.tricks)
        if is_cut_short or len(trick) > len(order) or number > TRICKS:
            raise Illegal(
                f"trick {number} has {len(trick)} cards, and {len(order)} seats play five tricks"
            )
        for seat, card in zip(order, trick, strict=False):
            yield Played(seat, card, trick[0])
        leader = order[engine.winner(trick, account.trump)]


def reconstruct(account: Account, played: Sequence[Played], rules: Rules) -> tuple[Chance, int]:
    """A deal that fits the account, with its guesses marked, and the dealer's discard."""
    dealer, upcard = account.dealer, account.upcard
    hands = _known_hands(account, played)
    voids = [
        {
            engine.SUIT[account.trump][led]
            for by, card, led in played
            if by == seat and _is_off_suit(card, led, account.trump)
        }
        for seat in range(SEATS)
    ]
    dealers_plays = [card for seat, card, _ in played if seat == dealer]
    kitty = [card for card in account.kitty if card != account.discard]
    free = [
        card
        for card in engine.deck(rules)
        if card != upcard and card not in kitty and all(card not in hand for hand in hands)
    ]

    # The discard is known, or the only card left over, or else a guess.
    spare = [card for card in (*hands[dealer], upcard) if card not in dealers_plays]
    discard = account.discard
    unplayable = [card for card in spare if engine.SUIT[account.trump][card] in voids[dealer]]
    if discard is None and (unplayable or len(hands[dealer]) == _HAND):
        discard = (unplayable or spare)[0]
    is_unsure = (
        account.takes_upcard and account.discard is None and discard is not None and len(spare) > 1
    )

    gaps = [seat for seat, hand in enumerate(hands) for _ in range(_HAND - len(hand))]
    allowed = [
        [card for card in free if engine.SUIT[account.trump][card] not in voids[seat]]
        for seat in gaps
    ]
    if account.takes_upcard and discard is None:
        allowed[gaps.index(dealer)] = free  # It is discarded before it could have followed suit.
    guesses = _match(allowed)
    for seat, card in zip(gaps, guesses, strict=True):
        hands[seat].append(card)
        if seat == dealer and discard is None:
            discard = card
    assert discard is not None

    rest = [card for card in free if card not in guesses]
    cards = [*(card for hand in hands for card in hand), upcard, *kitty, *rest]
    chance = dealing.deal(dealer, [NAMES[card] for card in cards])
    chance.guessed = " ".join(NAMES[card] for card in (*free, *spare * is_unsure) if card != upcard)
    return chance, discard


def _is_off_suit(card: int, led: int, trump: int) -> bool:
    return engine.SUIT[trump][card] != engine.SUIT[trump][led]


def _known_hands(account: Account, played: Sequence[Played]) -> list[list[int]]:
    """What each seat was certainly dealt. A card that turns up in two places is refused."""
    upcard, dealer = account.upcard, account.dealer
    hands: list[list[int]] = [[] for _ in range(SEATS)]
    gone = {card: "is in the kitty" for card in account.kitty if card != account.discard}

    def claim(seat: int, card: int, verb: str) -> None:
        deed = f"{seat_name(seat)} {verb} {card_name(card)}"
        if card in gone:
            raise Illegal(f"{deed}, which {gone[card]}")
        if card == upcard:
            if not (account.takes_upcard and seat == dealer and verb != "is dealt"):
                raise Illegal(f"{deed}, which is the upcard")
        elif card not in hands[seat]:
            for other, hand in enumerate(hands):
                if card in hand:
                    raise Illegal(f"{deed}, which {seat_name(other)} holds")
            if len(hands[seat]) == _HAND:
                raise Illegal(f"{deed}, which is not one of its five cards")
            hands[seat].append(card)

    for seat, hand in enumerate(account.hands):
        for card in hand:
            claim(seat, card, "is dealt")
    if account.discard is not None:
        claim(dealer, account.discard, "discards")
        gone[account.discard] = "was discarded"
    for seat, card, _ in played:
        claim(seat, card, "plays")
        gone[card] = "has been played"
    return hands


def _match(allowed: Sequence[Sequence[int]]) -> list[int]:
    """A different card for each gap, from those that it allows, found by augmenting paths."""
    gap_of: dict[int, int] = {}

    def fill(gap: int, tried: set[int]) -> bool:
        for card in allowed[gap]:
            if card not in tried:
                tried.add(card)
                if card not in gap_of or fill(gap_of[card], tried):
                    gap_of[card] = gap
                    return True
        return False

    if not all(fill(gap, set()) for gap in range(len(allowed))):
        raise Illegal("no deal of the remaining cards lets every seat follow suit as it did")
    return sorted(gap_of, key=gap_of.__getitem__)
