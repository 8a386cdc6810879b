"""Setting up a hand of hold'em, and playing it in a player's words."""

from facedown import holdem
from facedown.holdem import Chance, Move
from facedown.holdem.deck import NAMES
from referee.games import load_game

GAME = load_game("holdem")


def move(words):
    """From "check", "call", "fold", or the amount of a raise."""
    if words.isdigit():
        return Move(action=holdem.ACTION_RAISE, raise_to=int(words))
    return Move(action=f"ACTION_{words.upper()}")


def deal(position, cards=""):
    """Seat 0's cards come first and the board's last. Those that are not given are any others."""
    given = cards.replace("|", " ").split()
    names = given + [name for name in NAMES[::3] + NAMES[1::3] if name not in given]
    position.apply(Chance(cards=" ".join(names[: 2 * position.state.seats + 5])))


def play(position, moves):
    for words in moves.replace("/", " ").split():
        position.apply(move(words))
    return position


def hand(moves="", cards="", **options):
    """The first hand of a game, in which the last seat has the button."""
    position = GAME.start(**options)
    deal(position, cards)
    return play(position, moves)


def offered(position):
    return GAME.teller.legal_texts(position.view(position.mover))
