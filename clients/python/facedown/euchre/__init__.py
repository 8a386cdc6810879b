"""Euchre's messages, and the card logic that a bot needs to read them."""

from facedown.euchre.cards import (
    beats as beats,
    card as card,
    card_order as card_order,
    cards as cards,
    effective_suit as effective_suit,
    is_trump as is_trump,
    next_suit as next_suit,
    partner as partner,
    sorted_hand as sorted_hand,
    tricks_taken as tricks_taken,
    winning_play as winning_play,
)
from facedown.euchre.inference import Inference as Inference
from facedown.euchre.play_out import PlayOut as PlayOut
from facedown.euchre.sampler import Sample as Sample, Sampler as Sampler
from facedown.euchre.texts import text as text
from facedown.euchre.v1.euchre_pb2 import *  # noqa: F403
