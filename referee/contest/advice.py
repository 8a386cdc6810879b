"""A check's advice is for someone at a terminal, on their own machine. An entrant needs other."""

import re

_INSTEAD = {
    r"`facedown new` writes a bot to start from\.": "A starter kit shows what a bot needs.",
    r"with NAME=PATH": "in the form",
    r"`facedown logs`": "its page",
    r"\bpass (?=(a|the|the bot's) folder)": "upload a zip of ",
    r"give it longer with --start-time": "make that quicker, or ask the organiser for longer",
    r"which is not on the PATH\. Install that toolchain.*": (
        "which the contest's machine does not offer. Ask the organiser for it."
    ),
}


def for_entrant(text: str) -> str:
    for pattern, words in _INSTEAD.items():
        text = re.sub(pattern, words, text)
    return text
