"""The messages of Liar's Dice, and the counting that a bot needs to read them."""

from facedown.liars_dice.dice import (
    counting_faces as counting_faces,
    matching as matching,
    odds as odds,
    text as text,
)
from facedown.liars_dice.v1.liars_dice_pb2 import *  # noqa: F403
