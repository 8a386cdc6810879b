"""Showing a check's findings as they come."""

import textwrap
from pathlib import Path

import typer

from referee.arena.check import Finding
from referee.cli.terminal import say, say_json
from referee.cli.watching import TerminalWatcher
from referee.escaping import for_terminal

_MOST_OUTPUT = 4096


class Checklist(TerminalWatcher):
    def __init__(self, folder: Path, as_json: bool) -> None:
        super().__init__(folder, _MOST_OUTPUT)
        self._as_json = as_json
        self._findings: list[Finding] = []

    def finding(self, finding: Finding) -> None:
        self._findings.append(finding)
        if not self._as_json:
            mark = (
                typer.style("ok  ", fg="green") if finding.passed else typer.style("FAIL", fg="red")
            )
            first, _, rest = for_terminal(finding.text).partition("\n")
            typer.echo(
                f"{mark}  {finding.step:<18}  {first}\n{textwrap.indent(rest, ' ' * 6)}".rstrip()
            )

    def conclude(self, passed: bool, words: str = "", **more: object) -> None:
        if self._as_json:
            say_json(
                {"ok": passed, "steps": [finding._asdict() for finding in self._findings], **more}
            )
        elif words:
            say(words)
