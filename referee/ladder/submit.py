"""Checking a bot, and entering it if it passes."""

from pathlib import Path

from referee.arena.check import Check, Finding
from referee.arena.trial import Trial
from referee.bots.build.building import BuildFailed
from referee.ladder import roster
from referee.ladder.bot import Bot
from referee.ladder.roster import Candidate
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import Staging, open_staging
from referee.ladder.watcher import Watcher


async def check(
    folder: Path,
    bot: str,
    requested: RequestedSettings = RequestedSettings(),
    watcher: Watcher = Watcher(),
) -> bool:
    """Whether `bot` passes, under the ladder's settings if there is one. Nothing is stored."""
    with open_staging(folder, requested, checks_names=False) as staging:
        return await passes(staging, staging.candidates([bot])[0], watcher)


async def submit(
    folder: Path,
    bot: str,
    requested: RequestedSettings = RequestedSettings(),
    watcher: Watcher = Watcher(),
) -> Bot | None:
    """The bot as entered, or None if it failed its check, and then the ladder is as it was."""
    with open_staging(folder, requested) as staging:
        candidate = staging.candidates([bot])[0]
        if not await passes(staging, candidate, watcher):
            return None
        return roster.save(staging.ladder(), [candidate], enter=True)[0]


async def passes(staging: Staging, candidate: Candidate, watcher: Watcher) -> bool:
    built: list[str] = []

    def announce(name: str) -> None:
        built.append(name)
        watcher.building(name)

    try:
        program = await staging.build(candidate, announce, watcher.build_output)
    except BuildFailed as failure:
        watcher.finding(Finding("builds", False, str(failure)))
        return False
    done = "built" if built else "nothing new to build"
    watcher.finding(Finding("builds", True, f"{done}; sandbox: {program.sandbox}"))

    settings = staging.settings
    entered = roster.active(staging.existing) if staging.existing else []
    games = settings.games_against(sum(not candidate.replaces(bot) for bot in entered))
    rival = await staging.build(staging.bundled("random"))
    trial = Trial(
        settings.game, settings.rules, settings.limits, program, rival, watcher.bot_output
    )
    return await Check(trial, games).passes(watcher.finding)
