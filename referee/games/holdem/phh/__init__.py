"""Poker Hand History, the notation of PokerKit. A .phh file holds a hand, and a .phhs many."""

from referee.games.holdem.phh.fields import split
from referee.games.holdem.phh.reading import read
from referee.games.holdem.phh.writing import write
from referee.games.notation import Notation

PHH = Notation(read, write, split, written_suffix="phhs")
