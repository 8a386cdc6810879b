"""Where bots are named, snapshotted and built before a ladder is touched.

Nothing in the ladder's folder changes, and no folder is made, until `ladder()` is called. So a
bot that is refused leaves everything as it was.
"""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from referee.bots.build.building import build
from referee.bots.run.program import Program
from referee.bots.source.fetching import Submission, fetch, is_url, split_name
from referee.errors import Refused
from referee.labels import split_label
from referee.ladder import roster
from referee.ladder.bot import Bot, Source
from referee.ladder.roster import Candidate
from referee.ladder.settings import RequestedSettings
from referee.ladder.store.ladder import Ladder
from referee.ladder.trust import sandbox_for
from referee.spelling import suggestion


class Staging:
    def __init__(
        self, folder: Path, requested: RequestedSettings, checks_names: bool, cleanup: ExitStack
    ) -> None:
        self._checks_names = checks_names
        self.folder, self._requested, self._cleanup = folder, requested, cleanup
        self.existing = Ladder.find(folder)
        if self.existing:
            cleanup.enter_context(self.existing)
        self.settings = (
            requested.for_ladder(self.existing.settings, folder)
            if self.existing
            else requested.for_new_ladder()
        )
        if requested.dealing == "duplicate" and self.existing:
            _check_has_no_uploads(self.existing)
        self.scratch = Path(
            cleanup.enter_context(tempfile.TemporaryDirectory(prefix="facedown-bots-"))
        )

    def ladder(self) -> Ladder:
        """The ladder, made if need be, with the requested settings taken on."""
        if self.existing is None:
            self.existing = self._cleanup.enter_context(Ladder.create(self.folder, self.settings))
        self.existing.adjust(self._requested)
        self.settings = self.existing.settings
        if (partner := self.settings.partner) and not roster.versions(self.existing, partner):
            roster.save(self.existing, [self.bundled(partner)])
        return self.existing

    def candidates(self, texts: Sequence[str]) -> list[Candidate]:
        """A candidate for each text. Two that differ may not have one name.

        The first is given the requested parameters.
        """
        found = [self.candidate(text) for text in texts]
        if assignments := self._requested.parameters:
            if not found or found[0].source is Source.BUNDLED:
                raise Refused("--set is for the first bot named, which must be one of your own.")
            found[0] = found[0].with_parameters(assignments)
        by_name: dict[str, Candidate] = {}
        for candidate in found:
            other = by_name.setdefault(candidate.name.casefold(), candidate)
            if other.snapshot.origin != candidate.snapshot.origin and not (
                other.known or candidate.known
            ):
                raise Refused(
                    f"{other.snapshot.origin} and {candidate.snapshot.origin} would both be called "
                    f"{candidate.name}. Give one another name with NAME=PATH."
                )
        return found

    def candidate(self, text: str) -> Candidate:
        """A path if there is one; else a git URL, NAME=PATH, a bundled bot or the ladder's bot."""
        if text and (Path(text).exists() or is_url(text) or text.partition("=")[2]):
            name, source = split_name(text)
            return self._fetched(source, name)
        if self._is_bundled(text):
            return self.bundled(text.casefold())
        if self.existing and roster.versions(self.existing, split_label(text).name):
            return self.known(roster.find(self.existing, text))
        entered = [bot.name for bot in roster.bots(self.existing)] if self.existing else []
        names = dict.fromkeys([*self.settings.game.bundled_bots, *entered])
        raise Refused(
            f"{text!r} is not a file or folder, a bundled bot or a bot in the ladder. "
            f"{suggestion(text, names)}"
        )

    def bundled(self, name: str) -> Candidate:
        script = self.settings.game.bundled_bots[name]
        submission = fetch(str(script), self.scratch, name=name, origin=f"the bundled {name}")
        return Candidate(name, submission.snapshot, Source.BUNDLED, takes_name=True)

    def known(self, bot: Bot) -> Candidate:
        assert self.existing is not None
        trusted = bot.trusted or (self._requested.trust and bot.source is not Source.BUNDLED)
        snapshot = bot.snapshot(self.existing.snapshots)
        return Candidate(bot.name, snapshot, bot.source, trusted, known=bot, entrant=bot.entrant)

    def uploaded(self, submission: Submission, entrant: str) -> Candidate:
        snapshot = replace(submission.snapshot, origin=f"entrant {entrant}", is_strangers=True)
        return Candidate(submission.name, snapshot, Source.UPLOAD, entrant=entrant)

    async def build(
        self,
        candidate: Candidate,
        announce: Callable[[str], None] = lambda name: None,
        show: Callable[[bytes], None] = lambda output: None,
    ) -> Program:
        sandbox = sandbox_for(
            candidate.name, candidate.source, candidate.trusted, self.settings.trusts
        )
        return await build(
            candidate.name, candidate.snapshot, sandbox, [self.folder, self.scratch], announce, show
        )

    def _is_bundled(self, name: str) -> bool:
        """A bot that had its name before a bundled one did keeps it."""
        known = roster.versions(self.existing, name) if self.existing else []
        is_taken = any(bot.source is not Source.BUNDLED for bot in known)
        return name.casefold() in self.settings.game.bundled_bots and not is_taken

    def _fetched(self, source: str, name: str) -> Candidate:
        submission = fetch(source, self.scratch, name=name)
        kind = Source.ARCHIVE if submission.snapshot.is_strangers else Source.PATH
        if is_url(source):
            kind = Source.URL
        return self._allowed(
            Candidate(submission.name, submission.snapshot, kind, self._requested.trust, bool(name))
        )

    def _allowed(self, candidate: Candidate) -> Candidate:
        """Refuse a name that is another's. A path keeps the trust that its last version had."""
        if not self._checks_names:
            candidate = replace(candidate, takes_name=True)
        elif self._is_bundled(candidate.name) or candidate.name.casefold() in roster.GUESTS:
            raise Refused(
                f"The name {candidate.name} belongs to a bundled bot. Choose another with "
                f"NAME={candidate.snapshot.origin}."
            )
        earlier = self.existing and roster.holder(self.existing, candidate)
        keeps_trust = bool(earlier and earlier.trusted and candidate.source.is_on_disk)
        return replace(candidate, trusted=candidate.trusted or keeps_trust)


def _check_has_no_uploads(ladder: Ladder) -> None:
    for bot in roster.active(ladder):
        if bot.entrant:
            raise Refused(
                f"--deals duplicate is for bots that are all your own, and {bot.label} was "
                f"uploaded by {bot.entrant}. Leave the option out."
            )


@contextmanager
def open_staging(
    folder: Path, requested: RequestedSettings, *, checks_names: bool = True
) -> Iterator[Staging]:
    """`checks_names` may be turned off for bots that will not be saved."""
    with ExitStack() as cleanup:
        yield Staging(folder, requested, checks_names, cleanup)
