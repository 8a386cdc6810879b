"""Showing a search for parameters as it goes, and what it found."""

import shlex
import time
from dataclasses import asdict

from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from referee.cli.terminal import say, say_json, say_table
from referee.cli.verdicts import VerdictWatcher
from referee.durations import show_seconds
from referee.escaping import for_terminal
from referee.improve.tuning.history import Effect
from referee.improve.tuning.search import Headway
from referee.improve.tuning.tune import Tuning
from referee.ladder.watcher import Progress

_BARS = "█▇▆▅▄▃▂▁"
_ADVICE = {
    "better": [],
    "close": ["These values gain little or nothing:"],
    "worse": ["Keep the bot as it stands, or try other ranges. These values did worse:"],
    "undecided": ["A greater --minutes would search and test further. The best so far:"],
}


class TuningWatcher(VerdictWatcher):
    _search: tuple[Headway, float, float] | None = None

    def searching(self, headway: Headway, seconds: float) -> None:
        self._search = headway, seconds, time.monotonic()

    def progress(self, progress: Progress) -> None:
        if self.lead or not self._search:
            return
        headway, seconds, since = self._search
        spent = min(headway.seconds + time.monotonic() - since, seconds)
        lead = "" if headway.lead is None else f", lately {headway.lead:+.0f}"
        line = Table.grid(padding=(0, 2))
        line.add_row(
            ProgressBar(seconds, spent, width=16),
            Text(f"{show_seconds(max(1, round(seconds - spent)))} left", no_wrap=True),
            Text(f"{headway.trials:,} trials{lead}", no_wrap=True),
            Text(for_terminal(" ".join(headway.values))),
        )
        self.status(line)

    def report(self, tuning: Tuning, as_json: bool) -> None:
        if as_json:
            found = asdict(tuning)
            say_json((found.pop("lead") or {}) | found)
            return
        self.lead, unit = tuning.lead, tuning.unit
        most = max(max(effect.costs) for effect in tuning.effects) or 1
        rows = [
            [effect.name, tuning.best[effect.name], *_plot(effect, most, unit)]
            for effect in tuning.effects
        ]
        heading = ["Parameter", "Best", "", f"In {tuning.trials:,} trials", "", "Matters by"]
        say_table([heading, *rows], left=(0, 3, 4, 5))
        if not tuning.lead:
            say("", "It has those values already.")
            return
        say("", "On fresh deals:")
        self.say_verdict(tuning.lead)
        options = (f"--set {shlex.quote(f'{name}={value}')}" for name, value in tuning.best.items())
        say("", *_ADVICE[tuning.lead.verdict], " ".join(options))


def _plot(effect: Effect, most: float, unit: str) -> list[str]:
    """Every parameter is drawn to one scale."""
    if effect.is_idle:
        return ["", "", "", "It made no difference to any move."]
    bars = [_BARS[round(cost / most * (len(_BARS) - 1))] for cost in effect.costs]
    matters = f"{max(effect.costs):,.0f} {unit}"
    if effect.is_range:
        return [effect.values[0], "".join(bars), effect.values[-1], matters]
    return ["", "  ".join(map(" ".join, zip(effect.values, bars, strict=True))), "", matters]
