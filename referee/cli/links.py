"""An entrant's link to a contest, as a command gets it."""

import sys
from typing import Annotated

import typer

from referee.escaping import for_terminal

Token = Annotated[
    str,
    typer.Option(
        "--token",
        metavar="LINK",
        envvar="FACEDOWN_ENTRANT_TOKEN",
        show_default=False,
        help="Your link to a contest, from its organiser.",
    ),
]


def link_for(url: str, given: str) -> str:
    """The link to a site that a file or a message named, or nothing if it cannot be asked for.

    A bare token does not say which contest it is for, so it is never sent to such a site.
    """
    from referee.web.client import site_of

    if site_of(given) == url:
        return given
    if not sys.stdin.isatty():
        return ""
    words = for_terminal(f"Paste your link to {url} (it is not shown)")
    typed: str = typer.prompt(words, default="", show_default=False, hide_input=True, err=True)
    return typed if site_of(typed) else ""
