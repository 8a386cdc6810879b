"""Finding the bot in an archive or a repository, which people wrap in folders and add notes to."""

from pathlib import Path

from referee.bots.source.entry import SCRIPT, find, find_entry, has_usual_name, is_python
from referee.bots.source.junk import is_junk
from referee.bots.source.manifest import MANIFEST
from referee.errors import Refused

_PROJECT_FILES = ("pyproject.toml", "setup.py", "requirements.txt")
_MOST_NAMED = 5


def unwrap(folder: Path) -> Path:
    folder = _innermost(folder)
    match _content(folder):
        case [file] if file.suffix.lower() == ".py" and not file.is_symlink():
            file.rename(folder / SCRIPT)
    if any(find(folder, name) for name in _PROJECT_FILES):  # A part of it would lose the rest.
        return folder
    places = [folder, *map(_innermost, filter(_is_folder, _content(folder)))]
    for is_enough in (_is_plainly_a_bot, find_entry):
        if is_enough(folder):
            return folder
        found = [place for place in places if is_enough(place)]
        if len(found) > 1:
            names = ", ".join(repr(str(each.relative_to(folder))) for each in found[:_MOST_NAMED])
            raise Refused(f"It holds several bots: {names}. Enter one at a time.")
        if found:
            return found[0]
    return folder


def _is_plainly_a_bot(folder: Path) -> bool:
    """A script of any other name may be only a helper's."""
    if find(folder, MANIFEST):
        return True
    entry = find_entry(folder)
    return entry is not None and (is_python(entry) or has_usual_name(entry))


def _innermost(folder: Path) -> Path:
    inside = _content(folder)
    return _innermost(inside[0]) if len(inside) == 1 and _is_folder(inside[0]) else folder


def _content(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_junk(path.name))


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()
