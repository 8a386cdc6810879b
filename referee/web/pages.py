"""What each page says, to one viewer. The server and the static report both use these."""

import math
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import Any

from facedown.v1.record_pb2 import Record
from referee.bots.run.limits import Limits
from referee.bots.source.starter import KIT_NAME, STRATEGY_FILES
from referee.contest import uploads
from referee.escaping import for_terminal
from referee.games.options import options, show_rules
from referee.ladder import roster
from referee.ladder.bot import Bot, Status
from referee.ladder.dealing import entered, plays_duplicates
from referee.ladder.logs import bot_log
from referee.ladder.records import Filter
from referee.ladder.store.entrants import Entrant, all_entrants
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import all_uploads, deadline
from referee.replay.page import replay_page
from referee.replay.story import story_json
from referee.replay.summary import summary
from referee.sizes import MIB
from referee.spelling import plain
from referee.stamps import stamp
from referee.web.board import Board
from referee.web.privacy import Missing, Redactor
from referee.web.rendering import render

GAMES_A_PAGE = 50
MOST_PAGES = 200
"""A page costs as much as finding every game before it."""
LATEST_GAMES = 10
_OUTPUT_SHOWN = 8000
_COMING_BACK = "It sits out until a changed version is entered, or the server is restarted."


@dataclass(frozen=True)
class Page:
    template: str
    data: dict[str, Any]
    """The page as JSON. Its template is given these too."""
    extras: dict[str, Any] = field(default_factory=dict)

    def html(self) -> str:
        return render(self.template, **{**self.data, **self.extras})


