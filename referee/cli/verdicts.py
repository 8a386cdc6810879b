"""Showing a comparison as its interval narrows, and its verdict."""

from dataclasses import asdict, astuple

from rich.text import Text

from ratings import UNBOUNDED
from referee.cli.terminal import in_folder, say, say_json, say_table
from referee.cli.watching import TerminalWatcher
from referee.improve.duel import Lead
from referee.ladder.watcher import Progress
from referee.replay.wording import figure_value_text, scores_text

_HALF_BAR = 15


class VerdictWatcher(TerminalWatcher):
    lead: Lead | None = None

    def update(self, lead: Lead) -> None:
        self.lead = lead
        reach = max(5 * lead.margin, 2 * abs(lead.value)) or 1
        low, value, high = (
            round(end / reach * _HALF_BAR) for end in (lead.low, lead.value, lead.high)
        )
        bar = "".join(
            "●" if at == value else "│" if at == 0 else "━" if low <= at <= high else "·"
            for at in range(-_HALF_BAR, _HALF_BAR + 1)
        )
        self.status(Text(f"{bar}  {_lead_text(lead)}, {_play_text(lead)}", no_wrap=True))

    def progress(self, progress: Progress) -> None:
        """Nobody knows how many games are left."""

    def conclude(self, as_json: bool) -> None:
        if (lead := self.lead) is None:
            return
        if as_json:
            say_json(asdict(lead))
            return
        self.say_verdict(lead)
        if lead.verdict == "undecided" and 2 * sum(lead.forfeits.values()) <= lead.games:
            say("The same command carries on, and a greater --games goes further.")
        self._show_contrast(lead)
        which = "--kind compare" if lead.against else f"--rival {lead.old}"
        say(f"Its games: facedown games --bot {lead.new} {which}{in_folder(self.folder)}")

    def say_verdict(self, lead: Lead) -> None:
        verdict = {
            "better": f"{lead.new} is better than {lead.old}",
            "worse": f"{lead.new} is worse than {lead.old}",
            "close": f"{lead.new} is close to {lead.old}, within {lead.margin:g} {lead.unit}",
            "undecided": f"{lead.new} against {lead.old} is undecided",
        }[lead.verdict]
        say(f"{verdict}: {_lead_text(lead)} after {_play_text(lead)}.")
        if lead.against:
            say(f"Both played {', '.join(lead.against)}.")
        for bot, parameters in lead.parameters.items():
            say(f"{bot} has {parameters}")
        if any(lead.forfeits.values()):
            say(
                "Forfeits: "
                + ", ".join(f"{count:,} by {bot}" for bot, count in lead.forfeits.items())
                + "."
            )
        for remark in lead.remarks:
            say(remark)
        if lead.deals == "independent":
            say("Deals were independent. If both bots are yours, --deals duplicate is quicker.")

    def _show_contrast(self, lead: Lead) -> None:
        rows = [
            [name.removesuffix(" %"), *(figure_value_text(name, value) for value in values)]
            for name, *values in map(astuple, lead.contrast.figures)
        ]
        if rows:
            say("")
            say_table([["They differ most in", lead.new, lead.old], *rows])
            say("")
        if partings := lead.contrast.partings:
            say(f"Moves of {lead.new} at which they parted:")
        for each in partings:
            say(f"  facedown ask {lead.old} {each.game} --step {each.step}{in_folder(self.folder)}")


def _play_text(lead: Lead) -> str:
    return {
        "games": f"{lead.games:,} whole games",
        "luck": f"{lead.games:,} games, less their luck",
        "hands": f"{lead.hands or 0:,} single hands",
    }[lead.method]


def _lead_text(lead: Lead) -> str:
    if lead.elo is None:
        # Zero is an end too, so that the digits show which side of it the interval lies.
        nearest = min(lead.high - lead.low, *(10 * abs(end) for end in (lead.low, lead.high)))
        score, low, high = scores_text([lead.value, lead.low, lead.high], 0, nearest)
        return f"{score} {lead.unit} ({low} to {high})"
    low, high = _end(lead.low), _end(lead.high)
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
    return f"{round(lead.elo):+d} Elo ({interval})"


def _end(elo: float) -> str:
    """A verdict comes just as an end passes zero, so its side of zero must show."""
    if abs(elo) >= UNBOUNDED:
        return "?"
    return f"{elo:+.1g}" if abs(elo) < 1 else f"{elo:+.0f}"
