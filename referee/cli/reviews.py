"""Showing a review."""

import shlex
from dataclasses import asdict

from rich.progress_bar import ProgressBar
from rich.table import Table

from referee.cli.terminal import in_folder, say, say_json, say_table
from referee.cli.watching import TerminalWatcher
from referee.improve.reviewing.review import Review
from referee.improve.reviewing.weaknesses import Weakness
from referee.replay.wording import scores_text

_ILLUSTRATED = 3


class ReviewWatcher(TerminalWatcher):
    def reviewing(self, reviewed: int, games: int) -> None:
        line = Table.grid(padding=(0, 2))
        line.add_row(ProgressBar(games, reviewed, width=28), f"{reviewed:,}/{games:,} reviewed")
        self.status(line)

    def report(self, review: Review, mentor: str, as_json: bool) -> None:
        if as_json:
            say_json(asdict(review))
            return
        extent = f"{review.turns:,} turns of {review.games:,} game{'s' * (review.games != 1)}"
        values = f" with {review.parameters}" * bool(review.parameters)
        say(f"{review.bot}{values}, beside {review.mentor}: {extent}.")
        if review.forfeits:
            listing = f"facedown games --forfeit --bot {review.bot}{in_folder(self.folder)}"
            say(f"It forfeited {review.forfeits:,} of them, so mend that first: {listing}")
        for who, turns in review.faults.items():
            say(f"{turns:,} turns are left out, because {who} faulted. Try `facedown check` on it.")
        if not review.kinds:
            if not (review.forfeits or review.faults):
                say("The two never differed. Name another with --mentor.")
            return
        say("")
        heading = ["Where they differ", "Times a game", f"Cost in {review.unit}", "95% interval"]
        say_table([heading, *map(_row, review.kinds)])
        options = f" --mentor {shlex.quote(mentor)}{in_folder(self.folder)}"
        if all(kind.low <= 0 for kind in review.kinds):
            say("", "None of these is sure to cost anything. More --games would tell.")
        for kind in review.kinds[:_ILLUSTRATED]:
            if kind.cost > 0:
                say("", f"{kind.kind[:1].upper()}{kind.kind[1:]}:")
                for each in kind.examples:
                    say(f"  “{each.played}”, where {review.mentor} has “{each.advised}”")
                    say(f"    facedown replay {each.game} --step {each.step}{options}")


def _row(kind: Weakness) -> list[str]:
    cost, low, high = scores_text(
        [kind.cost, kind.low, kind.high], 0, max(kind.high - kind.low, 10)
    )
    return [kind.kind, f"{kind.times:.2f}", cost.lstrip("+"), f"{low} to {high}".replace("+", "")]
