"""Showing a comparison as its interval narrows, and its verdict."""

from dataclasses import asdict

from rich.text import Text

from ratings import UNBOUNDED
from referee.cli.terminal import in_folder, say, say_json
from referee.cli.watching import TerminalWatcher
from referee.improve.compare import Answer

_HALF_BAR = 15


class VerdictWatcher(TerminalWatcher):
    answer: Answer | None = None

    def update(self, answer: Answer) -> None:
        self.answer = answer
        reach = max(5 * answer.margin, 2 * abs(answer.elo), 50)
        low, elo, high = (
            round(end / reach * _HALF_BAR) for end in (answer.low, answer.elo, answer.high)
        )
        bar = "".join(
            "●" if at == elo else "│" if at == 0 else "━" if low <= at <= high else "·"
            for at in range(-_HALF_BAR, _HALF_BAR + 1)
        )
        self.status(Text(f"{bar}  {_lead(answer)}, {answer.games:,} games", no_wrap=True))

    def progress(self, played: int, left: int, decisions: int) -> None:
        """Nobody knows how many games are left."""

    def conclude(self, as_json: bool) -> None:
        if (answer := self.answer) is None:
            return
        if as_json:
            say_json(asdict(answer))
            return
        verdict = {
            "better": f"{answer.new} is better than {answer.old}",
            "worse": f"{answer.new} is worse than {answer.old}",
            "close": f"{answer.new} is close to {answer.old}, within {answer.margin:g} Elo",
            "undecided": f"{answer.new} against {answer.old} is undecided",
        }[answer.verdict]
        say(f"{verdict}: {_lead(answer)} after {answer.games:,} games.")
        if any(answer.forfeits.values()):
            say(
                "Forfeits: "
                + ", ".join(f"{count:,} by {bot}" for bot, count in answer.forfeits.items())
                + "."
            )
        if answer.verdict == "undecided":
            say("The same command carries on, up to --games.")
        say(
            f"Its games: facedown games --bot {answer.new} --rival "
            f"{answer.old}{in_folder(self.folder)}"
        )


def _lead(answer: Answer) -> str:
    low, high = _end(answer.low), _end(answer.high)
    if "?" in (low, high):
        interval = (
            "no bound yet"
            if low == high
            else f"at least {low}"
            if high == "?"
            else f"at most {high}"
        )
    else:
        interval = f"{low} to {high}"
    return f"{round(answer.elo):+d} Elo ({interval})"


def _end(elo: float) -> str:
    """A verdict comes just as an end passes zero, so its side of zero must show."""
    if abs(elo) >= UNBOUNDED:
        return "?"
    return f"{elo:+.1g}" if abs(elo) < 1 else f"{elo:+.0f}"
