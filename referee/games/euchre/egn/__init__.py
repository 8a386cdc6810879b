"""Euchre Game Notation, in which people write down the games that they played."""

from referee.games.euchre.egn.reading import read
from referee.games.euchre.egn.writing import write
from referee.games.notation import Notation

EGN = Notation(read, write)
