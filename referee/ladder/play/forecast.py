"""How long the games that are due will take."""

from statistics import median
from typing import NamedTuple

from referee.durations import show_seconds
from referee.ladder.play.costs import Costs
from referee.ladder.play.planner import Planner

_TOO_LONG = 3600
_ENOUGH_EVIDENCE = 2.0
"""Seconds of a bot's play, before it is named as the cause."""
_SLOW_MOVE = 0.0005


class Forecast(NamedTuple):
    seconds: float | None = None
    deals_begun: float = 0
    """What the deals in progress add up to."""
    cause: str = ""
    """If it is over an hour, the bot that takes most of that."""
    warning: str = ""


def forecast(planner: Planner, costs: Costs, sides: int) -> Forecast:
    """A bot that has not been timed is taken to be like the others."""
    held = {bot: planner.held(bot) for bot in planner.unsent}
    each = {bot: costs.mean_seconds(bot) for bot in held if costs.is_timed(bot)}
    if not (each and planner.loads):
        return Forecast()
    usual, work, begun = median(each.values()), {}, 0.0
    for bot, deals in held.items():
        timing = costs.timing(bot)
        done = min(max(timing.turns - timing.deal_turns, 0) / costs.deal_turns(bot), deals * 0.9)
        work[bot] = (planner.unsent[bot] + deals - done) * each.get(bot, usual)
        begun += done / sides
    seconds = sum(work.values()) / len(planner.loads)
    slowest = max(work, key=work.__getitem__)
    timing = costs.timing(slowest)
    if seconds < _TOO_LONG or timing.seconds < _ENOUGH_EVIDENCE:
        return Forecast(seconds, begun)

    words = f"At this pace the games that are due will take {show_seconds(seconds)}."
    if timing.mean_turn < _SLOW_MOVE:
        return Forecast(seconds, begun, "", f"{words} Lower --games, or play on a --cluster.")
    return Forecast(
        seconds,
        begun,
        slowest,
        f"{words} {work[slowest] / sum(work.values()):.0%} of that is {slowest}, at "
        f"{show_seconds(timing.mean_turn)} a move. Lower --games, make it quicker, `facedown "
        "remove` it, or start a ladder with a lower --game-time.",
    )
