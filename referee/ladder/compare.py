"""Is one bot better than another? Duplicates are played until the answer is known."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from facedown.v1.record_pb2 import KIND_COMPARE
from ratings import Comparison, Verdict
from referee.errors import Refused
from referee.ladder import results, roster
from referee.ladder.coordinator import Coordinator
from referee.ladder.lobby import Lobby, open_lobby
from referee.ladder.roster import Bot
from referee.ladder.schedule import outstanding
from referee.ladder.settings import Wishes, check_games
from referee.ladder.store import Ladder
from referee.ladder.watcher import Watcher
from referee.ladder.workers import Crew, LocalCrew

DEFAULT_MARGIN = 20.0
DEFAULT_GAMES = 10_000


@dataclass(frozen=True)
class Answer:
    """The Elo figures are the new bot's lead. The interval holds whenever it is read."""

    verdict: Verdict
    elo: float
    low: float
    high: float
    games: int
    new: str
    old: str
    margin: float
    forfeits: dict[str, int]
    pairing: int
    """The games' ids start with this."""


class Duel(Coordinator):
    kind = KIND_COMPARE
    may_end_early = True

    def __init__(
        self,
        ladder: Ladder,
        watcher: Watcher,
        crew: Crew,
        new: Bot,
        old: Bot,
        comparison: Comparison,
        games: int,
        show: Callable[[Answer], None],
    ) -> None:
        super().__init__(ladder, watcher, crew)
        self._new, self._old, self._comparison, self._show = new.label, old.label, comparison, show
        self._forfeits = {self._new: 0, self._old: 0}
        bots = tuple(sorted(self._forfeits))
        (self._pairing,) = outstanding(ladder, self.kind, [bots], math.ceil(games / 2))
        self.schedule([self._pairing])

    @property
    def is_done(self) -> bool:
        return super().is_done or self._comparison.verdict != "undecided"

    def refresh(self) -> None:
        """Take deals in their scheduled order: those that finish first are not a fair sample."""
        for bot, cause in self.absent.items():
            raise Refused(f"There is nothing to compare, because {bot} {cause}")
        comparison, pairing = self._comparison, self._pairing
        stored = self.ladder.db.execute(
            """SELECT number, places FROM deals JOIN results ON results.id = result
            WHERE deals.pairing = ? AND number > ? AND number <= ? ORDER BY number""",
            (pairing.id, comparison.deals, pairing.deals),
        )
        for number, places in stored.fetchall():
            if number > comparison.deals + 1 or comparison.verdict != "undecided":
                break
            (meeting,) = results.meetings(places)
            first_share = meeting.score / meeting.games
            comparison.add(first_share if pairing.bots[0] == self._new else 1 - first_share)
            for index, bot in enumerate(pairing.bots):
                self._forfeits[bot] += sum(
                    word[index] == results.FORFEIT for word in places.split()
                )
        self._show(self.answer())

    def answer(self) -> Answer:
        so_far = self._comparison
        return Answer(
            so_far.verdict,
            so_far.elo,
            so_far.low,
            so_far.high,
            2 * so_far.deals,
            self._new,
            self._old,
            so_far.margin,
            dict(self._forfeits),
            self._pairing.id,
        )


async def compare(
    folder: Path,
    new: str,
    old: str | None = None,
    *,
    margin: float = DEFAULT_MARGIN,
    games: int = DEFAULT_GAMES,
    wishes: Wishes = Wishes(),
    crew: Crew | None = None,
    watcher: Watcher = Watcher(),
    show: Callable[[Answer], None] = lambda answer: None,
) -> Answer:
    """`show` gets the answer so far as games come in. Stored games are not played again."""
    crew = crew or LocalCrew()
    try:
        comparison = Comparison(margin)
    except ValueError as error:
        raise Refused(f"--margin cannot be used: {error}.") from None
    check_games(games)
    with open_lobby(folder, wishes) as lobby:
        if lobby.settings.sides != 2:
            raise Refused(
                f"{lobby.settings.title} has {lobby.settings.sides} sides, and `compare` needs "
                "two. Use --dir and --rule for a game of two."
            )
        candidates = lobby.candidates([new] if old is None else [new, old])
        for candidate in candidates:
            await lobby.build(candidate, watcher.building)
        ladder = lobby.ladder()
        bots = roster.save(ladder, candidates)
        if old is None:
            bots.append(_previous(lobby, bots[0]))
        if bots[0].label == bots[1].label:
            raise Refused(f"Both bots are {bots[0].label}. Change it first, or name another.")
        duel = Duel(ladder, watcher, crew, bots[0], bots[1], comparison, games, show)
        for bot in bots:
            duel.programs[bot.label] = await lobby.build(lobby.known(bot), watcher.building)
        await duel.run()
        return duel.answer()


def _previous(lobby: Lobby, bot: Bot) -> Bot:
    if bot.version == 1:
        raise Refused(
            f"{bot.label} is the first version, and is now saved. Change it and compare again, or "
            f"name a rival, such as {lobby.settings.game.reference_bot}."
        )
    return roster.find(lobby.ladder(), f"{bot.name}@{bot.version - 1}")
