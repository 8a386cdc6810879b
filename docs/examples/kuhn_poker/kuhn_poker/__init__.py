"""Kuhn poker: the smallest poker in which it pays to bluff."""

from pathlib import Path

from kuhn_poker import kuhn_pb2
from kuhn_poker.kuhn_pb2 import ACTION_BET, ACTION_PASS, Card, Chance, Move, View
from referee.games import CHANCE, NOBODY, Game, Illegal, Outcome, Scoring, State

DECK = Card.values()[1:]
MOVES = [Move(action=ACTION_PASS), Move(action=ACTION_BET)]


def settle(rules):
    if not rules.HasField("ante"):
        rules.ante = 1
    if not 1 <= rules.ante <= 100:
        raise ValueError(f"ante must be from 1 to 100, not {rules.ante}")


def is_over(actions):
    return len(actions) >= 2 and actions != [ACTION_PASS, ACTION_BET]


def is_showdown(actions):
    return is_over(actions) and actions[-1] == actions[-2]


class KuhnPoker(State):
    seats = sides = 2

    def __init__(self, rules):
        self.rules = rules
        self.cards = [None, None]
        self.actions = []

    def draw(self, luck):
        return Chance(cards=luck.shuffled(DECK, "the deal")[:2]).SerializeToString()

    def apply(self, step):
        if self.mover == CHANCE:
            cards = list(Chance.FromString(step).cards)
            if len(cards) != 2 or len(set(cards) & set(DECK)) != 2:
                raise Illegal("each seat must be dealt a different card")
            self.cards = cards
        elif (move := Move.FromString(step)) in MOVES:
            self.actions.append(move.action)
        else:
            raise Illegal("a seat may only pass or bet")
        self.mover = NOBODY if is_over(self.actions) else len(self.actions) % 2

    def view(self, seat):
        view = View(seat=seat, card=self.cards[seat], actions=self.actions, rules=self.rules)
        if seat == self.mover:
            view.legal_moves.extend(MOVES)
        if is_showdown(self.actions):
            view.shown = self.cards[1 - seat]
        return view.SerializeToString()

    def outcome(self):
        if not is_over(self.actions):
            return Outcome.by_score([0, 0])
        if is_showdown(self.actions):
            winner = self.cards.index(max(self.cards))
            chips = self.rules.ante + (self.actions[-1] == ACTION_BET)
        else:
            winner, chips = len(self.actions) % 2, self.rules.ante
        return Outcome.by_score([chips if seat == winner else -chips for seat in range(2)])


def disguise(rules, steps, seat, random):
    """Give the other seat the third card, unless its own has been shown."""
    deal, *moves = steps
    cards = list(deal.cards)
    if not is_showdown([move.action for move in moves]):
        (cards[1 - seat],) = set(DECK) - set(cards)
    return [Chance(cards=cards), *moves]


GAME = Game(
    name="kuhn-poker",
    proto=Path(__file__).with_name("kuhn.proto"),
    messages=kuhn_pb2,
    state=KuhnPoker,
    settle=settle,
    disguise=disguise,
    scoring=Scoring(unit="chips a game", most_lost=lambda rules: rules.ante + 1),
)
