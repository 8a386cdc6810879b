"""Liar's Dice, for two to six."""

from pathlib import Path

import facedown.liars_dice.bots
from facedown.liars_dice.v1 import liars_dice_pb2
from referee.games.game import PROTOS, Game
from referee.games.liars_dice.disguise import disguise
from referee.games.liars_dice.state import LiarsDice, settle
from referee.games.liars_dice.teller import DiceTeller

GAME = Game(
    name="liars-dice",
    proto=PROTOS / liars_dice_pb2.DESCRIPTOR.name,
    messages=liars_dice_pb2,
    state=LiarsDice,
    settle=settle,
    disguise=disguise,
    bots={"odds": Path(facedown.liars_dice.bots.__file__).with_name("odds.py")},
    teller=DiceTeller(),
)
