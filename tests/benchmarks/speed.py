"""Speed on one core: python -m tests.benchmarks.speed [ACPC folder] [--only holdem|six|euchre]

Every figure is of a whole `facedown ladder` command, with start-up, the default sandbox, logging
and storing. A decision is a turn that a bot was sent and answered.
"""

import argparse
import platform
import shutil
import tempfile
from functools import partial
from pathlib import Path

from referee.bots.run.sandbox import best_sandbox
from referee.games import load_game
from referee.games.game import RANDOM_BOT
from tests.benchmarks import acpc
from tests.benchmarks.runs import (
    FIRST_MOVE,
    FULL_HANDS,
    GAMES,
    copies,
    ladder,
    on_cores,
    processor,
    script,
    side_by_side,
    starter,
)

HOLDEM = load_game("holdem")
HANDS = HOLDEM.rules().hands
HEADS_UP_LIMIT = ("--game", "holdem", "--rule", "limit", "--games", 6000)
SIX_HANDED = ("--game", "holdem", "--rule", "seats=6", "--games", 2400)


def holdem_bots():
    """Each title's bot, and whether its twin for the dealer is the compiled one."""
    yield "Python bots that call", HOLDEM.bots["caller"], False
    if shutil.which("cargo"):
        example = starter("rust", "holdem", Path(__file__).with_name("acpc_example.rs"))
        yield "compiled bots that play as the ACPC's example does", example, True


def holdem(dealer):
    def hands_a_second(bot):
        run = ladder(*copies(bot), *HEADS_UP_LIMIT)
        return run.games * HANDS / run.seconds

    for title, bot, compiled in holdem_bots():
        ours = partial(hands_a_second, bot)
        beside(dealer, f"Hands a second of heads-up limit, {title}", ours, compiled, "hands")


def six(dealer):
    for title, bot, _ in holdem_bots():
        side_by_side(
            f"Decisions a second, {title}",
            partial(decisions_a_second, *copies(bot, 6), *SIX_HANDED),
            partial(decisions_a_second, *copies(bot), *HEADS_UP_LIMIT),
            ("six-handed no-limit", "heads-up limit"),
        )


def euchre(dealer):
    def measure(title, compiled, *arguments):
        ours = partial(decisions_a_second, *arguments, "--games", GAMES)
        beside(dealer, f"Decisions a second of Euchre, {title}", ours, compiled, "decisions")

    with tempfile.TemporaryDirectory() as folder:
        measure("Python bots that take the first move", False, *copies(script(folder)), *FULL_HANDS)
        measure("Python bots that move at random", False, *copies(RANDOM_BOT))
        for language, tool in (("Go", "go"), ("Rust", "cargo")):
            if shutil.which(tool):
                measure(f"the {language} starter", True, *copies(starter(language.lower())))
        one_table = script(folder, FIRST_MOVE.replace("[0]", "[0], tables=1"), "single")
        rate = decisions_a_second(*copies(one_table), *FULL_HANDS, "--games", 100)
    print(
        f"Python bots at one table each: {rate:,.0f}. A gRPC round trip is slower than ACPC's "
        "plain socket."
    )


def decisions_a_second(*arguments):
    return ladder(*arguments).rate


def beside(dealer, title, ours, compiled, unit):
    def theirs():
        with on_cores(1):
            return getattr(acpc.play(dealer, compiled=compiled), unit)

    if dealer:
        side_by_side(title, ours, theirs, ("Facedown", "ACPC"))
    else:
        print(f"{title}: {ours():,.0f}", flush=True)


def main():
    parts = {part.__name__: part for part in (holdem, six, euchre)}
    parser = argparse.ArgumentParser()
    parser.add_argument("dealer", nargs="?", help="a folder in which the ACPC dealer is built")
    parser.add_argument("--only", choices=parts)
    asked = parser.parse_args()
    print(f"{processor()}, Python {platform.python_version()}, sandbox: {best_sandbox()}")
    for name, part in parts.items():
        if asked.only in (None, name):
            part(asked.dealer)


if __name__ == "__main__":
    main()
