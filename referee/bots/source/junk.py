"""The files that tools and desktops leave in a folder, which are no part of a bot."""

_JUNK = {
    *(
        ".git",
        ".hg",
        ".svn",
        ".DS_Store",
        "__MACOSX",
        "Thumbs.db",
        "desktop.ini",
        ".idea",
        ".vscode",
    ),
    *(
        "__pycache__",
        ".mypy_cache",
        ".pytest_cache",
        ".ruff_cache",
        ".hypothesis",
        ".tox",
        ".cache",
    ),
    *(".ipynb_checkpoints", ".venv", "node_modules", ".gradle", ".facedown"),
}
_JUNK_ENDINGS = (".pyc", ".egg-info", ".swp", "~")


def is_junk(name: str) -> bool:
    return name in _JUNK or name.endswith(_JUNK_ENDINGS) or name.startswith("._")
