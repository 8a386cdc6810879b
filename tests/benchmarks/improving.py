"""Whether `tune` and `review` find what is planted: python -m tests.benchmarks.improving NAME"""

import sys
import tempfile
import time
from pathlib import Path

from tests.conftest import Shell
from tests.improve.variants import variant

# Each constant of `beginner`, what it is spoilt to, and the range in which it is looked for.
SPOILT = {
    "ENOUGH_TO_CALL": (3.1, "1..4"),
    "SMALL_TRUMP": (0.3, "0..1"),
    "UPCARD_WITH_PARTNER": (-0.3, "-1..1.5"),
    "UPCARD_WITH_RIVAL": (0.6, "-1.5..1"),
    "LEAN_TO_NEXT": (-0.5, "-1..1.5"),
}
FLAWS = ("calls in round 2", "leads as defender", "discards")


def lead_text(lead):
    return f"{lead['elo']:+.0f} ({lead['low']:+.0f} to {lead['high']:+.0f})"


def tune(shell):
    shell.write("spoilt.py", variant())
    spoilt = [f"--set={name}={value}" for name, (value, _) in SPOILT.items()]
    ranges = [f"{name}={values}" for name, (_, values) in SPOILT.items()]
    began = time.monotonic()
    found = shell.json("tune", "spoilt.py", *ranges, *spoilt, "--minutes", 3)
    print(f"{time.monotonic() - began:.0f} s, {found['trials']} trials: {found['best']}")
    print(f"over the spoilt bot: {lead_text(found)}")
    for name, options in (("spoilt", spoilt), ("tuned", found["best"].items())):
        values = options if name == "spoilt" else [f"--set={key}={each}" for key, each in options]
        fresh = ("--dir", "fresh", "--deals", "duplicate", "--games", 2000)
        table = shell.json("ladder", f"{name}=spoilt.py", "beginner", *values, *fresh)
    print(*(f"{bot['name']} {lead_text(bot)}" for bot in table["bots"]), sep=", ")


def review(shell):
    """Beside `beginner` itself a flaw is all that differs. Beside `expert` more does."""
    for number, flaw in enumerate(FLAWS):
        bot = shell.write(f"flawed{number}.py", variant(change=flaw))
        for mentor in ("expert", "beginner"):
            began = time.monotonic()
            kinds = shell.json("review", bot, "--mentor", mentor)["kinds"][:2]
            print(f"{flaw}, beside {mentor}, in {time.monotonic() - began:.0f} s:", end=" ")
            print(*(f"{each['kind']} {lead_text(each | {'elo': each['cost']})}" for each in kinds))
        table = shell.json("ladder", bot, "beginner", "--games", 2000, "--dir", f"true{number}")
        print("  in a ladder:", lead_text(table["bots"][-1]), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        {"tune": tune, "review": review}[sys.argv[1]](Shell(Path(work)))
