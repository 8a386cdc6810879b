"""A bot's own text reaches its owner and the organiser, and no page, JSON or report besides."""

import json
import re
import shlex
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from referee.ladder import roster
from referee.ladder.records import Filter, Search
from referee.ladder.settings import RequestedSettings
from referee.ladder.store.entrants import Entrant
from referee.replay import fold
from referee.web.privacy import Redactor
from tests.conftest import Shell
from tests.web.contest import QUICK, enter, serving, until

TALKER = """
import facedown
print("output of {0}", flush=True)
def choose(view, turn):
    if turn.seed % 12 == 0:
        raise ValueError("traceback of {0}")
    turn.note = "note of {0}"
    return view.legal_moves[0]
facedown.run(choose)
"""
BOTS = {"ada": TALKER, "bob": TALKER, "cy": "raise SystemExit('last words of {0}')"}
TEXTS = {
    "ada": {"output of ada", "traceback of ada", "note of ada"},
    "bob": {"output of bob", "traceback of bob", "note of bob"},
    "cy": {"last words of cy"},
}
EVERY_TEXT = set().union(*TEXTS.values())


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    """Bots that no check would pass, entered as their entrants' uploads."""
    shell = Shell(tmp_path_factory.mktemp("contest"))
    requested = RequestedSettings(game="liars-dice", seed="privacy", move_time=10)
    for name, text in BOTS.items():
        enter(shell.folder / "ladder", name, name, text.format(name), requested)
    with serving(shell, *QUICK, "--games", 20) as contest:
        contest.played("ada", 20)
        until(lambda: contest.standings()["cy"]["withdrawn"])
        yield contest


def whole_site(contest, token=None):
    games = [f"games/{game['id']}" for game in contest.get("games.json").json()["games"]]
    stems = ["games", "enter", *(f"bots/{name}" for name in BOTS), *games]
    paths = [f"{stem}.{form}" for stem in stems for form in ("html", "json")]
    paths += [f"records/{game.removeprefix('games/')}.json" for game in games]
    paths += ["index.html", "head-to-head.html", "standings.json"]
    return "".join(contest.get(path, token).raise_for_status().text for path in paths)


def texts_in(site):
    return {text for text in EVERY_TEXT if text in site}


def test_the_public_see_no_bots_text(contest):
    assert texts_in(whole_site(contest)) == set()
    assert contest.standings()["cy"]["withdrawn"] == "could not be started"


@pytest.mark.parametrize("name", BOTS)
def test_an_owner_sees_only_their_own(contest, name):
    assert texts_in(whole_site(contest, contest.invite(name))) == TEXTS[name]


def test_the_organiser_sees_all_but_the_key_and_the_seeds(contest):
    site = whole_site(contest, contest.organiser)
    assert texts_in(site) == EVERY_TEXT
    game_id = contest.get("games.json").json()["games"][0]["id"]
    with contest.ladder() as ladder:
        secrets = [ladder.settings.key, *(game.bot_seed for game in Search(ladder).games("id"))]
        record, deal = Redactor(ladder, Entrant("organiser", organises=True)).deal(game_id)
    assert not any(game.bot_seed for game in [record, *deal])
    assert not any(secret.hex() in site for secret in secrets)


def test_a_games_seeds_are_given_only_for_ones_own_seats(contest):
    with contest.ladder() as ladder:
        game = next(Search(ladder, Filter("ada", "bob")).games("id"))
    path, seat = f"records/{game.id}.json", game.seats[:].index("ada@1")
    own = {str(turn.number): turn.seed for turn in fold.turns(game) if turn.seat == seat}
    assert contest.get(path, contest.invite("ada")).json()["seeds"] == own != {}
    assert contest.get(path).json()["seeds"] == {}
    assert contest.get(path, "0" * 40).status_code == 401


def test_a_forfeits_command_works_on_the_entrants_own_machine(contest, shell):
    token = contest.invite("ada")
    (message,) = contest.get("logs/ada@1.json", token).json()["forfeits"]
    _, *command = shlex.split(re.search("facedown ask .*", message)[0])
    asked = shell.run(*command, "--token", contest.link(token), status=1)
    assert "ValueError: traceback of ada" in asked.stdout
    assert not list(shell.folder.iterdir())

    # Anyone can make up an address, so only a link to that very site is sent there.
    for other in (token, f"http://localhost:1/enter.html#{token}"):
        assert "Give your link" in shell.refusal(*command, "--token", other)
    shell.write("fixed.py", TALKER.replace("% 12 == 0", "< 0"))
    fixed = shell.run("ask", "fixed.py", *command[2:])
    assert "It answers" in fixed.stdout
    assert "only for its owner" in fixed.stderr
    assert "no game 99-1a" in shell.refusal("ask", "fixed.py", f"{contest.url}games/99-1a.html")


def test_a_seeded_ladder_takes_no_uploads(contest):
    answer = contest.send(contest.organiser, "bot.py", "")
    assert answer.status_code == 403
    assert "seed" in answer.json()["error"]


def test_the_organisers_own_trials_are_not_shown(contest):
    trial = contest.shell.json("play", "ada", "random")["id"]
    assert contest.get(f"games/{trial}.html").status_code == 404
    assert contest.get("games.json").json()["total"] == 20
    assert contest.get("bots/random.html").status_code == 404


def test_filters_list_what_the_command_lists(contest):
    with contest.ladder() as ladder:
        wanted = Filter(
            roster.find(ladder, "ada").label, result="lost", forfeit=True, kind="ladder"
        )
        expected = [game.id for game in Search(ladder, wanted).games("newest")]
    listed = contest.get("games.json?bot=ADA&rival=&result=lost&forfeit=on").json()["games"]
    assert 0 < len(expected) < 20
    assert [game["id"] for game in listed] == expected


class Links(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found += [value for name, value in attributes if name in ("href", "src", "action")]


def test_a_report_is_public_whole_and_can_be_written_again(contest):
    shell, site = contest.shell, contest.shell.folder / "the site"
    assert shell.json("report", site, "--replays", 500)["replays"] == 20
    assert texts_in("".join(path.read_text() for path in site.rglob("*.*"))) == set()

    assert shell.json("report", site, "--replays", 3)["replays"] == 3
    assert len(list(site.glob("games/*.html"))) == 3
    assert json.loads((site / "standings.json").read_text())["games"] == 20
    files = {str(path) for path in site.rglob("*")}
    for page in site.rglob("*.html"):
        for link in Links(page.read_text()).found:
            target = urlsplit(urljoin(page.as_uri(), link))
            assert target.scheme == "data" or unquote(target.path) in files, (page, link)


def test_a_report_overwrites_nothing_else(contest):
    assert "is not an earlier report" in contest.shell.refusal("report", "ladder")
