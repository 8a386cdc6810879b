"""Playing a ladder up to its settings."""

from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from facedown.v1.record_pb2 import KIND_LADDER
from referee.bots.build.building import build
from referee.errors import Refused
from referee.ladder import dealing, roster
from referee.ladder.bot import Bot, Status
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.play.schedule import Pairing, check_size, outstanding, round_robin
from referee.ladder.roster import Candidate
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import Staging, open_staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import known_ids, stored_numbers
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

    @property
    def was_thwarted(self) -> bool:
        """Whether games were due, and none was played because their bots were absent."""
        ladder, ids = self.ladder, known_ids(self.ladder.db, self.kind)
        return not self.played and any(
            bots not in ids
            or stored_numbers(ladder.db, ids[bots], ladder.settings.deals)
            != (ladder.settings.deals, [])
            for bots in self._round_robin(self._wanted(roster.bots(ladder)))
            if not self.absent.keys().isdisjoint(bots)
        )

    def refresh(self) -> None:
        settings, bots = self.ladder.read_settings(), roster.bots(self.ladder)
        self.duplicated = dealing.duplicated(settings, dealing.entered(bots))

        wanted = {bot.label: bot for bot in self._wanted(bots) if bot.label not in self.absent}
        partners = {self.partner.label: self.partner} if self.partner else {}
        for label, bot in (wanted | partners).items():
            if label not in self.programs and label not in self._building:
                self._building.add(label)
                self.nursery.start_soon(self._build, bot)
        ready = wanted.keys() & self.programs.keys()
        # Waiting for the first builds gives the pairings their ids in a repeatable order.
        if ready != self._scheduled and (self._scheduled or not self._building):
            self._scheduled = ready
            pairings = self._round_robin([wanted[label] for label in ready])
            new = [bots for bots in pairings if bots not in self._pairings]
            for pairing in outstanding(self.ladder, self.kind, new, self.ladder.settings.deals):
                self._pairings[pairing.bots] = pairing
            self.schedule([self._pairings[bots] for bots in pairings])

    def _wanted(self, bots: Sequence[Bot]) -> list[Bot]:
        out = withdrawn(self.ladder)
        return [bot for bot in bots if bot.status is Status.ACTIVE and bot.label not in out]

    def _round_robin(self, bots: Sequence[Bot]) -> list[tuple[str, ...]]:
        settings, labels = self.ladder.settings, {bot.name: bot.label for bot in bots}
        filler = labels.get(settings.game.reference_bot, "")
        return round_robin(labels.values(), settings.sides, filler)

    async def _build(self, bot: Bot) -> None:
        ladder = self.ladder
        try:
            sandbox = sandbox_for(bot.name, bot.source, bot.trusted, ladder.read_settings().trusts)
            self.programs[bot.label] = await build(
                bot.name,
                bot.snapshot(ladder.snapshots),
                sandbox,
                [ladder.folder],
                self.watcher.building,
            )
        except Refused as refusal:
            self.mark_absent(bot.label, f"cannot be run here. {refusal}")
        self._building.remove(bot.label)
        if not self._building or self._scheduled:
            self.review()


class Played(NamedTuple):
    absent: dict[str, str]
    """The bots that sat out, and why."""
    was_thwarted: bool
    dealing: str
    """How it deals, as a sentence."""


async def play_ladder(
    folder: Path,
    bots: Sequence[str] = (),
    requested: RequestedSettings = RequestedSettings(),
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
) -> Played:
    """Enter `bots` and play every game that is due."""
    pool = pool or LocalPool()
    async with open_entered(folder, bots, requested, watcher) as ladder:
        games = RoundRobin(ladder, watcher, pool)
        await games.run()
        words = dealing.dealing_text(ladder.read_settings(), roster.bots(ladder))
        return Played(games.absent, games.was_thwarted, words)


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
    if len(names) < 2:
        raise Refused(
            f"A game needs two bots, and there is only {game.reference_bot}. Name another."
        )
    check_size(len(names), sides)
    return named