class Pages:
    def __init__(
        self, ladder: Ladder, board: Board, viewer: Entrant | None = None, *, live: bool = True
    ) -> None:
        self._ladder, self._board, self._viewer, self._live = ladder, board, viewer, live
        self._redactor = Redactor(ladder, viewer)
        self._entered = entered(roster.bots(ladder))

    def bot(self, name: str, games: Sequence[Record], absent: Mapping[str, str] = {}) -> Page:
        versions = self._versions(name)
        current = max(versions, key=lambda bot: (bot.status is Status.ACTIVE, bot.version))
        rated = [(bot, self._board.versions.get(bot.label)) for bot in versions]
        data = {
            "name": current.name,
            "entrant": current.entrant,
            "versions": [
                {
                    **(asdict(standing) if standing else {}),
                    "version": bot.version,
                    "saved": bot.saved,
                }
                for bot, standing in rated
            ],
            "games": list(map(summary, games)),
        }
        return self._page(
            "bot.html",
            data,
            root="../",
            current=current,
            standing=self._board.versions.get(current.label),
            history=[(bot, standing) for bot, standing in rated if standing],
            standings=self._board.standings,
            records=games,
            private=self._private(current, absent),
            edition=self._board.edition,
        )

    def latest_games(self, name: str, most: int = LATEST_GAMES) -> list[Record]:
        self._versions(name)
        return list(islice(self._redactor.search(Filter(name))[1], most))

    def games(self, wanted: Filter, number: int = 1) -> Page:
        problem = self._problem(wanted)
        total, found = (
            (0, iter(())) if problem else self._redactor.search(wanted, (number - 1) * GAMES_A_PAGE)
        )
        records = list(islice(found, GAMES_A_PAGE))
        pages = min(math.ceil(total / GAMES_A_PAGE), MOST_PAGES)
        data = {"total": total, "page": number, "pages": pages, "problem": problem}
        return self._page(
            "games.html",
            {**data, "games": list(map(summary, records))},
            records=records,
            page_size=GAMES_A_PAGE,
            query={key: value for key, value in asdict(wanted).items() if value},
            names=list(dict.fromkeys(bot.name for bot in self._entered)),
        )

    def chosen_games(self, records: Sequence[Record]) -> Page:
        data = {"total": self._board.standings.games, "games": list(map(summary, records))}
        return self._page("games.html", data, records=records)

    def replay(self, game_id: str) -> str:
        return replay_page(*self._redactor.deal(game_id), home="../games.html")

    def game(self, game_id: str) -> dict[str, Any]:
        return story_json(self._redactor.deal(game_id)[0])

    def rules(self) -> Page:
        """How the ladder is played, without the means to enter it."""
        settings, closes = self._ladder.settings, deadline(self._ladder.db)
        meanings = {plain(option.name): option.meaning for option in options(settings.game)}
        data = {
            "game": settings.game_name,
            "rules": {
                rule: meanings[plain(rule.partition("=")[0])]
                for rule in show_rules(settings.game, settings.rules)
            },
            "games": settings.deals * settings.sides,
            "deals": "duplicate" if self._has_duplicates() else "independent",
            "partner": settings.partner or None,
            "ranked_by": self._board.standings.ranked_by,
            "unit": self._board.standings.unit,
            "limits": asdict(settings.limits),
            "closes": closes and stamp(closes),
        }
        return self._page("rules.html", data)

    def enter(self, url: str, largest_upload: int, closed: str | None) -> Page:
        rules, viewer = self.rules(), self._viewer
        theirs = None if viewer is None or viewer.organises else viewer.name
        data = {
            **rules.data,
            "url": url,
            "closed": closed,
            "largest_upload": largest_upload,
            "uploads_allowed": {"most": uploads.MOST_IN_A_ROW, "minutes": uploads.ROW_MINUTES},
            "kits": list(STRATEGY_FILES),
            "entrant": viewer and asdict(viewer),
            "uploads": [asdict(each) for each in all_uploads(self._ladder.db, theirs)[::-1]]
            if viewer
            else [],
            "entrants": [asdict(each) for each in all_entrants(self._ladder.db)]
            if viewer and viewer.organises
            else [],
        }
        playing = {bot.entrant: bot for bot in self._entered if bot.status is Status.ACTIVE}
        return self._page("enter.html", data, playing=playing, check_command=self._check_command())

    def _has_duplicates(self) -> bool:
        """For a visitor's bot: an upload never gets them."""
        settings = self._ladder.settings
        takes_uploads = self._live and not (settings.seeded or settings.dealing == "duplicate")
        return plays_duplicates(settings, self._entered) and not takes_uploads

    def _check_command(self) -> str:
        settings = self._ladder.settings
        words = ["facedown", "check", KIT_NAME, "--game", settings.game_name]
        for rule in show_rules(settings.game, settings.rules):
            words += ["--rule", rule]
        if settings.game_time:
            words += ["--game-time", f"{settings.game_time:g}"]
        if settings.move_time != (0 if settings.game_time else Limits.move_time):
            words += ["--move-time", f"{settings.move_time:g}"]
        if settings.start_time != Limits.start_time:
            words += ["--start-time", f"{settings.start_time:g}"]
        if settings.memory != Limits.memory:
            words += ["--memory", f"{settings.memory // MIB}M"]
        return shlex.join(words)

    def _page(self, template: str, data: dict[str, Any], **extras: Any) -> Page:
        return Page(
            template, data, {"settings": self._ladder.settings, "live": self._live, **extras}
        )

    def _versions(self, name: str) -> list[Bot]:
        if found := [bot for bot in self._entered if bot.name.casefold() == name.casefold()]:
            return found
        raise Missing(f"There is no bot called {name}.")

    def _problem(self, wanted: Filter) -> str | None:
        """Why a filter can match nothing."""
        known = {text.casefold() for bot in self._entered for text in (bot.name, bot.label)}
        for text in filter(None, (wanted.bot, wanted.rival)):
            if text.casefold() not in known:
                return f"There is no bot called {text}."
        if (wanted.result or wanted.swept) and not wanted.bot:
            return "A result is one bot's. Say whose."
        return None

    def _private(self, bot: Bot, absent: Mapping[str, str]) -> dict[str, Any] | None:
        if not (self._viewer and self._viewer.may_inspect(bot)):
            return None
        log = bot_log(self._ladder, bot.label)
        failures = [f"It {absent[bot.label]}\n{_COMING_BACK}"] if bot.label in absent else []
        return {
            "output": for_terminal(log.output[-_OUTPUT_SHOWN:]),
            "failures": list(map(for_terminal, [*failures, *log.forfeits])),
        }
