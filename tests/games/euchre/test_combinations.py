"""The conformance suite, over seeded combinations of house rules."""

from collections import Counter
from random import Random

from facedown import euchre
from facedown.euchre import engine
from facedown.euchre.bots import beginner, simple
from referee.games import CHANCE, NOBODY, Luck
from referee.games.conformance import check_game
from referee.games.euchre.dealing import deal
from tests.games.euchre.table import EUCHRE

SWITCHES = [field.name for field in euchre.Rules.DESCRIPTOR.fields if field.type == field.TYPE_BOOL]


def combinations(count):
    random = Random(1)
    while count:
        options = {name: random.random() < 0.5 for name in SWITCHES}
        options |= {
            "deck": random.choice((24, 32)),
            "euchred_loner_points": random.choice((2, 4)),
            "max_hands": 3,
        }
        if farmers := random.choice((0, 1, 1, 2)):
            options |= {
                "farmers_hand": farmers,
                "farmer_cards": random.randint(3, 5),
                "farmer_rank": random.randint(9, 10),
            }
        try:
            EUCHRE.rules(**options)
        except ValueError:
            continue
        count -= 1
        yield options


def steered(position, luck):
    """Deal the low cards together, and turn the Benny, far more often than a shuffle would."""
    fair, random = position.draw(luck), Random(repr(position.draw(luck)))
    names = " ".join([*fair.hands, fair.kitty]).split()
    if random.random() < 0.5:
        names.sort(key=lambda name: engine.RANK[engine.CODE_OF_NAME[name]] > 10 or name[1] == "h")
    if "B" in names and random.random() < 0.3:
        names.remove("B")
        names.insert(20, "B")
    return deal(fair.dealer, names)


def test_three_hundred_combinations_conform_and_reach_every_phase_and_claim():
    taken = Counter()
    phase = [None]

    def draw(position, luck):
        phase[0] = position
        return steered(position, luck)

    def choose(moves, random):
        passes = moves[0].action == euchre.ACTION_PASS and moves[-1].action != euchre.ACTION_CLAIM
        move = moves[0] if passes and random.random() < 0.7 else random.choice(moves)
        taken[phase[0].view(0).phase] += move.action != euchre.ACTION_PASS
        return move

    for seed, options in enumerate(combinations(300)):
        check_game(EUCHRE, games=1, seed=seed, draw=draw, choose=choose, **options)
    rare = {
        euchre.Phase.Name(phase): taken[phase]
        for phase in euchre.Phase.values()[1:-1]
        if taken[phase] < 5
    }
    assert rare == {}


def test_the_standard_game_conforms():
    check_game(EUCHRE, games=5)


def test_the_bundled_bots_play_legally_and_beginner_wins_under_any_rules():
    points = [0, 0]
    for seed, options in enumerate(combinations(150)):
        position = EUCHRE.start(**options)
        while position.mover != NOBODY:
            if position.mover == CHANCE:
                position.apply(steered(position, Luck(b"%d" % seed)))
            else:
                position.apply(
                    (beginner, simple)[position.mover % 2].choose(position.view(position.mover))
                )
        points = [sum(pair) for pair in zip(points, position.outcome().score, strict=True)]
    assert points[0] > 1.3 * points[1]
