"""How quickly a large ladder's pages are served, and what open browsers cost its games.

Run `python -m tests.benchmarks.site [LARGE]`. LARGE is a ladder from tests.benchmarks.large, which
is copied. A browser here does what live.js does: it holds an event stream open, and fetches its
page again at each new edition.
"""

import shutil
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import trio

from referee.children import WORKER
from referee.ladder.store.deals import last_deal
from tests.benchmarks.large import make_large_ladder
from tests.conftest import Shell
from tests.web.contest import serving, until

BROWSERS = 100
OPEN_PAGES = ["index.html", "bots/bot007.html", "index.html", "head-to-head.html", "index.html"]
PAGES = [
    "index.html",
    "head-to-head.html",
    "standings.json",
    "bots/bot007.html",
    "games.html",
    "games.html?page=200",
    "games.html?bot=bot007&result=lost",
    "games.html?bot=bot001&rival=bot002",
    "games.html?forfeit=on",
    "games/1-1a.html",
    "games/1-1a.json",
    "enter.html",
    "rules.html",
]
TRIES, ROUNDS, SECONDS = 20, 4, 30


def time_pages(contest):
    print(f"{'page':38}{'median':>8}{'slowest':>9}{'CPU':>6}  (ms, of {TRIES})")
    for page in PAGES:
        times, before = [], cpu_seconds([contest.site])
        for _ in range(TRIES):
            times.append(1000 * contest.get(page).raise_for_status().elapsed.total_seconds())
            time.sleep(0.05)
        cpu = 1000 * (cpu_seconds([contest.site]) - before) / TRIES
        print(f"{page:38}{median(times):8.0f}{max(times):9.0f}{cpu:6.0f}", flush=True)


async def ask(port, path):
    stream = await trio.open_tcp_stream("127.0.0.1", port)
    headers = "Host: localhost\r\nAccept-Encoding: gzip\r\nConnection: close"
    await stream.send_all(f"GET /{path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    return stream


async def browse(port, page, fetched):
    shown = None
    async with await ask(port, "events") as events:
        async for chunk in events:
            edition = chunk.partition(b"data:")[2].partition(b"\n")[0]
            if edition and shown not in (None, edition):
                async with await ask(port, page) as answer:
                    fetched.append(b"".join([part async for part in answer])[:12])
            shown = edition or shown


async def keep_open(port, browsers):
    fetched = []
    with trio.move_on_after(SECONDS):
        async with trio.open_nursery() as nursery:
            for page in islice(cycle(OPEN_PAGES), browsers):
                nursery.start_soon(browse, port, page, fetched)
            await trio.sleep_forever()
    assert set(fetched) <= {b"HTTP/1.1 200"}
    return len(fetched)


def stored_games(contest):
    with contest.ladder() as ladder:
        return 2 * last_deal(ladder.db)


def site_seconds(contest):
    """The CPU time of the processes that serve the site and work out the standings."""
    return cpu_seconds([contest.site, *contest.site.children()])


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def worker_seconds(contest):
    """This follows the games played, which are stored in lumps too large to count by."""
    family = contest.site.parent().children()
    workers = [each for each in family if WORKER in each.cmdline()]
    assert workers
    return cpu_seconds(workers)


def time_games(contest):
    """Spells with and without browsers alternate, so that a drift in speed falls on both."""
    totals = {browsers: [0, 0, 0] for browsers in (0, BROWSERS)}
    for browsers in islice(cycle([0, BROWSERS, BROWSERS, 0]), 2 * ROUNDS):
        workers, site = worker_seconds(contest), site_seconds(contest)
        fetched = trio.run(keep_open, contest.port, browsers)
        spell = (worker_seconds(contest) - workers, site_seconds(contest) - site, fetched)
        totals[browsers] = [sum(pair) for pair in zip(totals[browsers], spell, strict=True)]
    span = ROUNDS * SECONDS
    for browsers, (workers, site, fetched) in totals.items():
        print(
            f"{browsers:3} browsers fetched {fetched} pages. Of one core, the site took "
            f"{site / span:.1%} and the workers {workers / span:.1%}"
        )


def main(large=None):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "ladder")
        shutil.copytree(large, folder) if large else make_large_ladder(folder)
        with serving(Shell(folder.parent), "--games", 4000) as contest:
            before = stored_games(contest)
            until(lambda: stored_games(contest) > before + 1000, seconds=600)
            time_pages(contest)
            time_games(contest)


if __name__ == "__main__":
    main(*sys.argv[1:])
