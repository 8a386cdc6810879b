"""Euchre, with its house rules."""

from pathlib import Path

import facedown.euchre.bots
from facedown.euchre.v1 import euchre_pb2
from referee.games.euchre.disguise import disguise
from referee.games.euchre.egn import EGN
from referee.games.euchre.figures import figures
from referee.games.euchre.rules import settle
from referee.games.euchre.state import Euchre
from referee.games.euchre.teller import EuchreTeller
from referee.games.game import PROTOS, Game
from referee.games.methods import SingleHands

_BOTS = Path(facedown.euchre.bots.__file__).parent


def _single_hands(rules: bytes) -> SingleHands | None:
    from referee.games.euchre.single_hands import single_hands  # NumPy is slow to load.

    return single_hands(rules)


GAME = Game(
    name="euchre",
    proto=PROTOS / euchre_pb2.DESCRIPTOR.name,
    messages=euchre_pb2,
    state=Euchre,
    settle=settle,
    disguise=disguise,
    bots={name: _BOTS / f"{name}.py" for name in ("beginner", "simple")},
    slow_bots={"search": _BOTS / "search.py", "expert": _BOTS / "expert"},
    mentor="expert",
    figures=figures,
    most_steps=1_000_000,  # max_hands allows 10,000 hands, of under 60 steps each
    teller=EuchreTeller(),
    notations={"egn": EGN},
    starters=Path(__file__).with_name("starters"),
    single_hands=_single_hands,
    encoder="facedown.euchre.encoder:ENCODER",
)
