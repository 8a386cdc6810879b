"""Liar's Dice, for two to six."""

from pathlib import Path

from facedown.liars_dice.bots import odds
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
    bots={"odds": Path(odds.__file__)},
    stand_in=odds.choose,
    game_time=2.0,
    teller=DiceTeller(),
    encoder="facedown.liars_dice.encoder:ENCODER",
)
