"""Playing a ladder up to its settings."""

from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from facedown.v1.record_pb2 import KIND_LADDER
from referee.bots.build.building import build
from referee.errors import Refused
from referee.ladder import roster
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.play.schedule import Pairing, check_size, outstanding, round_robin
from referee.ladder.roster import Bot, Candidate, Status
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import Staging, open_staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.trust import sandbox_for
from referee.ladder.watcher import Watcher
from referee.ladder.withdrawal import withdrawn


class RoundRobin(Coordinator):
    """Picks up bots as they are entered, and drops them as they are removed or withdrawn."""

    kind = KIND_LADDER

    def __init__(
        self, ladder: Ladder, watcher: Watcher, pool: WorkerPool, *, for_ever: bool = False
    ) -> None:
        super().__init__(ladder, watcher, pool)
        self._for_ever = for_ever
        self._building: set[str] = set()
        self._scheduled: set[str] = set()
        # Kept once made, because each knows which of its deals are being played.
        self._pairings: dict[tuple[str, ...], Pairing] = {}

    @property
    def is_done(self) -> bool:
        return super().is_done and not self._building and not self._for_ever

    def refresh(self) -> None:
        out = withdrawn(self.ladder).keys() | self.absent.keys()
        wanted = {bot.label: bot for bot in roster.active(self.ladder) if bot.label not in out}
        for label in wanted.keys() - self.programs.keys() - self._building:
            self._building.add(label)
            self.nursery.start_soon(self._build, wanted[label])
        ready = wanted.keys() & self.programs.keys()
        # Waiting for the first builds gives the pairings their ids in a repeatable order.
        if ready != self._scheduled and (self._scheduled or not self._building):
            self._scheduled = ready
            settings = self.ladder.settings
            pairings = round_robin(ready, settings.sides)
            new = [bots for bots in pairings if bots not in self._pairings]
            for pairing in outstanding(self.ladder, self.kind, new, settings.deals):
                self._pairings[pairing.bots] = pairing
            self.schedule([self._pairings[bots] for bots in pairings])

    async def _build(self, bot: Bot) -> None:
        ladder = self.ladder
        try:
            sandbox = sandbox_for(bot.name, bot.source, bot.trusted, ladder.read_settings().trusts)
            self.programs[bot.label] = await build(
                bot.name, bot.snapshot(ladder), sandbox, [ladder.folder], self.watcher.building
            )
        except Refused as refusal:
            self.withdraw(bot.label, f"cannot be run here. {refusal}")
        self._building.remove(bot.label)
        if not self._building or self._scheduled:
            self.review()


async def play_ladder(
    folder: Path,
    bots: Sequence[str] = (),
    requested: RequestedSettings = RequestedSettings(),
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
) -> dict[str, str]:
    """Enter `bots` and play every game that is due. Return the bots that sat out, and why."""
    pool = pool or LocalPool()
    async with open_entered(folder, bots, requested, watcher) as ladder:
        games = RoundRobin(ladder, watcher, pool)
        await games.run()
        return games.absent


@asynccontextmanager
async def open_entered(
    folder: Path, bots: Sequence[str], requested: RequestedSettings, watcher: Watcher
) -> AsyncIterator[Ladder]:
    """The ladder with `bots` entered, and the right to play it."""
    with ExitStack() as held:
        # The staging closes before play, so that a kill leaves none of its copies behind.
        with open_staging(folder, requested) as staging:
            if existing := staging.existing:
                held.enter_context(existing.playing())
            candidates = _field(
                staging, staging.candidates(bots), trusts_all=requested.trust and not bots
            )
            for candidate in candidates:
                await staging.build(candidate, watcher.building)
            ladder = staging.ladder()
            if not existing:
                held.enter_context(ladder.playing())
            roster.save(ladder, candidates, enter=True)
        yield held.enter_context(Ladder.open(folder))


def _field(staging: Staging, named: list[Candidate], trusts_all: bool = False) -> list[Candidate]:
    """The bots to enter: those named, and bundled ones if the ladder would have too few."""
    game, sides = staging.settings.game, staging.settings.sides
    known = roster.bots(staging.existing) if staging.existing else []
    active = [bot for bot in known if bot.status is Status.ACTIVE]
    if trusts_all:
        named = [staging.known(bot) for bot in active]
    if not named and all(bot.status is Status.UNENTERED for bot in known):
        named = [staging.bundled(name) for name in game.quick_bots]
    names = {candidate.name.casefold() for candidate in named} | {
        bot.name.casefold() for bot in active
    }
    if len(names) < sides and game.reference_bot not in names:
        named = [*named, staging.bundled(game.reference_bot)]
        names.add(game.reference_bot)
    if len(names) < sides:
        raise Refused(
            f"A game of {staging.settings.title} needs {sides} different bots, and there "
            f"{'is' if len(names) == 1 else 'are'} only {len(names)}: {', '.join(sorted(names))}. "
            "Name more."
        )
    check_size(len(names), sides)
    return named
