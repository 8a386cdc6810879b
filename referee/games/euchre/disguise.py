"""Other histories that one seat cannot tell from the true one."""

from collections.abc import Sequence
from random import Random

from facedown import euchre as pb
from facedown.euchre import Chance, Move, Rules, engine
from facedown.euchre.engine import CARDS, CODE_OF_NAME, NAMES
from referee.games.euchre import dealing
from referee.games.euchre.state import Euchre

Step = Move | Chance


def disguise(rules: Rules, steps: Sequence[Step], seat: int, random: Random) -> list[Step]:
    """Pick a hand, change some other seat's discard or exchange cards that `seat` never saw."""
    deals = [index for index, step in enumerate(steps) if isinstance(step, Chance)]
    start = random.choice([deals[-1], random.choice(deals)])
    stop = next((index for index in deals if index > start), len(steps))
    seen, secret_discards = _watch(rules, steps[start:stop], seat)

    hand = [type(step).FromString(step.SerializeToString()) for step in steps[start:stop]]
    if secret_discards and random.random() < 0.3:
        index, choices = random.choice(secret_discards)
        hand[index] = Move.FromString(random.choice(choices))
    else:
        unseen = sorted(set(engine.deck(rules)) - seen)
        moved = random.sample(unseen, min(len(unseen), random.choice((2, 3, len(unseen)))))
        _relabel(hand, dict(zip(moved, moved[1:] + moved[:1], strict=True)))
    return [*steps[:start], *hand, *steps[stop:]]


def _watch(
    rules: Rules, hand: Sequence[Step], seat: int
) -> tuple[set[int], list[tuple[int, list[bytes]]]]:
    """The cards that `seat` saw in one hand, and the discards that it did not, with their menus.

    This reads the cards themselves and never a view, so a view that shows more is caught.
    """
    state = Euchre(rules)
    seen: set[int] = set()
    secret_discards = []
    for index, step in enumerate(hand):
        if isinstance(step, Move) and step.action == pb.ACTION_PLAY:
            seen.add(engine.code(step.card))
        if isinstance(step, Move) and step.action == pb.ACTION_DISCARD and state.mover != seat:
            gives_next = rules.partners_best and state.maker == seat
            if not gives_next:
                secret_discards.append((index, list(state.menu)))
        state.apply(step.SerializeToString())
        seen.add(state.upcard)
        if not state.phase or state.phase.kind not in (pb.PHASE_NAME_BENNY, pb.PHASE_BLIND_LONER):
            seen.update(state.cards[seat])
    return seen, secret_discards


def _relabel(hand: list[Step], new: dict[int, int]) -> None:
    for index, step in enumerate(hand):
        if isinstance(step, Chance):
            cards = (CODE_OF_NAME[name] for name in " ".join([*step.hands, step.kitty]).split())
            hand[index] = dealing.deal(step.dealer, [NAMES[new.get(card, card)] for card in cards])
        else:
            for card in [step.card] if step.HasField("card") else step.cards:
                card.CopyFrom(CARDS[new.get(engine.code(card), engine.code(card))])
