"""Texas hold'em, limit and no-limit, for two to nine."""

from pathlib import Path

import facedown.holdem.bots
from facedown.holdem import check_or_fold
from facedown.holdem.v1 import holdem_pb2
from referee.games.game import PROTOS, Game
from referee.games.holdem.disguise import disguise
from referee.games.holdem.figures import figures
from referee.games.holdem.fortune import luck_in
from referee.games.holdem.phh import PHH
from referee.games.holdem.rules import SCORING, settle
from referee.games.holdem.state import Holdem
from referee.games.holdem.teller import HoldemTeller

_BOTS = Path(facedown.holdem.bots.__file__).parent

GAME = Game(
    name="holdem",
    proto=PROTOS / holdem_pb2.DESCRIPTOR.name,
    messages=holdem_pb2,
    state=Holdem,
    settle=settle,
    disguise=disguise,
    scoring=SCORING,
    stand_in=check_or_fold,
    game_time=10.0,
    bots={name: _BOTS / f"{name}.py" for name in ("equity", "caller")},
    figures=figures,
    luck_in=luck_in,
    encoder="facedown.holdem.encoder:ENCODER",
    # The rules see to it that a game ends, and bots that always make the least raise must not be
    # taken for a bug in them.
    most_steps=2**32,
    teller=HoldemTeller(),
    notations={"phh": PHH, "phhs": PHH},
    starters=Path(__file__).with_name("starters"),
)
