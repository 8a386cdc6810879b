"""Showing a review."""

import shlex
from dataclasses import asdict

from rich.progress_bar import ProgressBar
from rich.table import Table

from referee.cli.terminal import in_folder, say, say_json, say_table
from referee.cli.watching import TerminalWatcher
from referee.improve.reviewing.review import Kind, Review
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
        extent = f"{review.turns:,} turns of {review.games:,} games"
        say(f"{review.bot} beside {review.mentor}: {extent}.")
        if review.faults:
            say(f"{review.faults:,} are left out, because a bot faulted on them.")
        if not review.kinds:
            say("The two never differed. Name another with --mentor.")
            return
        say("")
        heading = ["Where they differ", "Times a game", f"Cost in {review.unit}", "95% interval"]
        say_table([heading, *map(_row, review.kinds)])
        options = f" --mentor {shlex.quote(mentor)}{in_folder(self.folder)}"
        for kind in review.kinds[:_ILLUSTRATED]:
            if kind.cost > 0:
                say("", f"{kind.kind[:1].upper()}{kind.kind[1:]}:")
                for each in kind.examples:
                    say(f"  “{each.played}”, where {review.mentor} has “{each.advised}”")
                    say(f"    facedown replay {each.game} --step {each.step}{options}")


def _row(kind: Kind) -> list[str]:
    cost, low, high = scores_text(
        [kind.cost, kind.low, kind.high], 0, max(kind.high - kind.low, 10)
    )
    return [kind.kind, f"{kind.times:.2f}", cost.lstrip("+"), f"{low} to {high}".replace("+", "")]
