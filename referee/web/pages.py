"""What each page says, to one viewer. The server and the static report both use these."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import Any

from facedown.v1.record_pb2 import Record
from referee.arena.rulings import plays_on
from referee.bots.source.starter import STRATEGY_FILES
from referee.contest import entries, uploads
from referee.games.options import show_rules
from referee.ladder import roster
from referee.ladder.bot import Bot, Status
from referee.ladder.dealing import entered, plays_duplicates
from referee.ladder.records import Filter
from referee.ladder.store.entrants import Entrant, all_entrants
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import all_uploads, deadline
from referee.replay import jsonl
from referee.replay.page import replay_page
from referee.replay.story import story_json
from referee.replay.summary import summary
from referee.spelling import plain
from referee.stamps import stamp
from referee.web.board import Board
from referee.web.primer import option_value, primer
from referee.web.privacy import Missing, Redactor
from referee.web.rendering import render

ROWS_A_PAGE = 50
MOST_PAGES = 200
"""A page of games costs as much as finding every game before it."""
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
        self, ladder: Ladder, board: Board, viewer: Entrant | None = None, url: str = ""
    ) -> None:
        """A static report has no `url`."""
        self._ladder, self._board, self._viewer = ladder, board, viewer
        self._url, self._live = url, bool(url)
        self._redactor = Redactor(ladder, viewer, url)
        self._entered = entered(roster.bots(ladder))

    def bot(self, name: str, games: Sequence[Record], absent: Mapping[str, str] = {}) -> Page:
        versions, current = self._versions(name), self.current(name)
        games = list(map(self._redactor.redacted, games))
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

    def current(self, name: str) -> Bot:
        """The version that a bot's page is about."""
        return max(self._versions(name), key=lambda bot: (bot.status is Status.ACTIVE, bot.version))

    def log(self, bot: Bot) -> Page:
        return self._page("log.html", vars(self._redactor.log(bot)), root="../")

    def latest_games(self, name: str, most: int) -> list[Record]:
        return list(islice(self._redactor.search(Filter(name))[1], most))

    def games(self, wanted: Filter, number: int = 1) -> Page:
        problem = self._problem(wanted)
        total, found = (
            (0, iter(())) if problem else self._redactor.search(wanted, (number - 1) * ROWS_A_PAGE)
        )
        records = list(islice(found, ROWS_A_PAGE))
        pages = min(math.ceil(total / ROWS_A_PAGE), MOST_PAGES)
        data = {"total": total, "page": number, "pages": pages, "problem": problem}
        return self._page(
            "games.html",
            {**data, "games": list(map(summary, records))},
            records=records,
            page_size=ROWS_A_PAGE,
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

    def record(self, game_id: str) -> dict[str, Any]:
        """A game as `export` writes it, with what `ask` needs to put it to a bot elsewhere."""
        record = self._redactor.deal(game_id)[0]
        return {
            **json.loads(jsonl.write(record)),
            "limits": asdict(self._ladder.settings.limits),
            "own_seats": self._redactor.own_seats(record),
            "seeds": self._redactor.seeds(game_id),
        }

    def rules(self) -> Page:
        """How the ladder is played, without the means to enter it."""
        settings, closes = self._ladder.settings, deadline(self._ladder.db)
        about = primer(settings.game)
        meanings = {plain(option.name): option.meaning for option in about.options}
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
            "plays_on": plays_on(settings.game, settings.sides),
            "limits": asdict(settings.limits),
            "closes": closes and stamp(closes),
        }
        return self._page("rules.html", data, primer=about, option_value=option_value)

    def guide(self) -> Page:
        rules = self.rules()
        return Page("guide.html", rules.data, {**rules.extras, "kits": STRATEGY_FILES})

    def enter(self, largest_upload: int, closed: str | None, number: int = 1) -> Page:
        ladder, viewer = self._ladder, self._viewer
        theirs = None if viewer is None or viewer.organises else viewer.name
        listed = all_uploads(ladder.db, theirs)[::-1] if viewer else []
        latest = entries.latest_bots(ladder, theirs) if viewer else {}
        states = entries.states(ladder, self._board.withdrawn) if viewer else {}
        data = {
            **self.rules().data,
            "url": self._url,
            "closed": closed or (viewer and uploads.why_removed(ladder, viewer.name)),
            "largest_upload": largest_upload,
            "uploads_allowed": {"most": uploads.MOST_IN_A_ROW, "minutes": uploads.ROW_MINUTES},
            "kits": list(STRATEGY_FILES),
            "entrant": viewer and asdict(viewer),
            "uploads": [{**vars(each), "state": states.get(each.bot or "")} for each in listed],
            "entrants": [asdict(each) for each in all_entrants(ladder.db)]
            if viewer and viewer.organises
            else [],
        }
        return self._page(
            "enter.html",
            data,
            latest=latest,
            states=states,
            page=number,
            page_size=ROWS_A_PAGE,
            **({"edition": self._board.edition} if viewer else {}),
        )

    def _has_duplicates(self) -> bool:
        """For a visitor's bot: an upload never gets them."""
        settings = self._ladder.settings
        takes_uploads = self._live and not (settings.seeded or settings.dealing == "duplicate")
        return plays_duplicates(settings, self._entered) and not takes_uploads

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
        log = self._redactor.log(bot)
        cause = absent.get(bot.label)
        return {
            "log": replace(log, output=log.output[-_OUTPUT_SHOWN:]),
            "absence": cause and f"It {cause}\n{_COMING_BACK}",
        }
