"""The public pages, written out as files."""

import gzip
import json
import math
import shutil
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from facedown.v1.record_pb2 import Record
from referee.errors import Refused
from referee.labels import split_label
from referee.ladder.store.ladder import Ladder, check_output
from referee.web.board import Board, make_board
from referee.web.latest import LATEST_GAMES
from referee.web.pages import Page, Pages
from referee.web.rendering import static_files

_MARK = ".facedown-report"
_FOLDERS = ("bots", "games", "static")


def write_report(ladder: Ladder, folder: Path, replays: int) -> int:
    """Write the site into `folder`, over any earlier report. Return how many replays it has."""
    check_output(folder, ladder.folder)
    if not (folder / _MARK).exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
        raise Refused(f"{folder} is not empty, and is not an earlier report. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).touch()
    for name in _FOLDERS:
        shutil.rmtree(folder / name, ignore_errors=True)
        (folder / name).mkdir()
    board = make_board(ladder, live=False)
    pages = Pages(ladder, board)
    chosen = _choose(pages, board, replays)
    for path, content in _files(pages, board, chosen):
        (folder / path).write_bytes(content)
    return len(chosen)


def _choose(pages: Pages, board: Board, replays: int) -> list[Record]:
    """Each bot's latest games in turn, from the best bot down."""
    names = [bot.name for bot in board.standings.bots if bot.games][:replays]
    chosen: dict[str, Record] = {}
    each = 0
    while names and len(chosen) < replays:
        each = 2 * each or math.ceil(2 * replays / len(names))
        latest = [pages.latest_games(name, each) for name in names]
        chosen = {game.id: game for game in chain(*zip_longest(*latest)) if game}
        if all(len(games) < each for games in latest):
            break
    return list(islice(chosen.values(), replays))


def _files(pages: Pages, board: Board, chosen: list[Record]) -> Iterator[tuple[str, bytes]]:
    for name, content in static_files().items():
        yield f"static/{name}", content
    for path, document in board.documents.items():
        yield path, gzip.decompress(document)
    yield from _forms("rules", rules := pages.rules())
    yield "enter.json", json.dumps(rules.data).encode()
    yield from _forms("games", pages.chosen_games(chosen))
    for name in {bot.name for bot in board.versions.values()}:
        own = [game for game in chosen if name in (split_label(seat).name for seat in game.seats)]
        yield from _forms(f"bots/{name}", pages.bot(name, own[:LATEST_GAMES]))
    for game in chosen:
        yield f"games/{game.id}.html", pages.replay(game.id).encode()
        yield f"games/{game.id}.json", json.dumps(pages.game(game.id)).encode()


def _forms(path: str, page: Page) -> Iterator[tuple[str, bytes]]:
    yield f"{path}.html", page.html().encode()
    yield f"{path}.json", json.dumps(page.data).encode()
