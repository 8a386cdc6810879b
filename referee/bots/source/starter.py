"""Writing a bot to start from: a language's kit, a game's strategy file, and the .proto files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from google.protobuf.descriptor import FileDescriptor

from facedown.v1 import referee_pb2
from referee.bots.source.junk import is_junk
from referee.errors import RefereeFault, Refused
from referee.games.game import PROTOS, Game
from referee.spelling import suggestion

KITS = Path(__file__).with_name("kits")
KIT_NAME = "mybot"
"""What a kit is called when a site hands it out."""
STRATEGY_FILES = {
    "python": "bot.py",
    "typescript": "src/bot.ts",
    "go": "bot.go",
    "rust": "src/main.rs",
    "java": "src/main/java/Bot.java",
    "cpp": "bot.cc",
}
_OTHER_NAMES = {"py": "python", "ts": "typescript", "golang": "go", "rs": "rust", "c++": "cpp"}
_DEFAULT_PACKAGE = "unnamed"
_SYNTAX = re.compile(r"^\s*syntax\s*=[^;]*;", re.MULTILINE)
_JAVA_LAYOUT = re.compile(r"^\s*option\s+java_multiple_files\s*=\s*false\s*;", re.MULTILINE)


def write_starter(path: Path, language: str, game: Game) -> Path:
    """Write a project in the new or empty folder `path`, and return the file to edit."""
    language = _OTHER_NAMES.get(language.lower(), language.lower())
    if language not in STRATEGY_FILES:
        raise Refused(f"There is no kit for {language!r}. {suggestion(language, STRATEGY_FILES)}")
    files = _read(KITS / language, game)
    if game.starters:
        files |= _read(game.starters / language, game)
    files |= _protos(game)

    try:
        if path.exists() and not (path.is_dir() and all(map(is_junk, os.listdir(path)))):  # noqa: PTH208
            raise Refused(f"{path} already exists. Name a new or empty folder.")
        for name, text in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_text(text, encoding="utf-8")
        if language == "rust":
            # Cargo writes this wherever it builds. Snapshots leave out the file that it links to.
            (path / "Cargo.lock").symlink_to("Cargo.resolved~")
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}. Name another folder.") from None
    return path / STRATEGY_FILES[language]


def _read(folder: Path, game: Game) -> dict[Path, str]:
    """The files in `folder`, with each @BLANK@ filled in for `game`."""
    file = game.messages.DESCRIPTOR
    package = file.package or _DEFAULT_PACKAGE
    blanks = {
        "GAME": game.name,
        "GAME_PROTO": file.name,
        "GAME_STEM": file.name.removesuffix(".proto"),
        "GAME_PACKAGE": package,
        "GAME_NAMESPACE": package.replace(".", "::"),
        "GAME_JAVA_PACKAGE": file.GetOptions().java_package or package,
    }
    blank = re.compile(f"@({'|'.join(blanks)})@")
    return {
        path.relative_to(folder): blank.sub(lambda found: blanks[found[1]], _text(path))
        for path in folder.rglob("*")
        if path.is_file() and not any(map(is_junk, path.relative_to(folder).parts))
    }


def _protos(game: Game) -> dict[Path, str]:
    own = game.messages.DESCRIPTOR
    return {
        Path("proto", file.name): _completed(file, _text(_source(file, game)), file is own)
        for file in (referee_pb2.DESCRIPTOR, *_with_imports(own))
    }


def _with_imports(file: FileDescriptor) -> Iterator[FileDescriptor]:
    if not file.name.startswith("google/protobuf/"):  # Every compiler brings those.
        yield file
        for imported in file.dependencies:
            yield from _with_imports(imported)


def _source(file: FileDescriptor, game: Game) -> Path:
    if file is game.messages.DESCRIPTOR:
        return game.proto
    places = [root / file.name for root in (PROTOS, *game.proto.parents)]
    for place in (*places, game.proto.with_name(PurePosixPath(file.name).name)):
        if place.is_file():
            return place
    raise RefereeFault(f"The game {game.name} imports {file.name}, but was installed without it.")


def _completed(file: FileDescriptor, text: str, is_game: bool) -> str:
    """`text`, with whatever it lacks for the kits to name its messages. No encoding changes."""
    options, lacking = file.GetOptions(), ""
    if is_game and not file.package:
        lacking += f"\npackage {_DEFAULT_PACKAGE};"
    if not (file.package or options.java_package):
        lacking += f'\noption java_package = "{_DEFAULT_PACKAGE}";'
    if not options.java_multiple_files:
        lacking += "\noption java_multiple_files = true;"
    text = _JAVA_LAYOUT.sub("", text)
    syntax = _SYNTAX.search(text)
    start = syntax.end() if syntax else 0
    return text[:start] + lacking + text[start:]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")
