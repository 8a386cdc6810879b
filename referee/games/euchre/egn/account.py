"""What a file says of one hand, with its notation taken off."""

from dataclasses import dataclass
from typing import Any

from facedown.euchre import RANK_JACK, Card, Rules, engine
from facedown.euchre.engine import BENNY, CODE_OF_NAME, SEATS
from referee.spelling import plain

SUIT_LETTERS = " cdhs"
_UNKNOWN = ("", "xx")


@dataclass(frozen=True)
class Account:
    dealer: int
    upcard: int
    passes: int
    trump: int
    """0 if nobody called."""
    alone: bool
    lone_defender: int | None
    discard: int | None
    hands: list[list[int]]
    """What is listed of the cards dealt to each seat."""
    kitty: list[int]
    tricks: list[list[int]]
    leader: int | None

    @property
    def maker(self) -> int:
        return (self.dealer + 1 + self.passes) % SEATS

    @property
    def takes_upcard(self) -> bool:
        return bool(self.trump) and self.passes < SEATS

    @property
    def sitting_out(self) -> tuple[int, ...]:
        loners = (self.maker if self.alone else None, self.lone_defender)
        return tuple((seat + 2) % SEATS for seat in loners if seat is not None)


def fields(thing: dict[str, Any]) -> dict[str, Any]:
    """Version 1.0 writes `player_cards` where later ones write `playerCards`."""
    return {plain(key): value for key, value in thing.items()}


def read_account(deal: Any, rules: Rules) -> Account:
    if isinstance(deal, str):
        raise ValueError("it is in the condensed form; expand it first")
    deal = fields(deal)
    start = fields(deal["initialstate"])
    phases = {plain(phase["type"]): phase for phase in map(fields, deal["phases"])}
    bidding, play = phases.pop("euchrebidding", {}), phases.pop("trickplay", {})
    if phases or len(deal["phases"]) > bool(bidding) + bool(play):
        raise ValueError("it has a phase other than one EUCHRE_BIDDING and one TRICK_PLAY")
    if bidding.get("cardexchanges"):
        raise ValueError("Facedown does not read cardExchanges")

    upcard = _card(start["upcard"], 0, rules)
    passes, trump = _calls([plain(call) for call in bidding.get("calls", [])], upcard)
    alone = bidding.get("isalone") is True or play.get("isalone") is True
    defender = bidding.get("alonedefender", -1)

    def known(names: list[str]) -> list[int]:
        return [_card(name, trump, rules) for name in names if name.lower() not in _UNKNOWN]

    hands = [known(hand) for hand in start.get("playercards", [])]
    account = Account(
        _seat(start["dealer"], "dealer"),
        upcard,
        passes,
        trump,
        alone and bool(trump),
        None if defender == -1 else _seat(defender, "aloneDefender"),
        next(iter(known([bidding.get("discard", "")])), None),
        hands + [[] for _ in range(SEATS - len(hands))],
        known(start.get("kitty", [])),
        [
            [_card(name, trump, rules) for name in trick]
            for trick in play.get("tricks", [])
            if trick
        ],
        play.get("initiallead"),
    )
    if len(account.hands) > SEATS:
        raise ValueError("its playerCards lists more than four hands")
    if defender != -1 and not (
        rules.defend_alone and account.alone and defender % 2 != account.maker % 2
    ):
        raise ValueError(
            "its aloneDefender needs the rule defend_alone, and a loner on the other side"
        )
    if account.tricks and not trump:
        raise ValueError("it has tricks, and nobody called")
    if account.discard is not None and not account.takes_upcard:
        raise ValueError("it has a discard, and the dealer did not take the upcard")
    return account


def _calls(calls: list[str], upcard: int) -> tuple[int, int]:
    """How many passed, and then the suit that was called, if any was."""
    if upcard == BENNY:
        raise ValueError(
            "its upCard is the Benny, and the notation does not say which suit was named"
        )
    passes = next((index for index, call in enumerate(calls) if call != "pass"), len(calls))
    if len(calls) > min(passes + 1, 2 * SEATS):
        raise ValueError("its calls go on after the bidding has ended")
    if passes == len(calls):
        return passes, 0
    call = calls[passes]
    if passes < SEATS and call == "order":
        return passes, engine.CARDS[upcard].suit
    if passes >= SEATS and call in list(SUIT_LETTERS.strip()):
        return passes, SUIT_LETTERS.index(call)
    meaning = {"n": " (no trump)", "x": " (unknown)"}.get(call, "")
    raise ValueError(
        f"Facedown does not read the call {call!r}{meaning} in round {1 + passes // SEATS}"
    )


def _seat(value: object, name: str) -> int:
    if type(value) is not int or not 0 <= value < SEATS:
        raise ValueError(f"its {name} is {value!r}, and the seats are 0 to 3")
    return value


def _card(name: str, trump: int, rules: Rules) -> int:
    text = name.strip().replace("10", "T").capitalize().replace("N", "9")
    if trump and text in ("R", "L"):
        return engine.code(
            Card(
                rank=RANK_JACK,
                suit=engine.SUITS[trump - 1] if text == "R" else engine.SAME_COLOUR[trump],
            )
        )
    if text not in CODE_OF_NAME:
        raise ValueError(
            f"Facedown does not read the card {name!r}: it needs a real rank and suit here"
        )
    if CODE_OF_NAME[text] not in engine.deck(rules):
        raise ValueError(f"the card {name} is not in its deck; see the rules min_rank and joker")
    return CODE_OF_NAME[text]
