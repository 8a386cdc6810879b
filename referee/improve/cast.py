"""The bots of a comparison, saved and ready to run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from referee.bots.run.program import Program
from referee.errors import Refused
from referee.ladder import dealing, roster
from referee.ladder.bot import Bot, Source
from referee.ladder.staging import Staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.watcher import Watcher


@dataclass(frozen=True)
class Cast:
    ladder: Ladder
    new: Bot
    old: Bot
    rivals: Sequence[Bot]
    programs: dict[str, Program]

    @property
    def bots(self) -> list[Bot]:
        return [self.new, self.old, *self.rivals]

    @property
    def rival_labels(self) -> tuple[str, ...]:
        return tuple(sorted({bot.label for bot in self.rivals}))

    @property
    def bundled(self) -> set[str]:
        return {bot.label for bot in self.bots if bot.source is Source.BUNDLED}

    @cached_property
    def is_duplicated(self) -> bool:
        allowed = dealing.duplicated(self.ladder.settings, self.bots, most_own=len(self.bots))
        return all(bot.label in allowed for bot in self.bots)


async def save_bots(
    staging: Staging, named: Sequence[str], against: Sequence[str], watcher: Watcher
) -> tuple[list[Bot], list[Bot]]:
    """Those that are named, and the rivals. With more than two sides there must be some."""
    if not against and staging.settings.sides > 2:
        against = [staging.settings.game.reference_bot]
    candidates = staging.candidates([*named, *against])
    for candidate in candidates:
        await staging.build(candidate, watcher.building)
    bots = roster.save(staging.ladder(), candidates[::-1])[::-1]  # The first gets the last version.
    return bots[: len(named)], bots[len(named) :]


async def make_cast(
    staging: Staging, new: Bot, old: Bot, rivals: Sequence[Bot], watcher: Watcher
) -> Cast:
    if new.label == old.label:
        raise Refused(f"Both bots are {new.label}. Change it first, or name another.")
    programs = await build_all(staging, [new, old, *rivals], watcher)
    return Cast(staging.ladder(), new, old, rivals, programs)


async def build_all(staging: Staging, bots: Sequence[Bot], watcher: Watcher) -> dict[str, Program]:
    """With the ladder's partner, if it has one."""
    return {
        bot.label: await staging.build(staging.known(bot), watcher.building)
        for bot in filter(None, [*bots, roster.partner(staging.ladder())])
    }
