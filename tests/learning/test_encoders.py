from random import Random

import numpy as np
import pytest

from facedown import euchre, holdem
from facedown.euchre import encoder as euchre_encoder
from facedown.ranges import is_legal
from referee.games import CHANCE, NOBODY, Luck, Position, load_game
from tests.games.euchre.test_combinations import combinations, steered

RULES = {
    "euchre": [{}, *combinations(150)],
    "liars-dice": [{"seats": seats, "wild_ones": seats % 2} for seats in range(2, 7)],
    "holdem": [
        {"seats": seats, "limit": limit, "stack": stack, "hands": 6}
        for seats in (2, 3, 9)
        for limit in (False, True)
        for stack in (150, 700, 20_000)
    ],
}


def positions(name):
    game, random = load_game(name), Random(0)
    for options in RULES[name]:
        position, luck = game.start(**options), Luck(random.randbytes(8))
        while position.mover != NOBODY:
            if position.mover == CHANCE:
                position.apply((steered if name == "euchre" else Position.draw)(position, luck))
            else:
                moves = position.legal_moves
                position.apply(moves[0] if random.random() < 0.5 else random.choice(moves))
            yield position


@pytest.mark.parametrize("name", RULES)
def test_actions_and_legal_moves_match_one_to_one_under_every_house_rule(name):
    encoder, used = load_game(name).load_encoder(), set()
    for position in positions(name):
        mover = max(position.mover, 0)
        view, other = position.view(mover), position.view((mover + 1) % position.state.seats)
        batch = encoder.encode([view, other])
        assert batch.features.shape == (2, encoder.features) and np.isfinite(batch.features).all()
        assert not batch.mask[1].any()
        actions = np.flatnonzero(batch.mask[0]).tolist()
        steps = {batch.readings[0].step(action) for action in actions}
        listed = {move.SerializeToString() for move in view.legal_moves}
        assert len(steps) == len(actions) and listed <= steps
        for step in steps - listed:
            assert name == "holdem" and is_legal(holdem.Move.FromString(step), view)
        for action in actions[-1:]:
            alone = encoder.encode([view])
            assert alone.actions(alone.moves([action])) == [action]
        used.update(actions)
    assert len(used) > 0.8 * encoder.actions


def test_a_raise_of_any_size_is_taken_for_the_nearest_action():
    position = (game := load_game("holdem")).start()
    position.apply(position.draw(Luck(b"")))
    view = position.view(position.mover)
    batch = game.load_encoder().encode([view] * 2)
    played = [holdem.raise_to(view, 310), holdem.raise_to(view, 19_000)]
    assert [move.raise_to for move in batch.moves(batch.actions(played))] == [300, 20_000]
    with pytest.raises(ValueError, match="action 99 is not legal"):
        batch.moves([0, 99])


def test_a_cards_slot_is_its_rank_among_those_still_out():
    trick = zip((1, 2, 3, 0), euchre.cards("Jh 9h Th Qh"), strict=True)
    hand = euchre.cards("Jd Kh As 9c")
    view = euchre.View(
        rules=load_game("euchre").rules(),
        seat=1,
        phase=euchre.PHASE_PLAY,
        trump=euchre.SUIT_HEARTS,
        turned_suit=euchre.SUIT_CLUBS,
        upcard=euchre.card("Ac"),
        maker=1,
        score=[0, 0],
        played=[euchre.Play(seat=seat, card=card) for seat, card in trick],
        trick_winners=[1],
        hand=hand,
        legal_moves=[euchre.Move(action=euchre.ACTION_PLAY, card=card) for card in hand],
    )
    batch = euchre_encoder.ENCODER.encode([view] * 4)
    # The left bower is now the top trump, spades are the better black suit, and the ♣A is buried.
    assert batch.actions(view.legal_moves).tolist() == [0, 2, 17, 29]
    assert np.flatnonzero(batch.features[0, : euchre_encoder.SLOTS]).tolist() == [0, 2, 17, 29]
