"""The messages of Texas hold'em, and the card logic and odds that a bot needs to read them."""

from facedown.holdem.deck import card as card, cards as cards
from facedown.holdem.hands import (
    Category as Category,
    best_five as best_five,
    hand_category as hand_category,
    hand_name as hand_name,
    hand_rank as hand_rank,
)
from facedown.holdem.moves import (
    check_or_call as check_or_call,
    check_or_fold as check_or_fold,
    raise_by_pot as raise_by_pot,
    raise_to as raise_to,
)
from facedown.holdem.odds import equity as equity, pot_odds as pot_odds
from facedown.holdem.texts import text as text
from facedown.holdem.v1.holdem_pb2 import *  # noqa: F403
