"""The two ways in which a command can end early. A bot's fault is neither: it is a result."""


class Refused(Exception):
    """The user's mistake. The message names the cause and the cure."""


class RefereeFault(Exception):
    """Our own failure, or the machine's. It costs no bot anything."""
