"""One unrated game, in which a seat may be a person or a bot that they start themselves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from facedown.v1.record_pb2 import KIND_PLAY, Record
from referee.arena.arena import open_arena
from referee.arena.guest import Guest
from referee.arena.table import Table
from referee.bots.run.program import Program
from referee.bots.source.fetching import is_url
from referee.errors import Refused
from referee.ladder import roster
from referee.ladder.logs import keep_output, open_log, relay
from referee.ladder.play.messages import Update
from referee.ladder.play.schedule import make_deal
from referee.ladder.settings import RequestedSettings, Settings
from referee.ladder.staging import open_staging
from referee.ladder.store.deals import unpack
from referee.ladder.store.pairings import begin_single_game, pairing_ids
from referee.ladder.tally import Tally
from referee.ladder.watcher import Watcher


async def play_game(
    folder: Path,
    sides: Sequence[str],
    requested: RequestedSettings = RequestedSettings(),
    guests: Callable[[Settings, Sequence[str]], Mapping[str, Guest]] = lambda settings, seats: {},
    watcher: Watcher = Watcher(),
) -> Record:
    """Play and store a game. Told who sits where, `guests` lets `human` and `remote` in."""
    with open_staging(folder, requested) as staging:
        texts = _seating(staging.settings, sides)
        named = [text for text in dict.fromkeys(texts) if text not in roster.GUESTS]
        candidates = dict(zip(named, staging.candidates(named), strict=True))
        for candidate in candidates.values():
            await staging.build(candidate, watcher.building)
        ladder = staging.ladder()
        saved = dict(zip(candidates, roster.save(ladder, candidates.values()), strict=True))
        seats = tuple(saved[text].label if text in saved else text for text in texts)
        labels = tuple(sorted(set(seats)))
        (pairing,) = pairing_ids(ladder.db, KIND_PLAY, [labels])
        number = begin_single_game(ladder.db, pairing)
        settings = ladder.settings
        bots: dict[str, Program | Guest] = dict(guests(settings, seats))
        for bot in saved.values():
            bots[bot.label] = await staging.build(staging.known(bot))

        deal = make_deal(settings.key, KIND_PLAY, pairing, labels, number)._replace(
            bots=seats, single=True
        )
        update = Update()

        def finished(tables: list[Table]) -> None:
            update.add(settings.game, settings.rules, tables, Tally())
            update.store(ladder, KIND_PLAY)

        with open_log(folder, watcher.warning) as log:
            async with open_arena(
                settings.game,
                settings.rules,
                settings.limits,
                partial(keep_output, folder),
                log=partial(relay, log),
            ) as arena:
                await arena.play([deal], bots, finished)
        for label, cause in arena.absent.items():
            raise Refused(f"The game was not played, because {label} {cause}")
        return unpack(update.deals[0].records)[0]


def _seating(settings: Settings, sides: Sequence[str]) -> list[str]:
    """A bot fills its side's seats, unless the ladder has a partner. A guest takes one seat, and
    without such a partner gets the reference bot."""
    if len(sides) != settings.sides:
        raise Refused(
            f"A game of {settings.title} has {settings.sides} sides, so name {settings.sides}, not "
            f"{len(sides)}."
        )
    each = settings.seats // settings.sides
    members = []
    for side in sides:
        parts = [side] if Path(side).exists() or is_url(side) else side.split("+")
        parts = [part.lower() if part.lower() in roster.GUESTS else part for part in parts]
        if len(parts) == 1:
            usual = settings.game.reference_bot if parts[0] in roster.GUESTS else side
            parts += [settings.partner or usual] * (each - 1)
        if len(parts) != each:
            raise Refused(
                f"{side} names {len(parts)} partners, and a side has {each} seat{'s' * (each > 1)}."
            )
        members.append(parts)
    return [
        members[seat % settings.sides][seat // settings.sides] for seat in range(settings.seats)
    ]
