"""A person at the terminal, who joins a game as any bot would."""

import re
import shutil
import sys
import threading
from collections.abc import Callable
from typing import Any

import facedown
from facedown.ranges import amounts, legal_ranges, with_amount
from referee.cli.terminal import columns, remark
from referee.games import Game, Teller

_LONGEST_LINE = 1024


def take_seat(game: Game, address: str, token: str, leave: Callable[[], None]) -> None:
    """Play from the terminal, on a thread. `leave` is called if the input ends."""
    teller = game.teller

    class Human:
        def __call__(self, view: Any) -> Any:
            remark(f"\n{teller.text(view)}")
            chosen = _choose(teller, view)
            if chosen is None:
                leave()
                threading.Event().wait()  # An answer now would be a move that nobody made.
            return chosen

        def observe(self, view: Any) -> None:
            remark(f"\nThe hand is over.\n{teller.text(view)}")

    arguments = {"tables": 1, "address": address, "token": token}
    threading.Thread(target=facedown.run, args=(Human,), kwargs=arguments, daemon=True).start()


def _choose(teller: Teller, view: Any) -> Any | None:
    """A move from the menu, in which the listed moves come before the ranges."""
    texts, listed = teller.legal_texts(view), len(view.legal_moves)
    cells = [f"{number:>3}. {text}" for number, text in enumerate(texts, start=1)]
    across = max(1, min(6, shutil.get_terminal_size().columns // (max(map(len, cells)) + 2)))
    cells += [""] * (-len(cells) % across)
    rows = [cells[start : start + across] for start in range(0, len(cells), across)]
    remark("\n".join(columns(rows, left=range(across))))
    numbers = {str(number + 1): number for number in range(len(texts))}
    numbers |= {text.lower(): number for number, text in enumerate(texts[:listed])}
    if len(texts) == 1:
        numbers[""] = 0
    while (typed := _ask("Your move: ")) is not None:
        if (number := numbers.get(typed)) is not None:
            if number < listed:
                return view.legal_moves[number]
            return _choose_amount(view.legal_ranges[number - listed])
        for move in _typed_with_amount(typed, view):
            if _words(typed) <= _words(teller.text(move)):
                return move
        remark(f"Type a number from 1 to {len(texts)}, or Ctrl-D to leave.")
    return None


def _words(text: str) -> set[str]:
    return {*text.lower().replace(",", "").split()}


def _choose_amount(moves: Any) -> Any | None:
    allowed = amounts(moves)
    while (typed := _ask(f"How much, from {allowed[0]} to {allowed[-1]}: ")) is not None:
        if (digits := typed.replace(",", "")).removeprefix("-").isdecimal() and int(
            digits
        ) in allowed:
            return with_amount(moves, int(digits))
    return None


def _typed_with_amount(typed: str, view: Any) -> list[Any]:
    """The legal moves whose amount is a number in `typed`."""
    numbers = [*map(int, re.findall(r"\d+", typed.replace(",", "")))]
    return [
        with_amount(each, n) for each in legal_ranges(view) for n in numbers if n in amounts(each)
    ]


def _ask(prompt: str) -> str | None:
    """A line in lower case, or None once the input has ended."""
    print(prompt, end="", file=sys.stderr, flush=True)
    # Unbuffered, because Python cannot exit while a thread waits inside sys.stdin.
    with open(0, "rb", buffering=0, closefd=False) as keyboard:
        line = keyboard.readline(_LONGEST_LINE)
    return (
        " ".join(line.decode(errors="replace").lower().split()).removesuffix(".") if line else None
    )
