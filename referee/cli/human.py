"""A person at the terminal, who joins a game as any bot would."""

import shutil
import sys
import threading
from collections.abc import Callable
from typing import Any

import facedown
from referee.cli.terminal import columns, remark
from referee.games import Game

_LONGEST_LINE = 1024


def take_seat(game: Game, address: str, token: str, leave: Callable[[], None]) -> None:
    """Play from the terminal, on a thread. `leave` is called if the input ends."""
    teller = game.teller

    class Human:
        def __call__(self, view: Any) -> Any:
            remark(f"\n{teller.text(view)}")
            chosen = _choose([teller.text(move) for move in view.legal_moves])
            if chosen is None:
                leave()
                threading.Event().wait()  # An answer now would be a move that nobody made.
            return view.legal_moves[chosen]

        def observe(self, view: Any) -> None:
            remark(f"\nThe hand is over.\n{teller.text(view)}")

    arguments = {"tables": 1, "address": address, "token": token}
    threading.Thread(target=facedown.run, args=(Human,), kwargs=arguments, daemon=True).start()


def _choose(moves: list[str]) -> int | None:
    cells = [f"{number:>3}. {move}" for number, move in enumerate(moves, start=1)]
    across = max(1, min(6, shutil.get_terminal_size().columns // (max(map(len, cells)) + 2)))
    cells += [""] * (-len(cells) % across)
    rows = [cells[start : start + across] for start in range(0, len(cells), across)]
    remark("\n".join(columns(rows, left=range(across))))
    numbers = {str(number + 1): number for number in range(len(moves))}
    # Unbuffered, because Python cannot exit while a thread waits inside sys.stdin.
    with open(0, "rb", buffering=0, closefd=False) as keyboard:
        while True:
            print("Your move: ", end="", file=sys.stderr, flush=True)
            if not (line := keyboard.readline(_LONGEST_LINE)):
                return None
            typed = " ".join(line.decode(errors="replace").split()).removesuffix(".")
            if typed in numbers or (len(moves) == 1 and not typed):
                return numbers.get(typed, 0)
            if typed.lower() in (lowered := [move.lower() for move in moves]):
                return lowered.index(typed.lower())
            remark(f"Type a number from 1 to {len(moves)}, or Ctrl-D to leave.")
