import pytest

from facedown.liars_dice import Chance, Move, odds, text
from referee.games import CHANCE, Illegal, load_game
from referee.games.conformance import check_game

DICE = load_game("liars-dice")
CHALLENGE = Move(challenge=True)


def rolled(*cups, **options):
    position = DICE.start(seats=len(cups), **options)
    position.apply(Chance(cups=cups))
    return position


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("wild_ones", [True, False])
def test_it_conforms(seats, wild_ones):
    check_game(DICE, games=2, seats=seats, wild_ones=wild_ones)


def test_a_bid_raises_the_count_or_at_the_same_count_the_face():
    position = rolled("12345", "12345")
    position.apply(Move(count=9, face=5))
    assert [text(move) for move in position.legal_moves[:3]] == ["challenge", "9 sixes", "10 ones"]
    assert text(position.legal_moves[-1]) == "10 sixes"
    with pytest.raises(Illegal, match="9 fours does not raise 9 fives"):
        position.apply(Move(count=9, face=4))


def test_the_opener_has_nothing_to_challenge():
    with pytest.raises(Illegal, match="no bid"):
        rolled("12345", "12345").apply(CHALLENGE)


@pytest.mark.parametrize(
    ("wild_ones", "bid", "loser"),
    [(True, (4, 5), 1), (False, (4, 5), 0), (True, (5, 5), 0), (True, (3, 1), 0)],
)
def test_a_challenge_shows_all_dice_and_its_loser_gives_one_up(wild_ones, bid, loser):
    position = rolled("12345", "12345", wild_ones=wild_ones)
    position.apply(Move(count=bid[0], face=bid[1]))
    assert not position.view(0).shown
    position.apply(CHALLENGE)
    assert (position.view(0).loser, len(position.view(0).shown)) == (loser, 2)
    assert position.state.outcome().score == tuple(5 - (seat == loser) for seat in range(2))


def test_places_go_by_order_of_elimination():
    position, dice = DICE.start(seats=3), [5, 5, 5]
    while position.mover == CHANCE:
        position.apply(Chance(cups=["2" * count for count in dice]))
        dice[position.mover] -= 1
        position.apply(Move(count=1, face=6))
        position.apply(CHALLENGE)
    assert position.outcome() == ((0, 0, 5), (3, 2, 1))


def test_the_odds_count_own_dice_and_wild_ones():
    view = rolled("11556", "22222").view(0)
    assert odds(Move(count=4, face=5), view) == 1
    assert odds(Move(count=5, face=5), view) == pytest.approx(1 - (2 / 3) ** 5)
    assert odds(Move(count=10, face=5), view) == 0
