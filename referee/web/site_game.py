"""Putting a game of a contest's site to a bot on the entrant's own machine."""

import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from facedown.v1.record_pb2 import Record
from referee.bots.run.limits import Limits
from referee.errors import Refused
from referee.labels import split_label
from referee.ladder.watcher import Watcher
from referee.replay import jsonl
from referee.replay.ask import Conditions, Reply, ask
from referee.replay.files import LARGEST_TEXT
from referee.replay.verify import check_record
from referee.web.client import Site, site_of

_ADDRESS = re.compile(r"(.+/)games/(\d+-\d+[a-z]?)(\.html|\.json)?([#?].*)?")


class SiteGame(NamedTuple):
    site: Site
    record: Record
    conditions: Conditions
    own_seats: list[int]
    """Those whose seeds the site gave."""


def game_address(text: str) -> tuple[str, str]:
    """The site and the game's id, from the address of a replay."""
    if not (match := _ADDRESS.fullmatch(text.strip())):
        raise Refused("A game's address looks like https://contest.example.org/games/1-1a.html.")
    return site_of(match[1]) or "", match[2]


def fetch_game(address: str, link: str = "") -> SiteGame:
    """With the entrant's `link`, their own seats' seeds come too."""
    url, game_id = game_address(address)
    site = Site(url, link)
    with site.refusing_failures(), site.open(f"records/{game_id}.json") as response:
        text = response.read(LARGEST_TEXT).decode()
        record, told = jsonl.read(text), json.loads(text)
        seeds = {int(step): int(seed) for step, seed in told["seeds"].items()}
        limits = Limits(**{name: told["limits"][name] for name in vars(Limits())})
        own_seats = told["own_seats"]
    check_record(record)
    return SiteGame(site, record, Conditions(limits, seeds), own_seats)


async def ask_at_site(
    bot: str,
    game: SiteGame,
    *,
    seats: Sequence[int] = (),
    step: int | None = None,
    trust: bool = False,
    watcher: Watcher = Watcher(),
) -> list[Reply]:
    """As `ask`. A `name@version` is the entrant's own upload, and is fetched from the site."""
    with tempfile.TemporaryDirectory(prefix="facedown-bots-") as scratch:
        name, version = split_label(bot)
        if bot in game.record.seats and version and not Path(bot).exists():
            held = [seat for seat, label in enumerate(game.record.seats) if label == bot]
            bot, seats = f"{name}={_download(game.site, bot, Path(scratch))}", seats or held
        return await ask(
            Path(scratch, "ladder"),
            bot,
            game.record,
            seats=seats or game.own_seats,
            step=step,
            trust=trust,
            watcher=watcher,
            conditions=game.conditions,
        )


def _download(site: Site, label: str, folder: Path) -> Path:
    if not site.token:
        raise Refused(
            f"Only its owner may fetch {label}. Give your link in FACEDOWN_ENTRANT_TOKEN or "
            "--token, or name your own copy of the bot."
        )
    path = folder / "source.zip"
    with (
        path.open("wb") as file,
        site.refusing_failures(),
        site.open(f"sources/{quote(label)}.zip") as response,
    ):
        shutil.copyfileobj(response, file)
    return path
