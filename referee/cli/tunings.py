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
from referee.improve.tuning.search import Standing
from referee.improve.tuning.tune import Tuning
from referee.ladder.watcher import Progress

_BARS = "█▇▆▅▄▃▂▁"


class TuningWatcher(VerdictWatcher):
    _search: tuple[Standing, float, float] | None = None

    def searching(self, standing: Standing, seconds: float) -> None:
        self._search = standing, seconds, time.monotonic()

    def progress(self, progress: Progress) -> None:
        if self.lead or not self._search:
            return
        standing, seconds, since = self._search
        spent = min(standing.seconds + time.monotonic() - since, seconds)
        lead = "" if standing.lead is None else f", lately {standing.lead:+.0f}"
        line = Table.grid(padding=(0, 2))
        line.add_row(
            ProgressBar(seconds, spent, width=16),
            Text(f"{show_seconds(max(1, round(seconds - spent)))} left", no_wrap=True),
            Text(f"{standing.trials:,} trials{lead}", no_wrap=True),
            Text(for_terminal(" ".join(standing.values))),
        )
        self.status(line)

    def report(self, tuning: Tuning, as_json: bool) -> None:
        if as_json:
            found = asdict(tuning)
            say_json(found.pop("lead") | found)
            return
        self.lead, unit = tuning.lead, tuning.lead.unit
        most = max(max(effect.costs) for effect in tuning.effects) or 1
        rows = [
            [effect.name, tuning.best[effect.name], *_plot(effect, most, unit)]
            for effect in tuning.effects
        ]
        heading = ["Parameter", "Best", "", f"In {tuning.trials:,} trials", "", "Matters by"]
        say_table([heading, *rows], left=(0, 3, 4, 5))
        say("", "On fresh deals:")
        self.say_verdict(tuning.lead)
        options = (f"--set {shlex.quote(f'{name}={value}')}" for name, value in tuning.best.items())
        say("", " ".join(options))


def _plot(effect: Effect, most: float, unit: str) -> list[str]:
    """Every parameter is drawn to one scale."""
    if effect.is_idle:
        return ["", "", "", "It made no difference to any move."]
    bars = [_BARS[round(cost / most * (len(_BARS) - 1))] for cost in effect.costs]
    matters = f"{max(effect.costs):,.0f} {unit}"
    if effect.is_range:
        return [effect.values[0], "".join(bars), effect.values[-1], matters]
    return ["", "  ".join(map(" ".join, zip(effect.values, bars, strict=True))), "", matters]
