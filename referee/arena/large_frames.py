"""Sending a client, in a few turns, as much as a long ladder would."""

from dataclasses import replace

from referee.arena.conversation import Conversation
from referee.arena.faults import BotFault
from referee.arena.resources import ArenaResources, open_resources
from referee.arena.trial import Trial
from referee.arena.turns import Turns
from referee.games import CHANCE, Luck
from referee.sizes import MIB, show_size

_MANY_TABLES = 512
_UNDER_THE_DEFAULT_LIMIT, _OVER_THE_DEFAULT_LIMIT = 3 * MIB, 5 * MIB
_IN_ALL = 17 * MIB  # More than the largest window that libraries open at the start.
_SECONDS_TO_READ = 5.0
_ROOM_TO_READ = 64 * MIB

_FLOW_CONTROL = (
    "A client must keep to HTTP/2's flow control: send WINDOW_UPDATE, for the stream and for the "
    "connection, as it takes data in."
)
_SIZE_LIMIT = (
    "One that asks for many tables must lift gRPC's limit of 4 MiB on a received message "
    "(grpc.max_receive_message_length, or its like)."
)


async def try_large_frames(trial: Trial, thinking: float) -> str:
    """What went wrong, if size is to blame. A turn has taken the bot up to `thinking` seconds."""
    limits = replace(trial.limits, memory=trial.limits.memory + _ROOM_TO_READ)
    async with open_resources(trial.game, limits) as resources:
        failure = await _send(trial, resources, thinking, is_padded=True)
        if failure and not await _send(trial, resources, thinking, is_padded=False):
            return failure
    return ""


async def _send(trial: Trial, resources: ArenaResources, thinking: float, is_padded: bool) -> str:
    """Each frame has the first turn of a new table. Nothing is said of a bot that fails on any."""
    state, luck = trial.game.restart(trial.rules).state, Luck(b"large frames")
    while state.mover == CHANCE:
        state.apply(state.draw(luck))
    view, game_time = state.view(state.mover), trial.limits.game_time
    time_left = [game_time] * bool(game_time)
    try:
        bot = await Conversation[int].start(resources, trial.bot, state.mover, lambda output: None)
        bot.ask(Turns([0], [view], [0]), time_left)
        await bot.answers(game_time)
    except BotFault:
        return ""

    is_wide = bot.hello.tables >= _MANY_TABLES
    size = _OVER_THE_DEFAULT_LIMIT if is_wide else _UNDER_THE_DEFAULT_LIMIT
    for table, sent in enumerate(range(0, _IN_ALL, size), start=1):
        bot.close_table(table - 1)
        bot.ask(Turns([table], [view], [0]), time_left, padding=size * is_padded)
        try:
            await bot.allow(_SECONDS_TO_READ + thinking)
            await bot.answers()
        except BotFault as fault:
            earlier = f", after {show_size(sent)} of others" * bool(sent)
            cures = [_FLOW_CONTROL, *[_SIZE_LIMIT] * (is_wide and not sent)]
            return "\n".join(
                [f"Sent a frame of {show_size(size)}{earlier}, it {fault}", "", *cures]
            )
    return ""
