"""python -m facedown.lines COMMAND..."""

import argparse

from facedown.lines.bridge import play
from facedown.running import MANY_TABLES

parser = argparse.ArgumentParser("python -m facedown.lines")
parser.add_argument("--tables", type=int, default=MANY_TABLES)
parser.add_argument("--observes", action="store_true")
parser.add_argument("command", nargs=argparse.PARSER)
arguments = parser.parse_args()
play(arguments.command, arguments.tables, arguments.observes)
