"""From one hand in PHH to the record of a game of one hand. Player pN is in seat N − 1."""

from collections.abc import Sequence
from decimal import Decimal

from facedown.v1.record_pb2 import Record
from referee.games.holdem.betting import Stakes, post_blinds
from referee.games.holdem.phh import actions, guessing
from referee.games.holdem.phh.fields import (
    Fields,
    Table,
    amounts,
    check_variant,
    player_names,
    read_table,
    texts,
)
from referee.games.holdem.state import Holdem, button
from referee.games.state import NOBODY, Illegal

# A file may split a pot into thirds, which it can only round.
_ROUNDING = Decimal("0.1")


def read(fields: Fields) -> Record:
    """Raises Illegal for a hand that breaks the rules, or does not end as it says."""
    check_variant(fields)
    entries = actions.parse(texts(fields, "actions"))
    table = read_table(fields, [entry.amount for entry in entries])
    rules = table.rules
    account = actions.Account(post_blinds(Stakes.of(rules), button(rules.seats, 1)), table.scale)
    for entry in entries:
        account.add(entry)

    steps = [guessing.deal(account), *(move for move, _ in account.moves)]
    record = Record(
        game="holdem",
        rules=rules.SerializeToString(),
        seats=player_names(fields, rules.seats),
        steps=[step.SerializeToString() for step in steps],
        decisions=len(account.moves),
        notes={index: note for index, (_, note) in enumerate(account.moves, start=1) if note},
    )
    state = Holdem(rules)
    for step in record.steps:
        state.apply(step)
    outcome = state.outcome()
    record.score.extend(outcome.score)
    record.places.extend(outcome.places if state.mover == NOBODY else ())
    if "finishing_stacks" in fields and not table.is_endless:
        _check_stacks(amounts(fields, "finishing_stacks", rules.seats), state, table)
    return record


def _check_stacks(claimed: list[Decimal], state: Holdem, table: Table) -> None:
    stacks: Sequence[int] = state.spot.betting.stacks
    if state.hand_ended:
        stacks = [table.rules.stack + chips for chips in state.winnings]
    if not _agree([each * table.scale for each in claimed], stacks, state.winners):
        ours = [Decimal(chips) / table.scale for chips in stacks]
        raise Illegal(
            f"its finishing_stacks are {_list(claimed)}, and its actions give {_list(ours)}"
        )


def _agree(claimed: list[Decimal], stacks: Sequence[int], winners: Sequence[int]) -> bool:
    """Houses differ on odd chips, so the winners may share those in any way, or cut them up."""
    share = min((stacks[seat] for seat in winners), default=0)
    for seat, chips in enumerate(claimed):
        if not (chips >= share if len(winners) > 1 and seat in winners else chips == stacks[seat]):
            return False
    return abs(sum(claimed, Decimal()) - sum(stacks)) < _ROUNDING


def _list(sums: list[Decimal]) -> str:
    return f"[{', '.join(map(str, sums))}]"
