"""Checking a bot, and entering it if it passes."""

import math
from pathlib import Path

from referee.arena.check import Check, Finding
from referee.arena.trial import Trial
from referee.bots.build import BuildFailed
from referee.ladder import roster
from referee.ladder.lobby import Lobby, open_lobby
from referee.ladder.roster import Bot, Candidate
from referee.ladder.settings import Wishes
from referee.ladder.watcher import Watcher


async def check(
    folder: Path, bot: str, wishes: Wishes = Wishes(), watcher: Watcher = Watcher()
) -> bool:
    """Whether `bot` passes, under the ladder's settings if there is one. Nothing is stored."""
    with open_lobby(folder, wishes, checks_names=False) as lobby:
        return await _passes(lobby, lobby.candidate(bot), watcher)


async def submit(
    folder: Path, bot: str, wishes: Wishes = Wishes(), watcher: Watcher = Watcher()
) -> Bot | None:
    """The bot as entered, or None if it failed its check, and then the ladder is as it was."""
    with open_lobby(folder, wishes) as lobby:
        return await admit(lobby, lobby.candidate(bot), watcher)


async def admit(lobby: Lobby, candidate: Candidate, watcher: Watcher) -> Bot | None:
    if not await _passes(lobby, candidate, watcher):
        return None
    return roster.save(lobby.ladder(), [candidate], enter=True)[0]


async def _passes(lobby: Lobby, candidate: Candidate, watcher: Watcher) -> bool:
    built: list[str] = []

    def announce(name: str) -> None:
        built.append(name)
        watcher.building(name)

    try:
        program = await lobby.build(candidate, announce, watcher.build_output)
    except BuildFailed as failure:
        watcher.finding(Finding("builds", False, str(failure)))
        return False
    done = "built" if built else "nothing new to build"
    watcher.finding(Finding("builds", True, f"{done}; sandbox: {program.sandbox}"))

    settings = lobby.settings
    entered = roster.active(lobby.existing) if lobby.existing else []
    rivals = max(sum(not candidate.replaces(bot) for bot in entered), settings.sides - 1)
    games = math.comb(rivals, settings.sides - 1) * settings.deals * settings.sides
    rival = await lobby.build(lobby.bundled("random"))
    trial = Trial(
        settings.game, settings.rules, settings.limits, program, rival, watcher.bot_output
    )
    return await Check(trial, games).passes(watcher.finding)
