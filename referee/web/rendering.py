"""The templates, the words and shapes that they may use, and the files that pages link to."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from referee.contest.entries import PLAYING
from referee.durations import show_seconds
from referee.escaping import for_terminal
from referee.replay import summary, wording
from referee.replay.page import VIEWER
from referee.sizes import show_size
from referee.stamps import show_time
from referee.web import drawing

_HERE = Path(__file__).parent


def render(template: str, **facts: Any) -> str:
    """Every link is relative to `root`, so the site works under any path, and from a disk."""
    return _environment().get_template(template).render({"root": "", **facts})


@cache
def static_files() -> dict[str, bytes]:
    paths = [VIEWER / "base.css", *(_HERE / "static").iterdir()]
    return {path.name: path.read_bytes() for path in paths}


@cache
def _environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(wording=wording, summary=summary, drawing=drawing, PLAYING=PLAYING)
    jinja.filters.update(
        count="{:,}".format,
        percent="{:.1%}".format,
        tick=drawing.tick_text,
        escaped=for_terminal,
        size=show_size,
        seconds=show_seconds,
        when=lambda stamp: show_time(datetime.fromisoformat(stamp)),
    )
    return jinja
