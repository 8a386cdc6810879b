"""Between EGN's ruleset and our Rules. What the other side lacks is refused by name."""

from typing import Any

from facedown.euchre import Rules
from referee.games.euchre.rules import settle
from referee.spelling import plain

MOST_DEALS = 100
_LEADS = ("LEFT_OF_DEALER", "LEFT_OF_LONER")
_DECKS = {9: 24, 7: 32}
_SWITCHES = {
    "std": "stick_the_dealer",
    "canadian": "canadian_loner",
    "defend_alone": "defend_alone",
}
_DEFAULTS: dict[str, Any] = {
    "std": True,
    "canadian": False,
    "defend_alone": False,
    "joker": False,
    "min_rank": 9,
    "winning_score": 10,
    "num_deals": 0,
    "loner_lead": _LEADS[0],
    "loner_euchred_score": 2,
}
# These must have their defaults. EGN leaves open which cards an exchange moves, and where to.
_FIXED = {
    "loner_march_score": 4,
    "num_players": 4,
    **dict.fromkeys(("farmers", "go_under", "partners_best"), False),
    **dict.fromkeys(("allow_no_trump", "fast_break", "four_trick_tokens"), False),
}
# EGN can say that there is a Benny, but not which suit the dealer named for it.
_UNWRITABLE = (
    "benny",
    "club_euchre",
    "blind_loner",
    "farmers_hand",
    "partners_best",
    "no_ace_no_face",
    "super_euchre",
)


def read_rules(ruleset: dict[str, Any], deals: int) -> Rules:
    names = {plain(name): name for name in (*_DEFAULTS, *_FIXED)}
    given = {names.get(plain(name), name): value for name, value in ruleset.items()}
    for name, value in given.items():
        if name in _DEFAULTS and type(value) is not type(_DEFAULTS[name]):
            raise ValueError(f"the rule {name} cannot be {value!r}")
        if name not in _DEFAULTS and (name not in _FIXED or value != _FIXED[name]):
            raise ValueError(f"Facedown does not read games with the rule {name} = {value!r}")
    if given.get("num_deals"):
        given.setdefault("winning_score", 0)
    given = {**_DEFAULTS, **given}
    lead = given["loner_lead"].upper()
    for name, is_known in (
        ("min_rank", given["min_rank"] in _DECKS),
        ("loner_lead", lead in _LEADS),
    ):
        if not is_known:
            raise ValueError(f"Facedown does not read games with the rule {name} = {given[name]!r}")

    rules = Rules(
        target=given["winning_score"],
        max_hands=given["num_deals"] or max(10 * given["winning_score"], deals),
        deck=_DECKS[given["min_rank"]],
        benny=given["joker"],
        lead_left_of_loner=lead == _LEADS[1],
        euchred_loner_points=given["loner_euchred_score"],
        discard_upcard=True,
        **{ours: given[theirs] for theirs, ours in _SWITCHES.items()},
    )
    try:
        settle(rules)
    except ValueError as error:
        raise ValueError(
            f"its winning_score, num_deals or loner_euchred_score is not one that we play: {error}"
        ) from None
    return rules


def write_rules(rules: Rules) -> dict[str, Any]:
    for name in _UNWRITABLE:
        if getattr(rules, name):
            raise ValueError(f"the notation cannot record the rule {name}")
    if rules.target and rules.max_hands != 10 * rules.target:
        raise ValueError("the notation cannot record both a target and max_hands")
    return {
        **{theirs: getattr(rules, ours) for theirs, ours in _SWITCHES.items()},
        "min_rank": next(rank for rank, deck in _DECKS.items() if deck == rules.deck),
        "loner_lead": _LEADS[rules.lead_left_of_loner],
        "loner_euchred_score": rules.euchred_loner_points,
        **({"winning_score": rules.target} if rules.target else {"num_deals": rules.max_hands}),
    }
