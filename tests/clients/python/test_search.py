"""The sampler, the play-out and the `search` bot, held against the referee's own positions."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from facedown import Turn, euchre
from facedown.euchre import Chance, Inference, Move, PlayOut, Sample, Sampler, engine
from facedown.euchre.bots import search
from facedown.euchre.engine import CARDS, NAMES, code
from referee.games import NOBODY, Illegal, Luck, load_game

GAME = load_game("euchre")
FARMERS = {"farmers_hand": euchre.FARMERS_HAND_SWAP, "farmer_cards": 3, "many_farmers": True}
LONERS = {"partners_best": True, "defend_alone": True, "lead_left_of_loner": True}
HOUSES = {
    "standard": {},
    "british": {"benny": True, "deck": 32, "discard_upcard": True, "stick_the_dealer": True},
    "loners": {**LONERS, "blind_loner": True, "canadian_loner": True, "euchred_loner_points": 4},
    "farmers": {**FARMERS, **LONERS, "discard_upcard": True},
    "redeals": {
        "farmers_hand": euchre.FARMERS_HAND_REDEAL,
        "farmer_cards": 4,
        "no_ace_no_face": True,
        "club_euchre": True,
        "super_euchre": True,
    },
}
EVERY_HOUSE = {
    **HOUSES,
    "farmers with a Benny": {**HOUSES["farmers"], "benny": True, "farmer_rank": 10},
    "farmers with 32 cards": {**FARMERS, **HOUSES["british"], **HOUSES["loners"]},
}


def houses(named):
    return pytest.mark.parametrize("options", named.values(), ids=named)


def codes(cards):
    return bytes(map(code, cards))


def positions(options, hands, seed=0):
    """Each position of some hands played at random, with the seats and moves that led to it."""
    random = Random(seed)
    for number in range(hands):
        position, steps = GAME.start(max_hands=1, **options), []
        position.apply(position.draw(Luck(f"{seed} {number}".encode())))
        while position.mover != NOBODY:
            yield position, steps
            moves = position.legal_moves
            shy = moves[0].action == euchre.ACTION_PASS and moves[-1].action != euchre.ACTION_CLAIM
            move = moves[0] if shy and random.random() < 0.7 else random.choice(moves)
            steps = [*steps, (position.mover, move)]
            position.apply(move)


def truth(position):
    return Sample(list(position.state.cards), position.state.kitty)


def undone(view, steps, hands, kitty):
    """Every deal and choice of face-down cards that could have ended in these hands and kitty.

    A farmer's swap is undone only where it takes the whole kitty.
    """
    if not steps:
        yield hands, kitty, []
        return
    *earlier, (seat, move) = steps
    own, held = seat == view.seat, hands[seat]
    ways = []
    if move.action == euchre.ACTION_PLAY:
        ways.append((move, {seat: held | {code(move.card)}}, kitty))
    elif move.action == euchre.ACTION_DISCARD:
        for card in {code(move.card)} & set(kitty) if own else kitty:
            rest = [other for other in kitty if other != card]
            ways.append((Move(action=move.action, card=CARDS[card]), {seat: held | {card}}, rest))
    elif move.action == euchre.ACTION_GIVE:
        for card in hands[view.maker]:
            changes = {seat: held | {card}, view.maker: hands[view.maker] - {card}}
            ways.append((Move(action=move.action, card=CARDS[card]), changes, kitty))
    elif move.cards:
        swap = Move(action=move.action, cards=[CARDS[card] for card in kitty])
        for taken in [codes(view.received[:3])] if own else combinations(sorted(held), 3):
            ways.append((swap, {seat: held - set(taken) | set(kitty)}, list(taken)))
    elif move.action in (euchre.ACTION_CALL, euchre.ACTION_BLIND_LONER):
        taken = {code(view.upcard)} if view.trump == view.turned_suit else set()
        if taken <= hands[view.dealer]:
            ways.append((move, {view.dealer: hands[view.dealer] - taken}, kitty))
    else:
        ways.append((move, {}, kitty))
    for made, changes, rest in ways:
        for dealt, under, moves in undone(view, earlier, {**hands, **changes}, rest):
            yield dealt, under, [*moves, made]


def could_be_true(sample, view, steps, options):
    """Whether the referee can reach the sample by legal steps, and then show this very view."""
    held = {seat: set(hand) for seat, hand in enumerate(sample.hands)}
    for hands, kitty, moves in undone(view, steps, held, list(sample.kitty)):
        *dealt, under = (
            " ".join(NAMES[card] for card in cards)
            for cards in (*hands.values(), [code(view.upcard), *kitty])
        )
        position = GAME.start(max_hands=1, **options)
        try:
            for step in (Chance(dealer=view.dealer, hands=dealt, kitty=under), *moves):
                position.apply(step)
        except Illegal:
            continue
        if position.view(view.seat) == view and [*map(set, truth(position).hands)] == [
            *held.values()
        ]:
            return True
    return False


@houses(HOUSES)
def test_every_sample_could_be_the_truth(options):
    random = Random(1)
    for position, steps in positions(options, hands=40):
        view = position.view(random.randrange(4))
        for sample in (Sampler(view).draw(random), *Inference(view).samples(1, random)):
            assert could_be_true(sample, view, steps, options), euchre.text(view)


@houses(EVERY_HOUSE)
def test_the_truth_can_be_sampled(options):
    random = Random(2)
    for position, _ in positions(options, hands=40):
        view, hands = position.view(random.randrange(4)), truth(position).hands
        doubts = [[1 if card in hand else 1e9 for card in range(33)] for hand in hands]
        doubts.append([1e9 if card in b"".join(hands) else 1 for card in range(33)])
        sampler = Sampler(view, doubts)
        drawn = ([*map(sorted, sampler.draw(random).hands)] for _ in range(2000))
        assert [*map(sorted, hands)] in drawn, euchre.text(view)


@houses(EVERY_HOUSE)
def test_a_sample_has_each_card_once_and_hands_of_the_true_size(options):
    random = Random(3)
    for position, _ in positions(options, hands=30):
        view = position.view(random.randrange(4))
        hands, kitty = Sampler(view).draw(random)
        face_up = [play.card for play in (*view.played, *view.trick)]
        if not view.trump or view.trump != view.turned_suit:
            face_up.append(view.upcard)
        assert bytes(sorted(b"".join([*hands, kitty, codes(face_up)]))) == engine.deck(view.rules)
        assert [*map(len, hands)] == [*map(len, truth(position).hands)]


def dealt(*hands, upcard, **options):
    """West deals these hands from North on, and the seats not given get the lowest cards left."""
    position = GAME.start(**options)
    named = " ".join([*hands, upcard]).split()
    rest = [NAMES[card] for card in engine.deck(GAME.rules(**options)) if NAMES[card] not in named]
    cards = named[:-1] + rest
    hands = [" ".join(cards[start : start + 5]) for start in range(0, 20, 5)]
    position.apply(Chance(dealer=3, hands=hands, kitty=" ".join([upcard, *cards[20:]])))
    return position


def make(position, *moves):
    for words in moves:
        position.apply(next(move for move in position.legal_moves if euchre.text(move) == words))
    return position


def searched(position):
    return euchre.text(search.choose(position.view(position.mover), Turn(seed=1)))


def test_with_nothing_known_each_hidden_card_is_as_likely_in_one_hand_as_another():
    sampler, random = Sampler(dealt("Jh Jd Ah Kh As", upcard="9h").view(0)), Random(4)
    draws = [sampler.draw(random).hands for _ in range(3600)]
    counts = Counter((seat, card) for hands in draws for seat in (1, 2, 3) for card in hands[seat])
    assert len(counts) == 3 * 18
    assert all(count == pytest.approx(1000, abs=100) for count in counts.values())


def test_inference_gives_the_caller_more_trumps():
    position = make(dealt("9c Tc 9d 9s Ts", upcard="9h"), "pass", "call hearts", "discard ♠J")
    view, random, hearts = position.view(0), Random(5), engine.SUITED[euchre.SUIT_HEARTS][3]

    def trumps(samples):
        return sum(card in hearts for sample in samples for card in sample.hands[1]) / len(samples)

    assert trumps([Sampler(view).draw(random) for _ in range(200)]) < 2
    assert trumps(Inference(view).samples(200, random)) > 2.4


def test_a_view_that_no_deal_fits_is_refused():
    view = make(dealt("Jh Jd Ah Kh As", upcard="9h"), "call hearts", "discard ♠9").view(1)
    view.trick.add(seat=0, card=view.upcard)
    with pytest.raises(ValueError, match="no deal fits"):
        Sampler(view).draw(Random(0))


@houses(EVERY_HOUSE)
def test_a_play_out_of_the_last_trick_scores_as_the_referee_does(options):
    checked = 0
    for position, _ in positions(options, hands=60):
        view = position.view(position.mover)
        if len(view.trick_winners) == 4:
            end = position.copy()
            while end.mover != NOBODY:
                end.apply(end.legal_moves[0])
            score, side = end.outcome().score, view.seat % 2
            found = PlayOut(view, view.legal_moves[0]).points(truth(position))
            assert found == score[side] - score[1 - side]
            checked += 1
    assert checked > 100


@houses(EVERY_HOUSE)
def test_any_legal_move_can_be_played_out_and_leaves_the_sample_as_it_was(options):
    for position, _ in positions(options, hands=15):
        view, sample = position.view(position.mover), truth(position)
        for move in view.legal_moves:
            assert abs(PlayOut(view, move).points(sample)) in (0, 1, 2, 4, 8)
        assert sample == truth(position)


@houses(EVERY_HOUSE)
def test_search_moves_legally_and_repeats_itself(options):
    for seed, (position, _) in enumerate(positions(options, hands=4)):
        view = position.view(position.mover)
        move = search.choose(view, Turn(seed))
        assert move in view.legal_moves
        if seed % 4 == 0:
            assert search.choose(position.view(position.mover), Turn(seed)) == move


def test_search_goes_alone_on_a_sure_march_unless_that_gains_nothing():
    assert searched(dealt("Jh Jd Ah Kh Qh", upcard="9h")) == "call hearts alone"
    assert searched(dealt("Jh Jd Ah Kh Qh", upcard="9h", target=1)) == "call hearts"


def test_search_passes_a_poor_hand_and_names_its_best_suit_when_stuck():
    assert searched(dealt("9c Tc 9d 9s Ts", upcard="Jh")) == "pass"
    hands = "Jc Ac Kc Jd Ad", "Js Qc Kd Qd Ah", "Jh Kh Qh Td 9c", "9s Ts Qs 9d Th"
    assert (
        searched(make(dealt(*hands, upcard="9h", stick_the_dealer=True), *["pass"] * 7))
        == "call spades"
    )


def test_search_gives_a_loner_its_bower_and_the_loner_keeps_it():
    hands = "Jd Ah Kh As 9c", "Tc Jc Qc Kc Ac", "Jh 9d Td 9s Ts"
    position = make(
        dealt(*hands, upcard="9h", partners_best=True), "call hearts alone", "discard ♦Q"
    )
    assert searched(position) == "give ♥J"
    assert searched(make(position, "give ♥J")) == "discard ♣9"


def test_search_defends_alone_only_when_it_can_euchre_the_loner():
    for east, answer in ("Jh Jd Ah Kh Qh", "defend alone"), ("9d Td 9s Ts Jc", "pass"):
        position = dealt("9c Tc Qc Kc Ac", east, upcard="9h", defend_alone=True)
        make(position, "call hearts alone").apply(position.legal_moves[0])
        assert searched(position) == answer


def test_search_claims_with_a_worthless_hand():
    position = dealt("9c Tc 9d Td 9s", upcard="Ah", farmers_hand=euchre.FARMERS_HAND_REDEAL)
    assert searched(position) == "claim"


def test_search_plays_in_a_ladder_only_when_named(shell):
    assert "search" not in GAME.quick_bots
    standings = shell.json(
        "ladder", "search", "beginner", "--games", 2, "--workers", 1, "--rule", "target=2"
    )
    assert {(bot["name"], bot["games"], bot["forfeits"]) for bot in standings["bots"]} == {
        ("search", 2, 0),
        ("beginner", 2, 0),
    }
